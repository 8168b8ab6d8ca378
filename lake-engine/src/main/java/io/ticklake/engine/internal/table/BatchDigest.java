package io.ticklake.engine.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.replay.RowHasher;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Reduces a transaction's rows and deletes to 64 bits, by which a repeat of its batch is told from other rows under the same
 * id. It is a sum of {@link RowHasher hashes}, so the order of the rows does not matter. Not thread-safe.
 */
final class BatchDigest {
    private final TableFiles table;
    private final List<FileSet> unread = new ArrayList<>();
    private long sum;

    BatchDigest(TableFiles table) {
        this.table = table;
    }

    /** Takes in the batches of a write as they pass. */
    Consumer<Batch> ofPassingRows(Schema schema) {
        RowHasher hasher = new RowHasher(IntStream.range(0, schema.size()).toArray());
        return rows -> sum += Arrays.stream(hasher.hash(rows), 0, rows.size()).sum();
    }

    /** Takes in a write whose rows did not pass here. They are read back only if the digest is asked for. */
    void addWritten(TableSpec spec, List<FileEntry> files) {
        unread.add(table.fileSet(spec, files));
    }

    void addDelete(Filter filter) {
        sum += UUID.nameUUIDFromBytes(filter.toString().getBytes(UTF_8)).getLeastSignificantBits();
    }

    long value() {
        for (FileSet fileSet : unread) {
            Schema schema = fileSet.table().schema();
            Consumer<Batch> add = ofPassingRows(schema);
            try (Grant grant = table.grant("digest of a write");
                    Feed rows = new OrderedRows(fileSet, Predicate.constant(true), schema.columns(), grant)) {
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    add.accept(batch);
                }
            }
        }
        unread.clear();
        return sum;
    }
}

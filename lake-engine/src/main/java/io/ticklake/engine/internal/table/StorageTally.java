package io.ticklake.engine.internal.table;

import io.ticklake.Column;
import io.ticklake.Snapshot.ColumnStorage;
import io.ticklake.engine.internal.scan.FileOpener;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.parquet.internal.read.Chunk;
import io.ticklake.parquet.internal.read.RowGroup;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Adds up what footers say about one column. */
final class StorageTally {
    private final Column column;
    private final SortedSet<String> encodings = new TreeSet<>();
    private final SortedSet<String> codecs = new TreeSet<>();
    private long storedBytes;
    private long encodedBytes;

    private StorageTally(Column column) {
        this.column = column;
    }

    static List<ColumnStorage> of(FileSet files) {
        List<StorageTally> tallies =
                files.table().schema().columns().stream().map(StorageTally::new).toList();
        try (Grant grant = files.resources().memory().grant("Reading the footers");
                FileOpener opener = new FileOpener(files, grant)) {
            while (opener.peek() != null) {
                opener.openNext().forEach(group -> tallies.forEach(tally -> tally.add(group)));
            }
        }
        return tallies.stream().map(StorageTally::total).toList();
    }

    private void add(RowGroup group) {
        Chunk chunk = group.chunk(column);
        if (chunk != null) {
            storedBytes += chunk.storedBytes();
            encodedBytes += chunk.encodedBytes();
            encodings.addAll(chunk.encodings());
            codecs.add(chunk.codec());
        }
    }

    private ColumnStorage total() {
        return new ColumnStorage(column.name(), storedBytes, encodedBytes, List.copyOf(encodings), List.copyOf(codecs));
    }
}

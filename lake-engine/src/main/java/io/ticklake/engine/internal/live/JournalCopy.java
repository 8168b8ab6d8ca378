package io.ticklake.engine.internal.live;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.keys.Duplicates;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.write.Appender;
import io.ticklake.internal.batch.Batch;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies writes from a journal file into a transaction on a table, whose columns may have changed since. Not thread-safe. */
final class JournalCopy {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_BYTES = 1 << 18;

    private final JournalFile file;
    private final JournalFile.Writes writes;
    private final Batch decoded;

    JournalCopy(JournalFile file, JournalFile.Writes writes) {
        this.file = file;
        this.writes = writes;
        decoded = new Batch(file.header.columns().schema());
    }

    /** The numbers of the writes that have a value in a column which a schema lacks, as after a restore. */
    BitSet misfits(Schema target) throws IOException {
        int[] lost = IntStream.range(0, decoded.schema().size())
                .filter(column -> placeOf(decoded.schema().column(column), target) < 0)
                .toArray();
        BitSet misfits = new BitSet();
        if (lost.length > 0) {
            file.read(writes, (record, write) -> {
                JournalRows.decode(record, decoded);
                if (Arrays.stream(lost)
                        .mapToObj(decoded::vector)
                        .anyMatch(vector -> !IntStream.range(0, vector.size()).allMatch(vector::isNull))) {
                    misfits.set(write);
                }
                decoded.clear();
            });
        }
        return misfits;
    }

    /**
     * Adds the chosen writes, and returns their number of rows. They go in pieces that can each be sorted in memory, so even
     * a million ticks of one instant are stored. The pieces arrive in turn, which keeps the order.
     */
    long addTo(Transaction transaction, IntPredicate chosen) throws IOException {
        Pieces pieces = new Pieces(transaction);
        file.read(writes, (record, write) -> {
            if (chosen.test(write)) {
                JournalRows.decode(record, decoded);
                if (decoded.size() >= BATCH_ROWS || decoded.usedBytes() >= BATCH_BYTES) {
                    pieces.takeDecoded();
                }
            }
        });
        pieces.takeDecoded();
        return pieces.rows;
    }

    private final class Pieces {
        private final Transaction transaction;

        private @Nullable Appender piece;
        private long bytes;
        private long rows;

        Pieces(Transaction transaction) {
            this.transaction = transaction;
        }

        void takeDecoded() {
            if (decoded.size() == 0) {
                return;
            }
            long more = decoded.usedBytes()
                    + decoded.textBytes()
                    + (long) decoded.size() * (TickSorter.BYTES_PER_ROW + Duplicates.BYTES_PER_ROW);
            // The margin is for other operations, which may take some of the memory meanwhile.
            if (piece == null || bytes + more > piece.bufferBytes() * 2 / 3) {
                piece = (Appender) transaction.appender();
                bytes = 0;
            }
            piece.add(conformed(decoded, piece.schema()));
            bytes += more;
            rows += decoded.size();
            decoded.clear();
        }
    }

    /** The rows under another schema, with nulls in the columns that they lack. */
    private static Batch conformed(Batch rows, Schema schema) {
        if (schema.equals(rows.schema())) {
            return rows;
        }
        Batch conformed = new Batch(schema);
        for (int column = 0; column < schema.size(); column++) {
            int source = placeOf(schema.column(column), rows.schema());
            if (source < 0) {
                conformed.vector(column).addNulls(rows.size());
            } else {
                conformed.vector(column).append(rows.vector(source), 0, rows.size());
            }
        }
        return conformed;
    }

    /** The place in a schema of a column of this name and type, or -1. */
    private static int placeOf(Column column, Schema schema) {
        int place = schema.find(column.name()).orElse(-1);
        return place >= 0 && schema.column(place).type().equals(column.type()) ? place : -1;
    }
}

package io.ticklake.engine.internal.write;

import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.Worker;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.parquet.internal.write.EncodedRowGroup;
import io.ticklake.parquet.internal.write.RowGroupEncoder;
import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive ticks of one partition, which a worker puts into the layout's order and encodes. It is one slice, unless the
 * layout or the partitioning needs whole files sorted by symbol.
 */
final class Segment implements Worker {
    /** Whether a file ends after a row group. */
    enum FileEnd {
        /** The next row ties with the last, and rows that tie must not straddle two files of one arrival key. */
        FORBIDDEN,
        IF_FULL,
        REQUIRED
    }

    record Piece(EncodedRowGroup rowGroup, Partition partition, Arrival arrival, FileEnd fileEnd) {}

    final Batch rows;
    final List<Piece> pieces = new ArrayList<>();

    private final TableSpec table;
    private final TickSorter sorter;
    private final RowGroupEncoder encoder;

    Segment(TableSpec table) {
        this.table = table;
        this.rows = new Batch(table.schema());
        this.sorter = new TickSorter(table, table.schema());
        this.encoder = new RowGroupEncoder(table.fileOptions());
    }

    /** Fills {@link #pieces} from {@link #rows}, which are in order of arrival wherever they tie. */
    void encode(Partition partition, Arrival arrival, FileEnd fileEnd) {
        pieces.clear();
        int size = rows.size();
        if (table.partitioning() != Partitioning.DAY_AND_SYMBOL) {
            int[] order =
                    table.fileOptions().layout() == Layout.BY_TIME ? sorter.inReplayOrder(rows) : sorter.bySymbol(rows);
            encode(
                    order,
                    0,
                    size,
                    partition,
                    arrival,
                    OrderedWriter.makesWholeFiles(table) ? FileEnd.REQUIRED : fileEnd);
            return;
        }
        int[] order = sorter.bySymbol(rows);
        BytesVector symbols = rows.bytes(table.schema().indexOf(table.symbolColumn()));
        int to = 0;
        while (to < size) {
            int from = to;
            int id = symbols.ids()[order[from]];
            while (to < size && symbols.ids()[order[to]] == id) {
                to++;
            }
            encode(
                    order,
                    from,
                    to,
                    partition.ofSymbol(table.symbolColumn(), symbols.pool().stringOf(id)),
                    arrival,
                    FileEnd.REQUIRED);
        }
    }

    @Override
    public void close() {
        encoder.close();
    }

    private void encode(int[] order, int from, int to, Partition partition, Arrival arrival, FileEnd fileEnd) {
        int sliceRows = table.fileOptions().sliceRows();
        for (int start = from; start < to; start += sliceRows) {
            int end = Math.min(to, start + sliceRows);
            pieces.add(new Piece(
                    encoder.encode(rows, order, start, end),
                    partition,
                    arrival,
                    end == to ? fileEnd : FileEnd.FORBIDDEN));
        }
    }
}

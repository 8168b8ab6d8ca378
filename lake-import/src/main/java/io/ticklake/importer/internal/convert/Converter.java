package io.ticklake.importer.internal.convert;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.importer.internal.mapping.ColumnMapping;
import io.ticklake.importer.internal.mapping.Computation;
import io.ticklake.importer.internal.mapping.FieldMapping;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.LineOrder;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.expr.RowMatcher;
import io.ticklake.internal.expr.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns the pieces of one source into batches of one table, in two steps. {@link #parse} may run on any thread; {@link
 * #settle} must then be shown the pieces in order, and {@link #finish} the end.
 */
public final class Converter {
    /**
     * A converted piece.
     *
     * @param goodRows the rows that were read without fault, whether or not the filter then kept them
     * @param books with a source's last piece, the times that it covers of each order book
     */
    public record Converted(Batch batch, int goodRows, List<BadRow> badRows, List<BookSpan> books) {}

    /** A piece whose times may still be on the wall clock. */
    public static final class Parsed {
        final RawRows rows;
        final Batch batch;
        final RowFaults faults;

        /** For each timestamp column that has any, by its place, the rows whose time has no zone. */
        final Map<Integer, BitSet> localRows = new HashMap<>();

        private Parsed(RawRows rows, Batch batch, RowFaults faults) {
            this.rows = rows;
            this.batch = batch;
            this.faults = faults;
        }
    }

    private final FieldMapping mapping;
    private final TableSpec table;

    /** The table's columns, then those that only the filter or a computation needs, in the types in which they are read. */
    private final Schema working;

    private final Map<String, ColumnMapping> byTarget = new HashMap<>();
    private final List<ColumnComputer> computers = new ArrayList<>();
    private final Condition filter;
    private final Timeline timeline;
    private final @Nullable TieReverser reverser;
    private final @Nullable FeedOrder feedOrder;

    public Converter(FieldMapping mapping, TableSpec table) {
        this.mapping = mapping;
        this.table = table;
        List<Column> columns = new ArrayList<>(table.schema().columns());
        for (ColumnMapping column : mapping.columns()) {
            byTarget.put(column.target().name(), column);
            table.schema()
                    .find(column.target().name())
                    .ifPresentOrElse(index -> columns.set(index, column.target()), () -> columns.add(column.target()));
        }
        this.working = new Schema(columns);
        Schema computed = working;
        for (Computation computation : mapping.computations()) {
            ColumnComputer computer = new ColumnComputer(computation, computed);
            computers.add(computer);
            computed = computer.result();
        }
        this.filter = Condition.bindStateless(mapping.where(), Scope.of(table.schema(computed)), "An import");
        this.timeline = new Timeline(mapping, table, working);
        this.reverser = mapping.rules().order() == LineOrder.NEWEST_FIRST ? new TieReverser(table) : null;
        this.feedOrder = mapping.bookKey().isEmpty() ? null : new FeedOrder(table, mapping.bookKey(), reverser != null);
    }

    public Parsed parse(RawRows rows) {
        Parsed piece = new Parsed(rows, new Batch(working), new RowFaults(mapping, rows));
        piece.batch.reserve(rows.size());
        ColumnConverter cells = new ColumnConverter(mapping, rows, piece.faults);
        // First, since a row without a time may be a trailer.
        int time = working.indexOf(table.timeColumn());
        readTimes(piece, cells, time, mapping.time(), List.of());
        cells.require(mapping.time().field(), piece.batch.vector(time));
        for (int index = 0; index < working.size(); index++) {
            if (working.column(index).name().equals(table.symbolColumn())) {
                cells.readSymbols(piece.batch.bytes(index));
            } else if (index != time) {
                read(piece, cells, index);
            }
        }
        return piece;
    }

    /** Refuses the source if its rows so far have no one reading. */
    public Converted settle(Parsed piece) {
        timeline.settle(piece);
        Batch batch = piece.batch;
        RowFaults faults = piece.faults;
        for (ColumnComputer computer : computers) {
            batch = computer.apply(batch, faults);
        }
        IntUnaryOperator rowInPiece = IntUnaryOperator.identity();
        if (!faults.isEmpty()
                || !filter.isAlways()
                || working.size() > table.schema().size()) {
            Batch all = batch;
            RowMatcher selection = new RowMatcher(filter);
            int matches = selection.select(all);
            int[] kept = Arrays.stream(selection.selected(), 0, matches)
                    .filter(row -> !faults.has(row))
                    .toArray();
            batch = new Batch(table.schema());
            batch.gather(all, kept, 0, kept.length);
            rowInPiece = row -> kept[row];
        }
        if (feedOrder != null) {
            feedOrder.check(batch, piece.rows, rowInPiece);
        }
        return new Converted(
                reverser == null ? batch : reverser.add(batch),
                piece.rows.size() - faults.count(),
                faults.badRows(),
                List.of());
    }

    /** Refuses the source if its rows as a whole have no one reading, and gives those that were held back. */
    public Converted finish() {
        timeline.finish();
        return new Converted(
                reverser == null ? new Batch(table.schema()) : reverser.finish(),
                0,
                List.of(),
                feedOrder == null ? List.of() : feedOrder.spans());
    }

    private void read(Parsed piece, ColumnConverter cells, int index) {
        Vector target = piece.batch.vector(index);
        ColumnMapping column = byTarget.get(working.column(index).name());
        if (column == null) {
            target.addNulls(piece.rows.size());
            return;
        } else if (column instanceof ColumnMapping.Copy copy) {
            cells.read(copy, target);
        } else if (column instanceof ColumnMapping.Flag flag) {
            cells.readFlags(flag, (IntVector) target);
        } else if (column instanceof ColumnMapping.Time time && target.type().isTimestamp()) {
            readTimes(piece, cells, index, time.time(), time.placeholders());
        } else {
            cells.readDates((ColumnMapping.Time) column, (IntVector) target);
        }
        if (!column.target().nullable()) {
            cells.require(column.fields().get(0), target);
        }
    }

    private static void readTimes(
            Parsed piece, ColumnConverter cells, int index, TimeMapping time, List<String> placeholders) {
        BitSet local = cells.readTimes(time, placeholders, piece.batch.longs(index));
        if (!local.isEmpty()) {
            piece.localRows.put(index, local);
        }
    }
}

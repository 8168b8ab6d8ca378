package io.ticklake.engine.internal.replay;

import io.ticklake.Column;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some rows and columns of a source, and the order in which they replay. */
public record Selection(FileSet source, Predicate predicate, List<Column> columns) {
    /** Whether the table holds bars. They replay at their end, so that a backtest cannot see one before it is complete. */
    public boolean isBars() {
        return source.table().meanings().bars();
    }

    /** The source, with the column that it replays by as its time. */
    public FileSet inReplayTime() {
        SourceSpec table = source.table();
        return isBars() ? source.table(table.timedBy(table.schema().column(BarColumns.END))) : source;
    }

    /** The wanted columns, followed by those that give the order. */
    public Projection projection() {
        return Projection.forReplay(
                source.table(),
                Stream.concat(columns.stream(), Stream.of(inReplayTime().timeColumn()))
                        .toList());
    }

    /** Refuses a batch of the {@link #projection} in which a stored bar would replay before its start. */
    public void requireNoEarlyBar(Batch rows) {
        if (isBars()) {
            LongVector starts = rows.longs(rows.schema().indexOf(source.table().timeColumn()));
            LongVector ends = rows.longs(rows.schema().indexOf(BarColumns.END));
            int row = BarColumns.firstEndingEarly(starts, ends);
            if (row >= 0) {
                throw new InvalidInputException(
                        "Cannot replay " + source.store().locate(source.prefix()) + ": "
                                + BarColumns.describeEarlyEnd(starts, ends, row));
            }
        }
    }

    public OrderedRows rows(boolean totalOrder) {
        return new OrderedRows(inReplayTime(), predicate, projection(), source.resources().memory().grant("The query"), totalOrder, () -> rows -> {
            requireNoEarlyBar(rows);
            return rows;
        });
    }

    public Column symbolColumn() {
        return source.table().schema().column(source.table().symbolColumn());
    }

    public Selection columns(List<Column> chosen) {
        return new Selection(source, predicate, chosen);
    }

    public Selection where(Predicate more) {
        return new Selection(source, predicate.and(more), columns);
    }

    /** Keeps the rows whose value in a column is among the keys. */
    public Selection where(Column column, KeySet keys) {
        return keys.equals(KeySet.FULL) && !column.nullable() ? this : where(new Predicate.Leaf(column, keys, false));
    }

    /** The symbols that the filter lets through, as far as it says so on their own. */
    public KeySet symbols() {
        return keysOf(source.table().symbol());
    }

    /** The stored times that the filter lets through, as far as it says so on their own. */
    public KeySet times() {
        return keysOf(source.table().time());
    }

    private KeySet keysOf(@Nullable Column column) {
        List<Predicate> terms =
                predicate instanceof Predicate.Junction all && all.conjunction() ? all.terms() : List.of(predicate);
        for (Predicate term : terms) {
            if (term instanceof Predicate.Leaf leaf && leaf.column().equals(column)) {
                return leaf.keys();
            }
        }
        return KeySet.FULL;
    }
}

package io.ticklake.engine.internal.replay;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.Source;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some rows and columns of a source, and the order in which they replay. */
public record Selection(Source source, Predicate predicate, List<Column> columns) {
    private static final List<String> BAR_PRICES = List.of("open", "high", "low", "close", "vwap");

    /**
     * Whether the table holds bars, as their columns show. They replay at their end, so that a backtest cannot see one
     * before it is complete.
     */
    public boolean isBars() {
        Schema schema = source.table().schema();
        return BAR_PRICES.stream().anyMatch(name -> schema.find(name).isPresent())
                && schema.find("end").isPresent()
                && schema.column("end").type().isTimestamp();
    }

    /** The source, with the column that it replays by as its time. */
    public Source inReplayTime() {
        SourceSpec table = source.table();
        return isBars() ? source.table(table.timedBy(table.schema().column("end"))) : source;
    }

    /** The wanted columns, followed by those that give the order. */
    public Projection projection() {
        return Projection.forReplay(
                source.table(),
                Stream.concat(columns.stream(), Stream.of(inReplayTime().timeColumn()))
                        .toList());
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

package io.ticklake.engine.internal.plan;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.Key;
import io.ticklake.internal.TableFacts;
import io.ticklake.internal.Times;
import io.ticklake.internal.expr.Scope;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a plan's rows, and what they mean. Names are spelled as the schema spells them. After planning, the schema
 * may lack a column that the rest still names.
 *
 * @param recorded whether a table or an export states the session and the meanings, so that they are no guess
 */
public record RowType(
        Schema schema,
        OrderKeys keys,
        Session session,
        ColumnMeanings meanings,
        boolean recorded,
        Bounds bounds,
        LookAhead lookAhead) {
    /** The rows of a table, before any filter. */
    public static RowType of(SourceSpec table) {
        String ownTime = table.time() == null ? null : table.time().name();
        String symbol = table.symbol() == null ? null : table.symbol().name();
        OrderKeys keys = table.meanings().bars() && ownTime != null
                ? new OrderKeys(table.schema().column(BarColumns.END).name(), table.sequenceColumn(), symbol, ownTime)
                : new OrderKeys(ownTime, table.sequenceColumn(), symbol, null);
        LookAhead lookAhead = table.meanings().looksAhead() ? LookAhead.UNANNOUNCED : LookAhead.NONE;
        return new RowType(
                table.schema(), keys, table.session(), table.meanings(), table.recorded(), Bounds.NONE, lookAhead);
    }

    public boolean isBars() {
        return keys.start() != null;
    }

    public boolean isOrderable() {
        return keys.time() != null && keys.symbol() != null;
    }

    /** Refuses another tool's data that has no time or no symbol, with an error that says how to name one. */
    public void requireOrderable() {
        SourceSpec.requireTime(keys.time(), schema);
        SourceSpec.requireSymbol(keys.symbol(), schema);
    }

    /** When a row replays, or an error that says how to name such a column. */
    public Column timeColumn() {
        return schema.column(SourceSpec.requireTime(keys.time(), schema));
    }

    /** What gives a row its date: a bar's start, and a tick's time. */
    public Column startColumn() {
        return keys.start() == null ? timeColumn() : schema.column(keys.start());
    }

    /** The symbol, or an error that says how to name such a column. */
    public Column symbolColumn() {
        return schema.column(SourceSpec.requireSymbol(keys.symbol(), schema));
    }

    /** The symbol, and then the further columns of the series. */
    public List<String> series() {
        return Stream.concat(Stream.of(SourceSpec.requireSymbol(keys.symbol(), schema)), meanings.series().stream())
                .toList();
    }

    /** When the rows may replay. A bar may end exactly where its range does. */
    public TimeRange replayRange() {
        return bounds.range().shift(0, isBars() ? 1 : 0);
    }

    public RowOrder order() {
        return new RowOrder(
                schema, indexOf(keys.time()), indexOf(keys.sequence()), indexOf(keys.symbol()), indexOf(keys.start()));
    }

    /** What an expression over these rows can name. */
    public Scope scope() {
        boolean derivesDate = keys.time() != null && schema.find(TableSpec.DATE).isEmpty();
        return new Scope(schema, derivesDate ? startColumn() : null, session);
    }

    /** What holds of some of the columns. The time and the symbol are named even if they are not among them. */
    public TableFacts factsOf(Schema chosen) {
        String ownTime = isBars() ? keys.start() : keys.time();
        TableFacts kept = TableFacts.of(
                        session,
                        meanings.withLookAhead(lookAhead != LookAhead.NONE),
                        keys.sequence(),
                        ownTime,
                        keys.symbol())
                .within(chosen);
        return TableFacts.of(session, kept.meanings(), kept.sequenceColumn(), ownTime, keys.symbol());
    }

    /** Whether an export states its facts. It passes no guess on, unless it would otherwise lose that the rows look ahead. */
    public boolean isStated() {
        return recorded || lookAhead != LookAhead.NONE;
    }

    /** Refuses rows that a backtest must not see by accident. */
    public void requireReplayable() {
        if (lookAhead == LookAhead.UNANNOUNCED) {
            throw new InvalidInputException(
                    "These rows use data from after their own time, so a replay would see the future."
                            + " Print, export or store them, or say that you mean it with allowLookAhead() or --allow-look-ahead");
        }
    }

    public RowType withSchema(Schema columns) {
        return new RowType(columns, keys, session, meanings, recorded, bounds, lookAhead);
    }

    /** With some of its columns. A price or size that is left out loses its role, lest a later column of its name take that. */
    public RowType selecting(Schema columns) {
        return withRows(
                columns,
                keys,
                meanings.within(columns).withBars(meanings.bars()).withSeries(meanings.series()));
    }

    /** With other columns that make up other rows, in the same session. */
    public RowType withRows(Schema columns, OrderKeys newKeys, ColumnMeanings newMeanings) {
        return new RowType(columns, newKeys, session, newMeanings, recorded, bounds, lookAhead);
    }

    /** With these further columns of the series, in place of its own. */
    public RowType withSeries(List<String> columns) {
        return withRows(schema, keys, meanings.withSeries(columns));
    }

    public RowType withBounds(Bounds known) {
        return new RowType(schema, keys, session, meanings, recorded, known, lookAhead);
    }

    public RowType withLookAhead(LookAhead value) {
        return new RowType(schema, keys, session, meanings, recorded, bounds, value);
    }

    /** The rows that a predicate keeps. Their bounds shrink if it tests their symbol or time. */
    public RowType filtered(Predicate predicate) {
        KeySet symbols = keys.symbol() == null ? KeySet.FULL : Predicates.keysOf(predicate, keys.symbol());
        TimeRange range = bounds.range();
        for (Column column : predicate.columns().toList()) {
            if (column.name().equals(isBars() ? keys.start() : keys.time())) {
                TimeRange starts = TimeRange.of(predicate, column);
                range = range.intersect(isBars() ? starts.withoutEnd() : starts);
            }
            if (isBars() && column.name().equals(keys.time())) {
                // A bar may end exactly where the range does.
                range = range.intersect(
                        TimeRange.of(predicate, column).withoutStart().shift(0, -Times.nanosPerUnit(column.type())));
            }
        }
        return withBounds(new Bounds(bounds.symbols().intersect(symbols), range));
    }

    /** A predicate without the tests of a tick's time that the bounds settle. */
    public Predicate stillToTest(Predicate predicate) {
        TimeRange range = bounds.range();
        return predicate.given(column ->
                isBars() || column.nullable() || !column.name().equals(keys.time())
                        ? ColumnStats.UNKNOWN
                        : new ColumnStats(
                                range.hasStart() ? Key.of(range.startIn(column.type())) : null,
                                range.hasEnd() ? Key.of(range.endIn(column.type()) - 1) : null,
                                0,
                                false));
    }

    private int indexOf(@Nullable String name) {
        return name == null ? RowOrder.NONE : schema.find(name).orElse(RowOrder.NONE);
    }
}

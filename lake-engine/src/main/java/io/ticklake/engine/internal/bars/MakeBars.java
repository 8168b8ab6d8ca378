package io.ticklake.engine.internal.bars;

import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Compute;
import io.ticklake.engine.internal.operator.Relabel;
import io.ticklake.engine.internal.plan.Bounds;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.OrderKeys;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.internal.BarAggregate;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.Durations;
import io.ticklake.internal.EnumNames;
import io.ticklake.internal.Times;
import io.ticklake.internal.filter.Predicate;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The bars of each series, in order of their end and series: its symbol and further columns, {@code ts}, {@code end}, the
 * four prices, {@code volume}, {@code vwap}, {@code ticks}, and then the spec's aggregates.
 *
 * @param cut the range that the input had when the step was made. A bar that crosses it starts or ends where it does.
 */
public record MakeBars(Plan input, BarSpec spec, BarInputs columns, TimeRange cut, RowType type) implements Followable {
    /** Also the steps that the spec asks for before and after the bars. */
    public static Plan of(Plan rows, BarSpec asked) {
        Plan input = Relabel.by(rows, asked.series());
        for (String name : Stream.concat(asked.priceColumns().stream(), Stream.ofNullable(asked.sizeColumn()))
                .toList()) {
            input = input.type().schema().find(name).isPresent() ? input : Compute.of(input, name, name);
        }
        Schema schema = input.type().schema();
        BarSpec spec = asked.withAggregates(asked.aggregates().stream()
                .map(each -> new BarAggregate(
                        each.kind(), schema.column(each.column()).name()))
                .toList());
        MakeBars bars = of(
                input,
                spec,
                BarInputs.choose(input.type(), spec),
                input.type().bounds().range());
        return spec.fillsGaps() ? new FillGaps(bars, spec, bars.cut) : bars;
    }

    private static MakeBars of(Plan input, BarSpec spec, BarInputs columns, TimeRange cut) {
        RowType rows = input.type();
        Schema from = rows.schema();
        ColumnType time = rows.startColumn().type();
        boolean wholeVolume =
                columns.size() != null && from.column(columns.size()).type().isInteger();
        boolean ticksKnown = !columns.ofBars()
                || (columns.ticks() != null
                        && from.column(columns.ticks()).type().isInteger()
                        && !from.column(columns.ticks()).nullable());
        List<Column> result = new ArrayList<>(List.of(Column.required("symbol", ColumnType.STRING)));
        rows.meanings().series().forEach(name -> result.add(from.column(name)));
        result.add(Column.required("ts", time));
        result.add(Column.required(BarColumns.END, time));
        BarInputs.PRICES.forEach(name -> result.add(Column.required(name, ColumnType.DOUBLE)));
        result.add(Column.optional("volume", wholeVolume ? ColumnType.INT64 : ColumnType.DOUBLE));
        result.add(Column.optional("vwap", ColumnType.DOUBLE));
        result.add(new Column("ticks", ColumnType.INT64, !ticksKnown));
        spec.aggregates().forEach(each -> result.add(Aggregator.columnOf(each, from)));
        RowType type = new RowType(
                new Schema(result),
                new OrderKeys(BarColumns.END, null, "symbol", "ts"),
                rows.session(),
                rows.meanings()
                        .derived()
                        .withBars(true)
                        .withSeries(rows.meanings().series()),
                true,
                new Bounds(rows.bounds().symbols(), cut),
                rows.lookAhead());
        return new MakeBars(input, spec, columns, cut, type);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public boolean accumulates() {
        return !spec.measure().isTimed();
    }

    @Override
    public String describe() {
        String amount = BigDecimal.valueOf(spec.amount()).stripTrailingZeros().toPlainString();
        String length = switch (spec.measure()) {
            case TIME -> "every " + Durations.spell(Duration.ofMillis((long) spec.amount()));
            case MONTHS -> "every " + amount + "mo";
            default -> "of " + amount + " by " + EnumNames.spell(spec.measure());
        };
        Bars.Hours hours = spec.hours();
        List<String> parts = new ArrayList<>(List.of("bars " + length, "by " + String.join(" and ", type.series())));
        Stream.ofNullable(spec.calendar()).forEach(calendar -> parts.add("calendar " + calendar.name()));
        if (hours != null) {
            parts.add(hours.open() + "-" + hours.close() + (hours.zone() == null ? "" : "@" + hours.zone()));
        }
        Stream.ofNullable(columns.price()).forEach(name -> parts.add("price " + name));
        columns.quote().forEach(side -> parts.add("side " + side.price()));
        Stream.ofNullable(columns.size()).forEach(name -> parts.add("size " + name));
        spec.aggregates().forEach(each -> parts.add(EnumNames.spell(each.kind()) + " " + each.column()));
        return String.join(", ", parts);
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        BarSpec wanted = spec.withAggregates(spec.aggregates().stream()
                .filter(each -> demand.columns().contains(each.name()))
                .toList());
        boolean sized = demand.columns().contains("volume")
                || demand.columns().contains("vwap")
                || !spec.measure().isTimed()
                || columns.ofBars();
        BarInputs read = sized ? columns : columns.withoutSize();
        Demand passed = Demand.of(read.columns(input.type().schema()), Order.BY_SYMBOL)
                .plus(input.type().series())
                .plus(wanted.aggregates().stream().map(BarAggregate::column).toList());
        // An unfilled bar by ticks ends with the data of all series, so no row can be spared.
        return of(
                planner.push(input, spec.measure().isTimed() ? passed.withRows(rowsFor(demand.rows())) : passed),
                wanted,
                read,
                cut);
    }

    @Override
    public Feed open(Builder builder) {
        // A bar by ticks ends one unit after its last tick, and must still end before the watermark.
        long lag = spec.measure().isTimed()
                ? 0
                : Times.nanosPerUnit(type.timeColumn().type());
        return new BarFeed(input.open(builder.behindBy(lag)), this, builder);
    }

    /** A midpoint's sides may have been quoted any time before. */
    @Override
    public boolean seeks() {
        return spec.measure().isTimed() && !spec.isMidpoint() && input.seeks();
    }

    BarGrid newGrid() {
        return new BarGrid(type, spec, cut);
    }

    /** The rows that the wanted bars of time are made of: those of their series, in their range widened to whole bars. */
    private Predicate rowsFor(Predicate bars) {
        RowType rows = input.type();
        Predicate ofSeries = Predicates.mapLeaves(
                Predicates.restrict(bars, type.series()),
                leaf -> leaf.column().equals(type.symbolColumn())
                        ? Predicates.among(rows.symbolColumn(), leaf.keys())
                        : leaf);
        // A bar's start lies in it, and so does the moment before its end.
        long unit = Times.nanosPerUnit(type.timeColumn().type());
        TimeRange lastMoments = TimeRange.of(bars, type.timeColumn()).shift(-unit, -unit);
        BarGrid grid = newGrid();
        TimeRange starts = grid.widen(TimeRange.of(bars, type.startColumn())).intersect(grid.widen(lastMoments));
        return ofSeries.and((spec.isMidpoint() ? starts.withoutStart() : starts).asPredicate(rows.startColumn()));
    }
}

package io.ticklake.engine.plans;

import io.ticklake.ColumnType;
import io.ticklake.engine.plans.NaiveBarValues.Part;
import io.ticklake.engine.plans.NaiveGrid.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The model of {@code bars}: which rows make a bar, and when it starts and ends. */
final class NaiveBars {
    private static final int MAX_FILLED_BARS = 4000;

    private final Relation input;
    private final BarRule rule;
    private final NaiveGrid grid;
    private final List<String> key;
    private final List<Row> bars = new ArrayList<>();
    private long dataEnd;

    private NaiveBars(Relation input, BarRule rule) {
        this.input = input;
        this.rule = rule;
        grid = new NaiveGrid(input.session, rule);
        key = input.seriesKey();
        dataEnd = input.dataEnd;
    }

    static Relation bars(Relation input, BarRule rule) {
        Refused.unless(rule.measure().isTime() || !input.holdsBars(), "bars of bars go by time");
        Refused.unless(rule.aggregates().stream().allMatch(each -> input.has(each.column())), "no such column");
        Refused.unless(
                NaiveBarValues.hasVolume(input, rule) || rule.measure().compareTo(BarRule.Measure.VOLUME) < 0,
                "no size");
        return new NaiveBars(NaiveSteps.by(input, rule.by()), rule).make();
    }

    private Relation make() {
        Collection<List<Part>> series = NaiveBarValues.parts(input, rule).stream()
                .filter(part -> part != null && isWithinHours(part.row()))
                .collect(Collectors.groupingBy(part -> part.row().get(key)))
                .values();
        if (rule.measure().isTime()) {
            series.forEach(this::byTime);
        } else {
            series.forEach(this::byActivity);
        }
        if (rule.fillGaps() && !bars.isEmpty()) {
            fillGaps();
        }
        return input.but(next -> {
            next.rows = NaiveSteps.sorted(bars, Relation.plus(List.of("end", "symbol", "ts"), key));
            next.clearColumns();
            key.forEach(column -> next.show(column, input.types.get(column)));
            Stream.of("ts", "end").forEach(column -> next.show(column, input.types.get(input.time)));
            NaiveBarValues.PRICES.forEach(column -> next.show(column, ColumnType.DOUBLE));
            next.show("volume", hasWholeVolume() ? ColumnType.INT64 : ColumnType.DOUBLE);
            next.show("vwap", ColumnType.DOUBLE);
            next.show("ticks", ColumnType.INT64);
            for (BarRule.Aggregate each : rule.aggregates()) {
                ColumnType type = input.types.get(each.column());
                next.show(each.name(), each.function().equals("sum") && type.isInteger() ? ColumnType.INT64 : type);
            }
            next.start = "ts";
            next.time = "end";
            next.sequenced = false;
            next.dataEnd = dataEnd;
        });
    }

    private boolean isWithinHours(Row row) {
        long start = row.nanos(input.start);
        Span hours = grid.hoursAround(start);
        if (input.holdsBars() && rule.hours() != null) {
            long edge = start < hours.start()
                    ? hours.start()
                    : start < hours.end()
                            ? hours.end()
                            : grid.hoursAround(grid.sessionEnd(start)).start();
            Refused.unless(input.timeOf(row) <= edge, "the hours split a shorter bar");
        }
        return hours.holds(start);
    }

    private void byTime(List<Part> series) {
        Map<Span, List<Part>> groups = new LinkedHashMap<>();
        long lastEnd = Relation.NO_START;
        for (Part part : series) {
            Span span = grid.barAt(part.row().nanos(input.start));
            Refused.unless(input.timeOf(part.row()) <= span.end(), "the length splits a shorter bar");
            Refused.unless(part.row().nanos(input.start) >= lastEnd, "the shorter bars overlap");
            lastEnd = input.timeOf(part.row());
            groups.computeIfAbsent(span, unused -> new ArrayList<>()).add(part);
        }
        groups.forEach((span, parts) -> add(parts, span));
    }

    private void byActivity(List<Part> series) {
        List<Part> parts = new ArrayList<>();
        double filled = 0;
        for (Part part : series) {
            parts.add(part);
            filled += switch (rule.measure()) {
                case VOLUME -> part.volume();
                case VALUE -> Math.abs(part.value());
                default -> 1;
            };
            if (filled >= rule.amount()) {
                add(parts, new Span(parts.get(0).row().nanos(input.start), input.timeOf(part.row()) + input.unit()));
                parts = new ArrayList<>();
                filled = 0;
            }
        }
        if (!parts.isEmpty()) {
            long end = input.until;
            if (end == Relation.NO_END) {
                end = input.timeOf(input.rows.get(input.rows.size() - 1)) + input.unit();
                dataEnd = Math.min(dataEnd, end);
            }
            add(parts, new Span(parts.get(0).row().nanos(input.start), roundUp(end)));
        }
    }

    private void fillGaps() {
        long lastEnd = bars.stream().mapToLong(bar -> bar.nanos("end")).max().orElseThrow();
        long end =
                input.until == Relation.NO_END ? lastEnd : Math.min(roundUp(input.until), grid.sessionEnd(lastEnd - 1));
        dataEnd = Math.min(dataEnd, lastEnd + 1);
        int most = bars.size() + Math.max(MAX_FILLED_BARS, input.rows.size());
        for (List<Row> series : bars.stream()
                .collect(Collectors.groupingBy(bar -> bar.get(key)))
                .values()) {
            Deque<Row> made = new ArrayDeque<>(series);
            Row last = made.getFirst();
            for (Span span = grid.barAt(last.nanos("end") - 1); span.start() < end; span = grid.after(span)) {
                if (!made.isEmpty() && made.getFirst().nanos("end") <= span.end()) {
                    last = made.removeFirst();
                } else {
                    bars.add(gap(last, span));
                    Refused.unless(bars.size() < most, "too many gaps for a test");
                }
            }
        }
    }

    private Row gap(Row last, Span span) {
        Map<String, Object> values = new HashMap<>(Map.of("ticks", 0L));
        NaiveBarValues.PRICES.forEach(price -> values.put(price, last.get("close")));
        values.put("volume", NaiveBarValues.hasVolume(input, rule) ? 0.0 : null);
        return bar(values, last, span);
    }

    private void add(List<Part> parts, Span span) {
        bars.add(bar(NaiveBarValues.sum(parts, rule.aggregates()), parts.get(0).row(), span));
    }

    private Row bar(Map<String, Object> values, Row ofSeries, Span span) {
        key.forEach(column -> values.put(column, ofSeries.get(column)));
        if (hasWholeVolume() && values.get("volume") instanceof Double volume) {
            values.put("volume", volume.longValue());
        }
        values.put("ts", Values.instant(roundUp(Math.max(span.start(), input.from))));
        values.put("end", Values.instant(roundUp(Math.min(span.end(), input.until))));
        return new Row(values);
    }

    private boolean hasWholeVolume() {
        ColumnType size =
                rule.size() != null ? rule.size().type() : input.types.get(input.holdsBars() ? "volume" : "size");
        return NaiveBarValues.hasVolume(input, rule) && size.isInteger();
    }

    private long roundUp(long time) {
        return time + Math.floorMod(-time, input.unit());
    }
}

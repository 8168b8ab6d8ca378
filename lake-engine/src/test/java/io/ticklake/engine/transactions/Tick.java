package io.ticklake.engine.transactions;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.RowAppender;
import io.ticklake.Schema;
import io.ticklake.Snapshot;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** A row of the tables in these tests. The id tells tied rows apart, so that any change of their order shows. */
record Tick(Instant time, String symbol, long id, long size) {
    static final LocalDate FIRST_DAY = LocalDate.parse("2025-03-10");
    static final TableSpec SPEC = TableSpec.of(Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_US),
            Column.required("symbol", ColumnType.STRING),
            Column.required("id", ColumnType.INT64),
            Column.required("size", ColumnType.INT32),
            Column.optional("note", ColumnType.STRING)));

    static Instant at(int day, long second) {
        return FIRST_DAY.plusDays(day).atStartOfDay(ZoneOffset.UTC).toInstant().plusSeconds(second);
    }

    static Filter onDay(int day) {
        return Filter.equal("date", FIRST_DAY.plusDays(day));
    }

    boolean isOnDay(int day) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC).equals(FIRST_DAY.plusDays(day));
    }

    boolean hasKeyOf(Tick other) {
        return time.equals(other.time) && symbol.equals(other.symbol) && id == other.id;
    }

    RowAppender addTo(RowAppender rows) {
        return rows.tick(time, symbol).set("id", id).set("size", size);
    }

    static Consumer<RowAppender> rows(List<Tick> ticks) {
        return rows -> ticks.forEach(tick -> tick.addTo(rows));
    }

    /** The order in which ticks that arrived in this order must replay. */
    static List<Tick> inReplayOrder(List<Tick> arrived) {
        return arrived.stream()
                .sorted(Comparator.comparing(Tick::time).thenComparing(Tick::symbol))
                .toList();
    }

    static List<Tick> replay(Snapshot snapshot) {
        try (TickCursor cursor = snapshot.scan().select("id", "size").replay()) {
            return drain(cursor);
        }
    }

    static List<Tick> drain(TickCursor cursor) {
        List<Tick> ticks = new ArrayList<>();
        TickCursor.LongField id = cursor.longField("id");
        TickCursor.LongField size = cursor.longField("size");
        while (cursor.next()) {
            ticks.add(new Tick(Instant.ofEpochSecond(0, cursor.timeNanos()), cursor.symbol(), id.get(), size.get()));
        }
        return ticks;
    }
}

package io.ticklake.engine.plans;

import io.ticklake.ColumnType;
import io.ticklake.Session;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The model of a source: all its rows in replay order, and what the manual says that later steps know of them. */
final class Relation {
    static final long NO_START = Long.MIN_VALUE;
    static final long NO_END = Long.MAX_VALUE;
    static final String FLAG = "valid";

    /** In rising order of what a replay has to object to. */
    enum Future {
        UNSEEN,
        ALLOWED,
        SEEN
    }

    List<Row> rows = List.of();

    /** The columns that are shown, and those that are only known. */
    Map<String, ColumnType> types = new LinkedHashMap<>();

    List<String> shown = List.of();

    /** The columns of the series beside the symbol. */
    List<String> series = List.of();

    /** The column that {@code from} tests. */
    String start = "ts";

    /** The column at whose time a row replays. */
    String time = "ts";

    boolean sequenced;
    boolean flagged;

    /** Whether a null bid or ask empties its side. */
    boolean twoSided;

    Session session = Session.UTC;

    /** The range that the filters so far allow. */
    long from = NO_START;

    long until = NO_END;
    Future future = Future.UNSEEN;

    /** Rows that replay at or after this time may depend on where the data ends. */
    long dataEnd = NO_END;

    /** The latest time at which a {@code lastBefore} took its state. */
    long stateTime = NO_START;

    /** A changed copy. The fields of a relation are set in no other way. */
    Relation but(Consumer<Relation> change) {
        Relation copy = new Relation();
        copy.rows = rows;
        copy.types = new LinkedHashMap<>(types);
        copy.shown = shown;
        copy.series = series;
        copy.start = start;
        copy.time = time;
        copy.sequenced = sequenced;
        copy.flagged = flagged;
        copy.twoSided = twoSided;
        copy.session = session;
        copy.from = from;
        copy.until = until;
        copy.future = future;
        copy.dataEnd = dataEnd;
        copy.stateTime = stateTime;
        change.accept(copy);
        return copy;
    }

    /** Takes on what another input of the same step knows of the future. */
    void dependOn(Relation other) {
        future = Collections.max(List.of(future, other.future));
        dataEnd = Math.min(dataEnd, other.dataEnd);
        stateTime = Math.max(stateTime, other.stateTime);
    }

    void show(String column, ColumnType type) {
        types.put(column, type);
        shown = plus(shown, List.of(column));
    }

    /** Starts a new list of columns. */
    void clearColumns() {
        types.clear();
        shown = List.of();
        flagged = false;
        twoSided = false;
    }

    /** Forgets the columns that are not shown, except those that later steps still know. */
    Relation narrowed() {
        return but(next -> next.types.keySet().retainAll(plus(shown, keys())));
    }

    List<String> keys() {
        return plus(order(), carried());
    }

    /** The columns that a table of these rows is sorted by. */
    List<String> order() {
        return sequenced ? List.of(time, "seq", "symbol", start) : List.of(time, "symbol", start);
    }

    /** The further columns of the series and the trade flag, which even a merge keeps without showing them. */
    List<String> carried() {
        return plus(series, flagged ? List.of(FLAG) : List.of());
    }

    List<String> seriesKey() {
        return plus(List.of("symbol"), series);
    }

    List<String> shown(Predicate<ColumnType> wanted) {
        return shown.stream().filter(column -> wanted.test(types.get(column))).toList();
    }

    boolean has(String column) {
        return types.containsKey(column);
    }

    boolean isTaken(String name) {
        return types.keySet().stream().anyMatch(name::equalsIgnoreCase);
    }

    boolean holdsBars() {
        return !time.equals(start);
    }

    /** The end of the range once the rows count as ticks. A bar may end exactly where its range does. */
    long untilAsTicks() {
        return holdsBars() && until != NO_END ? until + Math.floorMod(-until, unit()) + 1 : until;
    }

    boolean isTrade(Row row) {
        return !flagged || !Boolean.FALSE.equals(row.get(FLAG));
    }

    long timeOf(Row row) {
        return row.nanos(time);
    }

    /** The nanoseconds in one step of the time column. */
    long unit() {
        return types.get(time).equals(ColumnType.TIMESTAMP_NS) ? 1 : 1000;
    }

    /** Each series' rows, in the order of the series. */
    SortedMap<List<Object>, List<Row>> grouped(List<String> key) {
        SortedMap<List<Object>, List<Row>> groups = new TreeMap<>(Values::compare);
        groups.putAll(rows.stream().collect(Collectors.groupingBy(row -> row.get(key))));
        return groups;
    }

    List<List<Object>> values() {
        return rows.stream().map(row -> row.get(shown)).toList();
    }

    static List<String> plus(List<String> names, List<String> more) {
        return Stream.concat(names.stream(), more.stream()).distinct().toList();
    }
}

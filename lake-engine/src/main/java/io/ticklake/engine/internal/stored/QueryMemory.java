package io.ticklake.engine.internal.stored;

import static java.util.Objects.requireNonNull;

import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.txlog.internal.LogState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table's log records of one query's runs. It is kept in batch ids, so it lands in the commit of the rows, costs no
 * request to read, and survives vacuums and restores. A run records only what has changed.
 *
 * <p>Run N takes the id {@code query/ID/N}, which only one of several racing runs can. Its entries follow a further slash in
 * more ids, joined by spaces. An entry is a kind, the start and the end of a range of time, and values, joined by commas.
 */
public final class QueryMemory {
    /** The kind of the entries for the files of the table itself. Those of an input have its number. */
    static final String TARGET = "target";

    private static final String RUN = "run";
    private static final String DAY = "day";
    private static final int MAX_ID_CHARS = 1024;

    private final String prefix;
    private final Map<String, Map<TimeRange, Long>> files = new HashMap<>();
    private final Map<TimeRange, Day> days = new HashMap<>();
    private final Set<Long> everStored = new HashSet<>();
    private final NavigableMap<Integer, Run> runs = new TreeMap<>();

    /** By day: the numbers of the runs that have recorded its rows, in order. */
    private final Map<TimeRange, List<Integer>> writers = new HashMap<>();

    /**
     * What a run was asked, and what it found.
     *
     * @param range the query's own
     * @param definition see {@link QueryIdentity#definition}
     */
    record Run(TimeRange range, long definition, List<Input> inputs) {}

    /**
     * What a run found of an input.
     *
     * @param range that of the rows which were read
     * @param files the {@link SpanHashes#sum hash} of that version's files
     * @param horizon it has lost its ticks before this time
     * @param firstDay the start of its first day from then on
     * @param cutoffCommit when its cutoff was last written
     */
    record Input(TimeRange range, long version, long files, long horizon, long firstDay, long cutoffCommit) {
        private static final int VALUES = 7;

        private static Input of(List<Long> values) {
            TimeRange range = new TimeRange(values.get(0), values.get(1));
            return new Input(range, values.get(2), values.get(3), values.get(4), values.get(5), values.get(6));
        }

        private Stream<Long> values() {
            return Stream.of(range.start(), range.end(), version, files, horizon, firstDay, cutoffCommit);
        }
    }

    /**
     * The query's rows of one day.
     *
     * @param stored the {@link DayHashes hash} of those in the table
     * @param skipped the hash of those that the table's key kept out
     * @param lastTime when the last of them replays
     */
    record Day(long stored, long skipped, long lastTime) {
        static final Day EMPTY = new Day(0, 0, Long.MIN_VALUE);
    }

    public QueryMemory(StoredQuery query, LogState table) {
        prefix = "query/" + Long.toHexString(query.identity().id()) + "/";
        SortedMap<Integer, List<String>> byRun = new TreeMap<>();
        for (String id : table.marks().batches(prefix).keySet()) {
            String[] parts = id.substring(prefix.length()).split("[/ ]", -1);
            byRun.computeIfAbsent(Integer.valueOf(parts[0]), run -> new ArrayList<>())
                    .addAll(Arrays.asList(parts).subList(1, parts.length));
        }
        byRun.forEach((run, entries) -> entries.forEach(entry -> read(run, entry)));
    }

    /** Whether the last run was of this very query, over later versions of its inputs. */
    public boolean isAheadOf(StoredQuery query) {
        Run last = lastRun();
        return last != null
                && last.range.equals(query.range())
                && last.inputs.stream().mapToLong(Input::version).sum()
                        > query.inputs().stream().mapToLong(query::versionOf).sum();
    }

    @Nullable
    Run lastRun() {
        return runs.isEmpty() ? null : runs.lastEntry().getValue();
    }

    /** Splits some times by the last run that left their rows up to date. A run passes over the expired days that it keeps. */
    Map<Run, TimeSet> byLastRun(TimeSet times) {
        Map<Run, TimeSet> parts = new HashMap<>();
        TimeSet empty = times.minus(TimeSet.of(daysWithRows()));
        TimeSet left = times;
        for (Map.Entry<Integer, Run> numbered : runs.descendingMap().entrySet()) {
            Run run = numbered.getValue();
            long horizon = run.inputs.stream().mapToLong(Input::horizon).reduce(Long.MIN_VALUE, Math::max);
            TimeSet written = TimeSet.of(writers.entrySet().stream()
                    .filter(day ->
                            times.overlaps(day.getKey()) && day.getValue().contains(numbered.getKey()))
                    .map(Map.Entry::getKey));
            TimeSet current = written.union(empty).union(TimeSet.of(new TimeRange(horizon, Long.MAX_VALUE)));
            TimeSet part = left.intersect(current).intersect(TimeSet.of(run.range));
            left = left.minus(part);
            if (!part.isEmpty()) {
                parts.merge(run, part, TimeSet::union);
            }
            if (left.isEmpty()) {
                break;
            }
        }
        return parts;
    }

    /** A day is no older than this run: the last that stored it whole, or else the first that stored a part or found it empty. */
    Optional<Run> writerOf(TimeRange day) {
        return writers.getOrDefault(day, List.of()).stream()
                .map(number -> requireNonNull(runs.get(number)))
                .reduce((older, newer) -> newer.range.intersect(day).equals(day) ? newer : older)
                .or(this::firstRun);
    }

    Optional<Run> firstRun() {
        return runs.values().stream().findFirst();
    }

    /** The hashes of one kind of entry, as the last run left them. */
    SpanHashes hashes(String kind) {
        return new SpanHashes(files.getOrDefault(kind, Map.of()));
    }

    /** The days that have had rows of the query. */
    Set<TimeRange> days() {
        return days.keySet();
    }

    /** The days that the last run left with rows. */
    Stream<TimeRange> daysWithRows() {
        return days().stream().filter(day -> day(day).stored != 0);
    }

    Day day(TimeRange day) {
        return days.getOrDefault(day, Day.EMPTY);
    }

    /** A day, and the later times that its bars cover. */
    TimeRange coveredBy(TimeRange day) {
        return new TimeRange(day.start(), Math.max(day.end(), day(day).lastTime()));
    }

    /** Whether some run has left a day with rows of this hash. A restore of the table brings an earlier run's back. */
    boolean hasStored(long hash) {
        return hash != 0 && everStored.contains(hash);
    }

    /** The batch ids that record the next run. */
    List<String> idsOf(Run run, Map<String, SpanHashes> tables, Map<TimeRange, Day> changedDays) {
        List<String> entries = new ArrayList<>();
        entries.add(entry(
                RUN,
                run.range,
                Stream.concat(Stream.of(run.definition), run.inputs.stream().flatMap(Input::values))));
        tables.forEach((kind, now) ->
                now.differences(hashes(kind)).forEach(span -> entries.add(entry(kind, span, Stream.of(now.of(span))))));
        changedDays.forEach(
                (span, day) -> entries.add(entry(DAY, span, Stream.of(day.stored, day.skipped, day.lastTime))));

        String runId = prefix + (runs.isEmpty() ? 0 : runs.lastKey() + 1);
        List<String> ids = new ArrayList<>(List.of(runId));
        for (String entry : entries) {
            int last = ids.size() - 1;
            if (last > 0 && ids.get(last).length() + entry.length() < MAX_ID_CHARS) {
                ids.set(last, ids.get(last) + " " + entry);
            } else {
                ids.add(runId + "/" + entry);
            }
        }
        return ids;
    }

    private static String entry(String kind, TimeRange range, Stream<Long> values) {
        return Stream.concat(Stream.of(range.start(), range.end()), values)
                .map(number -> Long.toString(number, Character.MAX_RADIX))
                .collect(Collectors.joining(",", kind + ",", ""));
    }

    private void read(int run, String entry) {
        String[] fields = entry.split(",", -1);
        List<Long> numbers = Arrays.stream(fields, 1, fields.length)
                .map(field -> Long.parseLong(field, Character.MAX_RADIX))
                .toList();
        TimeRange range = new TimeRange(numbers.get(0), numbers.get(1));
        List<Long> values = numbers.subList(2, numbers.size());
        switch (fields[0]) {
            case RUN -> {
                List<Input> inputs = new ArrayList<>();
                for (int at = 1; at < values.size(); at += Input.VALUES) {
                    inputs.add(Input.of(values.subList(at, at + Input.VALUES)));
                }
                runs.put(run, new Run(range, values.get(0), inputs));
            }
            case DAY -> {
                days.put(range, new Day(values.get(0), values.get(1), values.get(2)));
                everStored.add(values.get(0));
                writers.computeIfAbsent(range, day -> new ArrayList<>()).add(run);
            }
            default -> files.computeIfAbsent(fields[0], kind -> new HashMap<>()).put(range, values.get(0));
        }
    }
}

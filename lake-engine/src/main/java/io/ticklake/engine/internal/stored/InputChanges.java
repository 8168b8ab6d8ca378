package io.ticklake.engine.internal.stored;

import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.FileSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has happened to a query's inputs since its last run. It compares files and not versions, so it needs no old version. */
final class InputChanges {
    /** The coarsest unit of a stored time. */
    private static final long MICROSECOND = 1000;

    /** Begins the kind of the entries for an input's rows. Its number follows. */
    private static final String ROWS = "rows";

    private final StoredQuery query;
    private final QueryMemory memory;
    private final boolean looksBack;
    private final List<Input> inputs;

    /**
     * One table, then and now.
     *
     * @param holdsTicks false for reference data, which does not expire: to delete the first of some actions is to correct them
     * @param horizon see {@link Horizons}
     * @param restored the times that had expired at the last run, and have no longer
     * @param rows null unless the query looks back
     */
    private record Input(
            FileSet table,
            boolean holdsTicks,
            SpanHashes before,
            SpanHashes files,
            long horizon,
            TimeSet restored,
            @Nullable InputRows rows) {
        TimeSet written() {
            return changed(files.notIn(before));
        }

        TimeSet removed() {
            return changed(before.notIn(files));
        }

        long lostBefore() {
            return holdsTicks ? Math.max(horizon, Horizons.cutoffOf(table)) : Long.MIN_VALUE;
        }

        boolean hasExpiredSince(QueryMemory.Input seen) {
            return seen.firstDay() < lostBefore()
                    && (seen.horizon() < horizon
                            || seen.cutoffCommit() != table.cutoff().commitMillis());
        }

        private TimeSet changed(Stream<TimeRange> spans) {
            return TimeSet.of(spans).minus(rows == null ? TimeSet.NONE : rows.same());
        }
    }

    InputChanges(StoredQuery query, QueryMemory memory) {
        this.query = query;
        this.memory = memory;
        this.looksBack = query.accumulatingStep().isEmpty() && query.looksBack();
        this.inputs = IntStream.range(0, query.inputs().size())
                .mapToObj(this::compare)
                .toList();
    }

    /** Some input has lost its ticks before this time. */
    long horizon() {
        return inputs.stream().mapToLong(Input::horizon).reduce(Long.MIN_VALUE, Math::max);
    }

    /** Whether an input's ticks of a day have expired, even if that was before the query's first run. */
    boolean hasExpired(TimeRange day) {
        return inputs.stream().anyMatch(input -> day.start() < input.lostBefore());
    }

    /** A table's ticks before this time have expired, even if that was before the query's first run. */
    long lostBefore(FileSet table) {
        return inputs.get(query.inputs().indexOf(table)).lostBefore();
    }

    /** The times that gave no rows although they had ticks, and that an expiry since then may let give some. */
    TimeSet emptyBeforeAnExpiry() {
        return memory.firstRun()
                .filter(run -> haveExpiredSince(run)
                        && (looksBack || run.range().start() < query.range().start()))
                .map(run -> TimeSet.of(inputs.get(0).before.spans()).minus(TimeSet.of(memory.daysWithRows())))
                .orElse(TimeSet.NONE);
    }

    /** Whether some ticks have expired that a run could still read. */
    boolean haveExpiredSince(QueryMemory.Run run) {
        return IntStream.range(0, Math.min(inputs.size(), run.inputs().size()))
                .anyMatch(number ->
                        inputs.get(number).hasExpiredSince(run.inputs().get(number)));
    }

    /** The times at which the query's rows may differ from those of the last run. */
    TimeSet reach() {
        QueryMemory.Run last = memory.lastRun();
        if (last == null || last.definition() != query.identity().definition() || query.readsBatches()) {
            return TimeSet.ALL;
        }
        boolean needsAll = query.accumulatingStep().isPresent();
        TimeSet corrected = reachOfCorrections(input -> input.removed()
                .union(input.written())
                .minus(needsAll ? TimeSet.NONE : before(input.horizon))
                .union(input.restored));
        // A late tick of an expired day is no reason to redo later days, which would lose what they took from that one.
        TimeSet late = reachOf(input -> input.written().intersect(before(input.horizon)));
        return corrected.union(late.intersect(before(horizon()))).union(reachOfMove(last.range()));
    }

    /** Whether a query that looks back has found other rows. Its run must record them, or they would count as new after an expiry. */
    boolean haveOtherRows() {
        return inputs.stream().anyMatch(input -> input.rows != null && input.rows.differ());
    }

    /** The times at which an input may have ticks that came after their day had expired, or since the last run. */
    TimeSet late() {
        return inputs.stream()
                .filter(Input::holdsTicks)
                .map(input -> TimeSet.of(input.files.spans())
                        .intersect(before(input.horizon))
                        .union(input.written().minus(before(Horizons.firstDay(input.table, Long.MIN_VALUE)))))
                .reduce(TimeSet.NONE, TimeSet::union);
    }

    /** This run, for the next to compare with. One that keeps no day forgets the horizons, so that older days can be loaded and corrected. */
    QueryMemory.Run asRun(boolean keepsDays) {
        return new QueryMemory.Run(
                query.range(),
                query.identity().definition(),
                inputs.stream()
                        .map(input -> {
                            long horizon = keepsDays ? input.horizon : Long.MIN_VALUE;
                            return new QueryMemory.Input(
                                    Dependencies.rangeRead(query.plan(), input.table),
                                    query.versionOf(input.table),
                                    input.files.sum(),
                                    horizon,
                                    input.holdsTicks ? Horizons.firstDay(input.table, horizon) : Long.MAX_VALUE,
                                    input.table.cutoff().commitMillis());
                        })
                        .toList());
    }

    /** The hashes of each input's files and rows, by their kind of entry. */
    Map<String, SpanHashes> hashes() {
        Map<String, SpanHashes> byKind = new HashMap<>();
        for (int number = 0; number < inputs.size(); number++) {
            InputRows rows = inputs.get(number).rows;
            byKind.put(String.valueOf(number), inputs.get(number).files);
            if (rows != null) {
                byKind.put(ROWS + number, rows.byDay());
            }
        }
        return byKind;
    }

    private Input compare(int number) {
        FileSet table = query.inputs().get(number);
        boolean holdsTicks = Dependencies.tickScans(query.plan())
                .anyMatch(scan -> scan.files().equals(table));
        SpanHashes before = memory.hashes(String.valueOf(number));
        SpanHashes files = SpanHashes.of(table);
        QueryMemory.Run last = memory.lastRun();
        QueryMemory.Input seen =
                holdsTicks && last != null && number < last.inputs().size()
                        ? last.inputs().get(number)
                        : null;
        SpanHashes rowsBefore = memory.hashes(ROWS + number);
        Stream<TimeRange> lastDays = rowsBefore.bySpan().isEmpty() ? memory.daysWithRows() : rowsBefore.spans();
        long horizon = seen == null ? Long.MIN_VALUE : Horizons.since(seen, before, lastDays, table);
        TimeSet restored = seen == null ? TimeSet.NONE : before(seen.horizon()).minus(before(horizon));
        // Once it has begun, each run hashes the rows, so that the hashes stay current.
        InputRows rows = looksBack || !rowsBefore.bySpan().isEmpty()
                ? InputRows.of(
                        query,
                        table,
                        TimeSet.of(files.differences(before)),
                        last == null ? null : last.range(),
                        rowsBefore,
                        horizon)
                : null;
        return new Input(table, holdsTicks, before, files, horizon, restored, rows);
    }

    /** The rows that depend on the times which the query's range has gained or lost. */
    private TimeSet reachOfMove(TimeRange lastRange) {
        TimeSet gained = TimeSet.of(query.range()).minus(TimeSet.of(lastRange));
        TimeSet lost = TimeSet.of(lastRange).minus(TimeSet.of(query.range()));
        // Lost times are no longer read, but the rows next to them may have depended on them.
        TimeSet edges = TimeSet.of(lost.ranges().stream().map(range -> range.shift(-2 * MICROSECOND, 2 * MICROSECOND)));
        return gained.union(reachOf(input -> gained.union(edges)));
    }

    /** Leaves out the stored days whose bars had ended before the changes. */
    private TimeSet reachOfCorrections(Function<Input, TimeSet> change) {
        TimeSet reached = reachOf(change);
        if (!query.plan().type().isBars() || query.accumulatingStep().isPresent()) {
            return reached;
        }
        List<TimeSet> changes = inputs.stream().map(change).toList();
        return reached.minus(TimeSet.of(memory.daysWithRows()
                .filter(reached::overlaps)
                .filter(day -> !Dependencies.reach(query.plan(), day, memory.coveredBy(day), query.byInput(changes)))));
    }

    private TimeSet reachOf(Function<Input, TimeSet> change) {
        List<Long> edges = Stream.concat(memory.days().stream(), Stream.of(TimeRange.ALL))
                .flatMap(range -> Stream.of(range.start(), range.end()))
                .distinct()
                .sorted()
                .toList();
        return reached(edges, inputs.stream().map(change).toList());
    }

    /** Those of the ranges between some edges that the changes reach. Halving them spares planning each day. */
    private TimeSet reached(List<Long> edges, List<TimeSet> changes) {
        TimeRange all = new TimeRange(edges.get(0), edges.get(edges.size() - 1));
        if (!TimeSet.of(query.range()).overlaps(all)
                || !Dependencies.reach(query.plan(), all, query.byInput(changes))) {
            return TimeSet.NONE;
        }
        int half = edges.size() / 2;
        return edges.size() == 2
                ? TimeSet.of(all)
                : reached(edges.subList(0, half + 1), changes)
                        .union(reached(edges.subList(half, edges.size()), changes));
    }

    private static TimeSet before(long time) {
        return TimeSet.of(new TimeRange(Long.MIN_VALUE, time));
    }
}

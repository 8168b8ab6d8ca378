package io.ticklake.engine.internal.stored;

import static java.util.Objects.requireNonNull;

import io.ticklake.TickSource;
import io.ticklake.engine.internal.bars.MakeBars;
import io.ticklake.engine.internal.foreign.SourceOpener;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.plan.LookAhead;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.batch.BatchSink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps a redo from losing what stored rows took from ticks that have expired since, such as a joined quote. It computes the
 * days from the inputs as their last run read them, less the expired ticks. Rows that come out as stored owe those nothing.
 */
final class LossCheck {
    /** The hashes of a day's rows: the table's within the query's range and beyond it, and those that the query gives now. */
    record Hashes(long held, long beyond, long fresh) {}

    private enum Verdict {
        /** A redo loses nothing that the query asks for. */
        REDO,
        /** The expiry alone makes the difference, so the stored rows are the right ones. */
        SPARE,
        /** The day has changed, and its stored rows cannot be had without expired ticks. */
        LOSSY,
        /** The inputs can no longer be read as they were. */
        UNKNOWN
    }

    private final StoredQuery query;
    private final QueryMemory memory;
    private final InputChanges inputs;
    private final Map<TimeRange, Hashes> days;
    private final TimeSet atRisk;
    private final DayHashes uncorrected;

    /** The times whose rows their last run made from other ticks, expired ones aside, or with another query. */
    private TimeSet changed;

    private TimeSet unreadable = TimeSet.NONE;

    /** Checks the days on which the table has other rows than the query gives now. */
    LossCheck(
            StoredQuery query,
            QueryMemory memory,
            InputChanges inputs,
            Map<TimeRange, Hashes> days,
            FileSet table,
            BiConsumer<TickSource, BatchSink> converter) {
        this.query = query;
        this.memory = memory;
        this.inputs = inputs;
        this.days = days;
        uncorrected = new DayHashes(table.table(), false);
        atRisk = TimeSet.of(days.keySet().stream().filter(this::isAtRisk)).intersect(TimeSet.of(query.range()));
        Map<QueryMemory.Run, TimeSet> parts = memory.byLastRun(atRisk);
        changed = parts.values().stream().reduce(atRisk, TimeSet::minus);
        parts.forEach((run, part) -> recompute(run, part, converter));
    }

    /** The days that are right as they are. */
    List<TimeRange> daysToSpare() {
        return daysThatAre(Verdict.SPARE);
    }

    /** Why the other days cannot be redone, if so. */
    Optional<String> objection(Function<List<TimeRange>, String> named) {
        List<TimeRange> lossy = daysThatAre(Verdict.LOSSY);
        Map<Boolean, List<TimeRange>> byStored = (lossy.isEmpty() ? daysThatAre(Verdict.UNKNOWN) : lossy)
                .stream().collect(Collectors.partitioningBy(day -> requireNonNull(days.get(day)).held != 0));
        List<TimeRange> stored = requireNonNull(byStored.get(true));
        List<TimeRange> empty = requireNonNull(byStored.get(false));
        String doubt =
                lossy.isEmpty() ? " The version of the input that the last run read would tell, but it is gone." : "";
        if (!stored.isEmpty()) {
            return Optional.of("its rows of " + named.apply(stored)
                    + " are out of date, and a redo could lose values that they took from ticks which have expired."
                    + doubt + " Delete those rows and run it again");
        }
        return empty.isEmpty()
                ? Optional.empty()
                : Optional.of("the query gave no rows for " + named.apply(empty)
                        + ", and may now give some only because ticks have expired." + doubt
                        + " Start its range after that, or append the query's rows of that time yourself");
    }

    private List<TimeRange> daysThatAre(Verdict verdict) {
        return days.entrySet().stream()
                .filter(day -> verdictOn(day.getKey(), day.getValue()) == verdict)
                .map(Map.Entry::getKey)
                .toList();
    }

    private Verdict verdictOn(TimeRange day, Hashes rows) {
        QueryMemory.Day recorded = memory.day(day);
        long before = uncorrected.hashOf(day);
        if (!atRisk.overlaps(day)) {
            return Verdict.REDO;
        } else if (unreadable.overlaps(day)) {
            return looksPastExpiry(day) ? Verdict.UNKNOWN : Verdict.REDO;
        } else if (before == rows.held
                || before == rows.held + recorded.skipped()
                || before == recorded.stored() + recorded.skipped()) {
            return Verdict.REDO;
        }
        boolean isAsLeft = recorded.stored() == rows.held || recorded.stored() == rows.held + rows.beyond;
        if (before == rows.fresh && isAsLeft && !changed.overlaps(day)) {
            return Verdict.SPARE;
        }
        return looksPastExpiry(day) ? Verdict.LOSSY : Verdict.REDO;
    }

    /** A range that starts later than it did hides ticks as an expiry does, and after one they may not come back. */
    private boolean isAtRisk(TimeRange day) {
        return query.accumulatingStep().isEmpty()
                && memory.writerOf(day)
                        .filter(inputs::haveExpiredSince)
                        .filter(run -> run.range().start() < query.range().start() || looksPastExpiry(day))
                        .isPresent();
    }

    private boolean looksPastExpiry(TimeRange day) {
        return Dependencies.reach(
                query.plan(), day, input -> TimeSet.of(new TimeRange(Long.MIN_VALUE, inputs.lostBefore(input))));
    }

    private void recompute(QueryMemory.Run run, TimeSet part, BiConsumer<TickSource, BatchSink> converter) {
        try {
            List<FileSet> then = IntStream.range(0, query.inputs().size())
                    .mapToObj(number -> asRead(number, run))
                    .toList();
            converter.accept(query.at(part, step -> asRun(step, run, then)), uncorrected);
            Function<FileSet, TimeSet> corrections = query.byInput(IntStream.range(0, then.size())
                    .mapToObj(number ->
                            daysWithOtherTicks(then.get(number), query.inputs().get(number)))
                    .toList());
            Stream<TimeRange> stale = days.keySet().stream()
                    .filter(part::overlaps)
                    .filter(day -> !asksTheSame(run, day) || reach(corrections, day));
            changed = changed.union(TimeSet.of(stale));
        } catch (NotFoundException gone) {
            unreadable = unreadable.union(part);
        }
    }

    /** The files that a run found in an input. */
    private FileSet asRead(int number, QueryMemory.Run run) {
        FileSet now = query.inputs().get(number);
        if (run.inputs().size() == query.inputs().size()) {
            QueryMemory.Input seen = run.inputs().get(number);
            FileSet then = SpanHashes.of(now).sum() == seen.files() ? now : SourceOpener.at(now, seen.version());
            if (SpanHashes.of(then).sum() == seen.files()) {
                return then.forOneRead();
            }
        }
        throw new NotFoundException(now.folder().location() + " is not the table that was read");
    }

    /** A step as a run had it: over the files and within the range of that time. */
    private Plan asRun(Plan step, QueryMemory.Run run, List<FileSet> then) {
        TimeRange untilEnd = upToEndOf(run.range());
        if (step instanceof MakeBars bars) {
            return new MakeBars(
                    bars.input(), bars.spec(), bars.columns(), bars.cut().intersect(untilEnd), bars.type());
        } else if (step instanceof TableScan scan && query.inputs().contains(scan.files())) {
            int number = query.inputs().indexOf(scan.files());
            TimeRange left = new TimeRange(inputs.lostBefore(scan.files()), untilEnd.end());
            return scan.over(then.get(number))
                    .startingIn(left.intersect(run.inputs().get(number).range()));
        }
        return step;
    }

    /** A step that looks rows up may seem to read a moment of the next day, which a new day must not count for. */
    private boolean reach(Function<FileSet, TimeSet> corrections, TimeRange day) {
        TimeRange covered = memory.coveredBy(day);
        TimeSet usable = TimeSet.of(upToEndOf(covered));
        return Dependencies.reach(query.plan(), day, covered, corrections.andThen(usable::intersect));
    }

    /** The times of the ticks that the rows of a range can use. */
    private TimeRange upToEndOf(TimeRange rows) {
        return query.plan().type().lookAhead() == LookAhead.NONE ? rows.withoutStart() : TimeRange.ALL;
    }

    /** Whether a run asked for the same rows of a day as this one. A range cuts its bars. */
    private boolean asksTheSame(QueryMemory.Run run, TimeRange day) {
        TimeRange covered = memory.coveredBy(day);
        return run.definition() == query.identity().definition()
                && !query.readsBatches()
                && (!query.plan().type().isBars()
                        || covered.intersect(run.range())
                                .intersect(query.range())
                                .equals(covered));
    }

    /** Without its history, a correction may change no row: a change of price is null before and after it, say. */
    private TimeSet daysWithOtherTicks(FileSet then, FileSet now) {
        TimeSet rewritten = TimeSet.of(SpanHashes.of(now).differences(SpanHashes.of(then)))
                .intersect(TimeSet.of(new TimeRange(inputs.lostBefore(now), Long.MAX_VALUE)));
        SpanHashes before =
                DayHashes.read(then, rewritten, query.symbolsOf(now), false).byDay();
        SpanHashes after =
                DayHashes.read(now, rewritten, query.symbolsOf(now), false).byDay();
        return InputRows.timesOf(after.differences(before), now);
    }
}

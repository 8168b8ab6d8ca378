package io.ticklake.importer.internal.convert;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.mapping.TimeZoning;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.value.LocalTimes;
import io.ticklake.importer.internal.value.Occurrence;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.LongVector;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column's wall-clock times into instants. A time that a clock change skips is a bad row.
 *
 * <p>In a repeated hour, rows are in its first occurrence until their time steps back, and in its second from there on. That
 * is sure only in a file that is otherwise in time order, and where each run of rows in that hour has just one such step,
 * which some symbol takes with it. Anything else is refused.
 */
final class ClockChanges {
    /** A feed's times may be this much out of order for other reasons. */
    private static final int JITTER_SECONDS = 60;

    private final TimeZoning zoning;
    private final int field;
    private final Session session;
    private final long unitsPerSecond;
    private final LocalTimes localTimes;
    private final boolean utc;

    /** Where the first time in a repeated hour is. */
    private @Nullable String firstRepeated;

    /** Whether a time has stepped back other than at the end of a repeated hour's first occurrence. */
    private boolean disordered;

    private @Nullable Run run;

    /** Rows in one repeated hour that follow each other. */
    private static final class Run {
        final ZoneOffsetTransition change;
        final String start;
        final BitSet symbolsBeforeStep = new BitSet();
        long latest = Long.MIN_VALUE;
        boolean stepped;
        boolean steppedWithinSymbol;

        Run(ZoneOffsetTransition change, String start) {
            this.change = change;
            this.start = start;
        }
    }

    /** For a column of this type. */
    ClockChanges(TimeMapping mapping, ColumnType type, Session session) {
        this.zoning = mapping.zoning();
        this.field = mapping.field();
        this.session = session;
        this.unitsPerSecond = Times.NANOS_PER_SECOND / Times.nanosPerUnit(type);
        ZoneRules rules = zoning.rules();
        this.localTimes = new LocalTimes(rules);
        this.utc = rules.equals(ZoneOffset.UTC.getRules());
    }

    /** For the ticks' own times. */
    void toInstants(LongVector times, BitSet local, PreviousTimes previousTimes, RowFaults faults) {
        requireZone(local, faults);
        if (utc) {
            return;
        }
        long[] values = times.values();
        long[] previous = previousTimes.byRow();
        long jitter = JITTER_SECONDS * unitsPerSecond;
        for (int row = local.nextSetBit(0); row >= 0; row = local.nextSetBit(row + 1)) {
            if (faults.has(row)) {
                continue;
            }
            ZoneOffsetTransition change = localTimes.changeAt(secondOf(values[row]));
            if (run != null && !run.change.equals(change)) {
                endRun();
            }
            if (change == null) {
                disordered |= previous[row] > values[row] + jitter;
                shift(times, row, localTimes.offsetSeconds(), faults);
            } else if (change.isGap()) {
                faults.add(row, field, LocalTimes.skipped(requireNonNull(zoning.zone())));
            } else {
                Occurrence given = zoning.repeatedHour();
                shift(
                        times,
                        row,
                        offsetOf(
                                change,
                                given != null ? given : occurrenceOf(change, times, row, previousTimes, faults)),
                        faults);
            }
        }
    }

    /** For other times of a tick, such as that of its receipt: a repeated one is the occurrence nearer to the tick. */
    void toInstantsNear(LongVector tickTimes, LongVector times, BitSet local, RowFaults faults) {
        requireZone(local, faults);
        for (int row = local.nextSetBit(0); row >= 0; row = local.nextSetBit(row + 1)) {
            long second = secondOf(times.values()[row]);
            ZoneOffsetTransition change = localTimes.changeAt(second);
            if (change == null) {
                shift(times, row, localTimes.offsetSeconds(), faults);
            } else if (change.isGap()) {
                faults.add(row, field, LocalTimes.skipped(requireNonNull(zoning.zone())));
            } else {
                long tick = Times.toInstant(tickTimes.values()[row], tickTimes.type())
                        .getEpochSecond();
                int first = offsetOf(change, Occurrence.FIRST);
                int later = offsetOf(change, Occurrence.SECOND);
                shift(
                        times,
                        row,
                        Math.abs(second - first - tick) <= Math.abs(second - later - tick) ? first : later,
                        faults);
            }
        }
    }

    void finish() {
        endRun();
        if (firstRepeated != null && disordered) {
            throw unclear(firstRepeated);
        }
    }

    private Occurrence occurrenceOf(
            ZoneOffsetTransition change, LongVector times, int row, PreviousTimes previousTimes, RowFaults faults) {
        Run current = run != null ? run : new Run(change, faults.timeAt(row));
        run = current;
        firstRepeated = requireNonNullElse(firstRepeated, current.start);
        long time = times.values()[row];
        long jitter = JITTER_SECONDS * unitsPerSecond;
        if (current.latest > time + jitter) {
            disordered |= current.stepped;
            current.stepped = true;
            current.latest = time;
        }
        current.latest = Math.max(current.latest, time);
        int symbol = previousTimes.symbolOf(row);
        boolean symbolStepsBack = previousTimes.byRow()[row] > time + jitter;
        if (current.stepped && current.symbolsBeforeStep.get(symbol)) {
            current.steppedWithinSymbol |= symbolStepsBack;
        } else {
            disordered |= symbolStepsBack;
            current.symbolsBeforeStep.set(symbol, !current.stepped);
        }
        return current.stepped ? Occurrence.SECOND : Occurrence.FIRST;
    }

    private void endRun() {
        if (run != null && !run.steppedWithinSymbol) {
            throw unclear(run.start);
        }
        run = null;
    }

    private InvalidInputException unclear(String place) {
        return new InvalidInputException(place + " occurs twice in " + zoning.zone()
                + ", and the order of the rows does not show which is meant; give "
                + Setting.REPEATED_HOUR.with(Occurrence.FIRST) + " or " + Setting.REPEATED_HOUR.with(Occurrence.SECOND)
                + " if it is the same for all");
    }

    private void requireZone(BitSet local, RowFaults faults) {
        if (zoning.zone() == null) {
            boolean utcSession = session.zone().normalized().equals(ZoneOffset.UTC);
            throw new InvalidInputException(faults.valueAt(local.nextSetBit(0), field)
                    + " has no zone, and may not be in UTC; give the one that it is in, such as "
                    + (utcSession ? "" : Setting.ZONE.with(session.zone()) + " or ") + "--zone UTC");
        }
    }

    private long secondOf(long time) {
        // Constant divisors become multiplications.
        return unitsPerSecond == Times.NANOS_PER_SECOND
                ? Math.floorDiv(time, Times.NANOS_PER_SECOND)
                : Math.floorDiv(time, 1_000_000L);
    }

    private void shift(LongVector times, int row, int offsetSeconds, RowFaults faults) {
        long limit = unitsPerSecond == Times.NANOS_PER_SECOND ? Long.MAX_VALUE : Long.MAX_VALUE / 1000;
        long local = times.values()[row];
        long offset = offsetSeconds * unitsPerSecond;
        if (offset < 0 ? local > limit + offset : local < offset - limit) {
            faults.add(row, field, LocalTimes.outOfRange());
        }
        times.values()[row] = local - offset;
    }

    private static int offsetOf(ZoneOffsetTransition change, Occurrence occurrence) {
        return (occurrence == Occurrence.FIRST ? change.getOffsetBefore() : change.getOffsetAfter()).getTotalSeconds();
    }
}

package io.ticklake.importer.internal.convert;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.Session;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.BarMapping;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.value.BarLength;
import io.ticklake.importer.internal.value.LocalTimes;
import io.ticklake.importer.internal.value.Stamp;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.LongVector;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneRules;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives each bar its start and its end, at which it replays. An end may be late, but never early. So a bar keeps its full
 * length unless the user says where it is cut: a session's roll only names the date, and trading may go on through it.
 */
final class BarEnds {
    private static final long HOUR_NANOS = 3600 * Times.NANOS_PER_SECOND;

    private final BarMapping bars;
    private final int timeField;
    private final ZoneId zone;
    private final Session session;

    BarEnds(BarMapping bars, TimeMapping time, Session session) {
        this.bars = bars;
        this.timeField = time.field();
        this.zone = requireNonNullElse(time.zoning().zone(), session.zone());
        this.session = session;
    }

    /** Bars that lie closer together than their length show that it is wrong. */
    void requireNoOverlap(LongVector times, PreviousTimes previousTimes, RowFaults faults) {
        // Days and months differ in length.
        long least = (bars.length().isCalendar()
                        ? bars.length().nanos() / 2
                        : bars.length().nanos())
                / Times.nanosPerUnit(times.type());
        long[] previous = previousTimes.byRow();
        for (int row = 0; bars.assumed() && row < times.size(); row++) {
            long step = Math.abs(times.values()[row] - previous[row]);
            if (previous[row] != PreviousTimes.NONE && step != 0 && step < least) {
                throw new InvalidInputException(faults.timeAt(row) + " is less than " + bars.length()
                        + " from the bar before; give " + Setting.BARS.with(bars.length())
                        + " if that one was cut short, or else the length of this file's bars");
            }
        }
    }

    /** Fills {@code ends}, and turns each stamp into its bar's start. */
    void fill(LongVector stamps, LongVector ends, PreviousTimes previousTimes, RowFaults faults) {
        long stampUnit = Times.nanosPerUnit(stamps.type());
        long endUnit = Times.nanosPerUnit(ends.type());
        ends.clear();
        for (int row = 0; row < stamps.size(); row++) {
            long start = 0;
            long end = 0;
            try {
                if (!faults.has(row)) {
                    long stamp = stamps.values()[row] * stampUnit;
                    start = move(stamp, bars.stamped() == Stamp.START ? 0 : -1);
                    end = move(stamp, bars.stamped() == Stamp.START ? 1 : 0);
                }
            } catch (ArithmeticException | InvalidInputException e) {
                faults.add(row, timeField, LocalTimes.outOfRange());
            }
            stamps.values()[row] = start / stampUnit;
            ends.add(-Math.floorDiv(-end, endUnit));
        }
        if (bars.stamped() == Stamp.START && !bars.bySession() && bars.length().nanos() > HOUR_NANOS) {
            lengthenOverClockChanges(stamps, ends, previousTimes, faults);
        }
        if (!bars.cuts().times().isEmpty()) {
            cutShort(stamps, ends, faults);
        }
    }

    /** Keeps the time that the file gives, and moves the other one to the nearest cut within the bar. */
    private void cutShort(LongVector starts, LongVector ends, RowFaults faults) {
        long startUnit = Times.nanosPerUnit(starts.type());
        long endUnit = Times.nanosPerUnit(ends.type());
        // No cut lies after searchedFrom and before nextCut.
        long searchedFrom = 0;
        long nextCut = 0;
        for (int row = 0; row < starts.size(); row++) {
            if (faults.has(row)) {
                continue;
            }
            long start = starts.values()[row] * startUnit;
            long end = ends.values()[row] * endUnit;
            if (start < searchedFrom || start >= nextCut) {
                searchedFrom = start;
                nextCut = bars.cuts().firstAfter(start);
            }
            if (bars.stamped() == Stamp.START && nextCut < end) {
                ends.values()[row] = nextCut / endUnit;
            }
            for (long cut = nextCut;
                    bars.stamped() == Stamp.END && cut < end;
                    cut = bars.cuts().firstAfter(cut)) {
                starts.values()[row] = cut / startUnit;
            }
        }
    }

    /**
     * When clocks go back, a bar of hours may last an hour more. Where the symbol's next bar starts shows whether it does.
     * If that bar is not at hand, one in which the zone's clocks go back is taken to.
     */
    private void lengthenOverClockChanges(
            LongVector starts, LongVector ends, PreviousTimes previousTimes, RowFaults faults) {
        long startUnit = Times.nanosPerUnit(starts.type());
        long endUnit = Times.nanosPerUnit(ends.type());
        BitSet endIsShown = new BitSet();
        Map<Integer, Integer> lastRows = new HashMap<>();
        for (int row = 0; row < starts.size(); row++) {
            Integer before = faults.has(row) ? null : lastRows.put(previousTimes.symbolOf(row), row);
            if (before != null) {
                int earlier = starts.values()[before] < starts.values()[row] ? before : row;
                long next = starts.values()[earlier == row ? before : row] * startUnit;
                long gap = next - ends.values()[earlier] * endUnit;
                if (gap == 0 || gap == HOUR_NANOS) {
                    ends.values()[earlier] = next / endUnit;
                    endIsShown.set(earlier);
                }
            }
        }
        // A day on the calendar has its extra hour already.
        for (int row = 0; row < starts.size() && !bars.length().isCalendar(); row++) {
            if (!endIsShown.get(row) && !faults.has(row)) {
                ends.values()[row] +=
                        nanosRepeated(starts.values()[row] * startUnit, ends.values()[row] * endUnit) / endUnit;
            }
        }
    }

    /** By how much the clocks go back after {@code start} and up to {@code end}: the file's, or else the session's. */
    private long nanosRepeated(long start, long end) {
        ZoneRules rules = (zone.getRules().isFixedOffset() ? session.zone() : zone).getRules();
        int seconds = rules.getOffset(Instant.EPOCH.plusNanos(start)).getTotalSeconds()
                - rules.getOffset(Instant.EPOCH.plusNanos(end)).getTotalSeconds();
        return Math.max(0, seconds) * Times.NANOS_PER_SECOND;
    }

    /** The boundary that lies some bars from a stamp. A date that ends a bar is its last day, and so part of it. */
    private long move(long stamp, int count) {
        BarLength length = bars.length();
        if (!length.isCalendar()) {
            return Math.addExact(stamp, count * length.nanos());
        }
        ZonedDateTime time = Instant.EPOCH.plusNanos(stamp).atZone(zone);
        long units = (long) count * length.count();
        if (!bars.bySession()) {
            return Times.toNanos(time.plus(units, length.unit()).toInstant());
        }
        LocalDate date = time.toLocalDate();
        if (bars.stamped() == Stamp.END) {
            boolean endsMonth = length.unit() == ChronoUnit.MONTHS && BarLength.isNearMonthsEnd(date);
            date = endsMonth ? date.plusMonths(1).withDayOfMonth(1) : date.plusDays(1);
        }
        return Times.toNanos(session.start(date.plus(units, length.unit())));
    }
}

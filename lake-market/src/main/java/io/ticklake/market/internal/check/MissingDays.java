package io.ticklake.market.internal.check;

import io.ticklake.engine.internal.calendar.Timetable.Stretch;
import io.ticklake.engine.internal.series.DenseIds;
import io.ticklake.market.Checks;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Fails each trading date after a series' first on which it has no row. A series that has been away for more than {@link
 * Checks#LOOK_BACK} while others went on, and never returns, has ended. A date without any row always fails.
 */
final class MissingDays extends Rule {
    private static final int PRESENCE_BYTES = 96;

    private final TradingDates trading;

    /** Numbers the dates that have rows, so that a series takes one bit for each. */
    private final DenseIds dayIds = new DenseIds();

    private final NavigableSet<LocalDate> datesWithRows = new TreeSet<>();
    private final PerSeries<Presence> presences = new PerSeries<>(series -> new Presence());

    /** The dates on which one series has rows. */
    private final class Presence {
        private final BitSet days = new BitSet();
        private int firstDay = Integer.MAX_VALUE;
        private int lastDay = Integer.MIN_VALUE;

        /** The open stretch that was noted last. */
        private long notedFrom;

        private long notedUntil;

        /** A bar is present on every date that it covers. */
        void add(long start, long end) {
            for (long time = start; time < end && (time < notedFrom || end > notedUntil); ) {
                Stretch stretch = rows.timetable.at(time);
                if (stretch.open()) {
                    note(stretch);
                }
                time = stretch.end();
            }
        }

        private void note(Stretch stretch) {
            int day = stretch.epochDay();
            days.set(dayIds.idOf(day));
            datesWithRows.add(LocalDate.ofEpochDay(day));
            firstDay = Math.min(firstDay, day);
            lastDay = Math.max(lastDay, day);
            notedFrom = stretch.start();
            notedUntil = stretch.end();
        }

        boolean isExpectedOn(int day, long lastDayOfAll) {
            return firstDay <= day && (day <= lastDay || lastDayOfAll - lastDay <= Checks.LOOK_BACK.toDays());
        }
    }

    MissingDays(CheckedRows rows, TradingDates trading) {
        super(rows);
        this.trading = trading;
    }

    @Override
    String describe() {
        return "no row on " + trading.describe();
    }

    @Override
    void check() {
        int size = rows.batch().size();
        for (int row = 0; row < size; row++) {
            presences.of(rows.seriesOf(row)).add(rows.time(row), rows.end(row));
        }
    }

    @Override
    boolean recalls() {
        return true;
    }

    @Override
    void recall() {
        check();
    }

    @Override
    void finish(Runnable charge) {
        long lastDayOfAll = datesWithRows.isEmpty() ? 0 : datesWithRows.last().toEpochDay();
        for (LocalDate date : trading.expectedWith(datesWithRows)) {
            int day = (int) date.toEpochDay();
            List<Integer> absent = absentOn(day, lastDayOfAll);
            absent.forEach(series -> failures.addDay(series, day));
            if (absent.isEmpty() && !datesWithRows.contains(date)) {
                failures.addDay(FailureCounts.NO_SERIES, day);
            }
            charge.run();
        }
    }

    @Override
    long bytesPerSeries() {
        // A BitSet doubles as it grows.
        return PRESENCE_BYTES + 2L * dayIds.size() / Byte.SIZE;
    }

    private List<Integer> absentOn(int day, long lastDayOfAll) {
        int dayId = dayIds.idOf(day);
        List<Integer> absent = new ArrayList<>();
        for (int series = 0; series < presences.all().size(); series++) {
            Presence presence = presences.of(series);
            if (presence.isExpectedOn(day, lastDayOfAll) && !presence.days.get(dayId)) {
                absent.add(series);
            }
        }
        return absent;
    }
}

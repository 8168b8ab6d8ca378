package io.ticklake.importer.internal.convert;

import static java.util.Objects.requireNonNull;

import io.ticklake.Session;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.TimeRules;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.value.DateMeaning;
import io.ticklake.internal.batch.LongVector;
import java.time.LocalTime;

/**
 * Finds the calendar day of times whose date stands apart. In a market that trades over midnight, that date is often the
 * session's or the first row's, which shows as a long step back from the evening. All times here are on the wall clock.
 */
final class Overnight {
    private static final int EVENING_HOUR = 17;

    /** A Friday night's session has ended by this hour of Saturday. */
    private static final int MORNING_HOUR = 6;

    private final TimeRules rules;
    private final Session session;
    private final long minute;
    private final long hour;
    private final long day;

    /** The time of day from which a session belongs to the next date; a whole day if it never does. */
    private final long roll;

    // For DateMeaning.START: the date that the last row was given, and the time that it then had.
    private long lastDate = Long.MIN_VALUE;
    private long lastTime;

    Overnight(TimeRules rules, Session session, long unitsPerSecond) {
        this.rules = rules;
        this.session = session;
        this.minute = 60 * unitsPerSecond;
        this.hour = 60 * minute;
        this.day = 24 * hour;
        this.roll =
                session.roll().isBefore(LocalTime.NOON) ? day : session.roll().toSecondOfDay() * unitsPerSecond;
        if (isTrading() && roll == day) {
            throw new InvalidInputException(Setting.DATE_IS.with(requireNonNull(rules.dateIs()))
                    + " needs a table whose session begins on the evening before, and this one's is " + session
                    + "; give a new table one, such as --session " + session.zone() + "@18:00");
        }
    }

    void moveToCalendarDates(LongVector times, RowFaults faults) {
        if (rules.dateIs() == DateMeaning.CALENDAR || (rules.dateIs() == null && !rules.dateMayBeTrading())) {
            return;
        }
        long[] values = times.values();
        for (int row = 0; row < times.size(); row++) {
            if (faults.has(row)) {
                continue;
            }
            long date = Math.floorDiv(values[row], day);
            long clock = values[row] - date * day;
            if (rules.dateIs() == DateMeaning.START) {
                values[row] = afterLast(date, values[row], row, faults);
            } else if (isTrading()) {
                values[row] -= daysBeforeTradingDate(date, clock) * day;
            } else if (clock >= roll) {
                throw refusal(faults.timeAt(row) + " is after the session's roll, and its date may be the session's");
            }
        }
    }

    void requireNoStepOverMidnight(LongVector times, PreviousTimes previousTimes, RowFaults faults) {
        long[] values = times.values();
        long[] previous = previousTimes.byRow();
        for (int row = 0; rules.dateIs() != DateMeaning.CALENDAR && row < times.size(); row++) {
            if (previous[row] <= values[row] || previous[row] - values[row] <= 8 * hour) {
                continue;
            }
            long back = previous[row] - values[row];
            long clockBefore = Math.floorMod(previous[row], day);
            if (rules.dateIs() == null && clockBefore / hour == 12 && back < 12 * hour && back > 10 * hour) {
                throw new InvalidInputException(
                        faults.timeAt(row) + " follows a time just after noon, so the clock may have "
                                + "12 hours; save the file with 24, or with AM and PM. If it has 24, give "
                                + Setting.DATE_IS.with(DateMeaning.CALENDAR));
            } else if (rules.dateIs() == null
                    && back <= clockBefore
                    && (back > 12 * hour || clockBefore >= EVENING_HOUR * hour)) {
                throw refusal(faults.timeAt(row) + " steps back from the evening on the same date, so the file may run "
                        + "over midnight");
            } else if (isTrading()
                    && clockBefore < roll
                    && clockBefore > roll - hour
                    && Math.floorMod(values[row], day) >= roll) {
                throw new InvalidInputException(faults.timeAt(row) + " follows a tick from just before the roll of "
                        + session + ", which would land a day later; give a new table a --session that rolls earlier");
            }
        }
    }

    private boolean isTrading() {
        return rules.dateIs() == DateMeaning.TRADING || rules.dateIs() == DateMeaning.TRADING_WEEKDAY;
    }

    private long daysBeforeTradingDate(long date, long clock) {
        boolean monday = Math.floorMod(date, 7) == 4;
        int weekend = monday && rules.dateIs() == DateMeaning.TRADING_WEEKDAY ? 2 : 0;
        return clock >= roll ? 1 + weekend : clock < MORNING_HOUR * hour ? weekend : 0;
    }

    /** The time on its own date or on the next, whichever first keeps the rows in order, give or take a minute. */
    private long afterLast(long date, long time, int row, RowFaults faults) {
        long moved = date != lastDate || time >= lastTime - minute ? time : time + day;
        if (moved != time && (moved < lastTime - minute || moved - lastTime > 18 * hour)) {
            throw new InvalidInputException(faults.timeAt(row) + " is out of time order, which "
                    + Setting.DATE_IS.with(DateMeaning.START) + " needs; sort the file, or give "
                    + Setting.DATE_IS.with(DateMeaning.TRADING) + " and the session's own date");
        }
        lastDate = date;
        lastTime = moved;
        return moved;
    }

    private InvalidInputException refusal(String cause) {
        return new InvalidInputException(cause + "; give " + Setting.DATE_IS.with(DateMeaning.START)
                + " if the date is that of the first row, " + Setting.DATE_IS.with(DateMeaning.TRADING)
                + " if it is the session's (" + Setting.DATE_IS.with(DateMeaning.TRADING_WEEKDAY)
                + " where Monday's begins on Friday), or " + Setting.DATE_IS.with(DateMeaning.CALENDAR)
                + " if it is each row's own");
    }
}

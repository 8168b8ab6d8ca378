package io.ticklake.importer.internal.value;

/** What a date that stands apart from its time of day is. It matters in a market that trades over midnight. */
public enum DateMeaning {
    /** The day on which that time of day fell. */
    CALENDAR,
    /** The day on which the rows begin. Once their time steps back, they are on the next day. */
    START,
    /** The session's date. From the session's roll on, a time is on the day before. */
    TRADING,
    /** As {@link #TRADING}, but Monday's session begins on Friday evening, and may run into Saturday. */
    TRADING_WEEKDAY
}

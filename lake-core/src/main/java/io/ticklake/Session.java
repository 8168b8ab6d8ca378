package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/**
 * A trading day: a zone, and the local time at which one day rolls into the next.
 *
 * <p>A roll at or after noon names the day on which the session ends (17:00 on Sunday opens Monday); an earlier one
 * names the day on which it starts. A roll time that a clock change repeats counts at its first occurrence, and one
 * that is skipped moves later by the length of the gap, so sessions tile time without holes or overlaps.
 */
public record Session(ZoneId zone, LocalTime roll) implements Serializable {
    /** Days from midnight in UTC. */
    public static final Session UTC = of("UTC");

    /** Refuses a roll that is not on a whole minute. */
    public Session {
        if (roll.getSecond() != 0 || roll.getNano() != 0) {
            throw new InvalidInputException("A session rolls on a whole minute, not at " + roll);
        }
    }

    /**
     * Reads {@code ZONE} or {@code ZONE@HH:MM}, such as {@code America/Chicago@17:00}. The default roll is midnight.
     *
     * @throws InvalidInputException if the text is neither
     */
    public static Session of(String text) {
        int at = text.indexOf('@');
        try {
            return at < 0
                    ? new Session(ZoneId.of(text.strip()), LocalTime.MIDNIGHT)
                    : new Session(
                            ZoneId.of(text.substring(0, at).strip()),
                            LocalTime.parse(text.substring(at + 1).strip()));
        } catch (DateTimeException e) {
            throw new InvalidInputException(
                    "'" + text + "' is not a session; write ZONE or ZONE@HH:MM, such as America/Chicago@17:00", e);
        }
    }

    /** The first instant of a trading date. The session ends where the next date's starts. */
    public Instant start(LocalDate date) {
        LocalDate opensOn = roll.isBefore(LocalTime.NOON) ? date : date.minusDays(1);
        return ZonedDateTime.of(opensOn, roll, zone).toInstant();
    }

    /** The trading date that an instant belongs to. */
    public LocalDate dateOf(Instant time) {
        LocalDate date = LocalDate.ofInstant(time, zone);
        while (time.isBefore(start(date))) {
            date = date.minusDays(1);
        }
        while (!time.isBefore(start(date.plusDays(1)))) {
            date = date.plusDays(1);
        }
        return date;
    }

    /** The form that {@link #of(String)} reads. */
    @Override
    public String toString() {
        return roll.equals(LocalTime.MIDNIGHT) ? zone.getId() : zone.getId() + "@" + roll;
    }
}

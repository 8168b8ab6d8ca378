package io.ticklake.generator.internal;

import static java.time.DayOfWeek.MONDAY;
import static java.time.DayOfWeek.SATURDAY;
import static java.time.DayOfWeek.SUNDAY;
import static java.time.DayOfWeek.THURSDAY;
import static java.time.temporal.TemporalAdjusters.dayOfWeekInMonth;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** The days on which the NYSE opens, from 2025 on, by its standing holiday rules. */
public final class TradingCalendar {
    private static final LocalDate DAY_OF_MOURNING = LocalDate.of(2025, 1, 9);

    private TradingCalendar() {}

    public static List<LocalDate> sessions(LocalDate first, int count) {
        return Stream.iterate(first, day -> day.plusDays(1))
                .filter(day -> day.getDayOfWeek() != SATURDAY && day.getDayOfWeek() != SUNDAY)
                .filter(day -> !holidays(day.getYear()).contains(day))
                .limit(count)
                .toList();
    }

    private static List<LocalDate> holidays(int year) {
        return List.of(
                DAY_OF_MOURNING,
                observed(year, 1, 1),
                weekday(year, 1, 3, MONDAY),
                weekday(year, 2, 3, MONDAY),
                easter(year).minusDays(2),
                weekday(year, 5, -1, MONDAY),
                observed(year, 6, 19),
                observed(year, 7, 4),
                weekday(year, 9, 1, MONDAY),
                weekday(year, 11, 4, THURSDAY),
                observed(year, 12, 25));
    }

    private static LocalDate observed(int year, int month, int day) {
        LocalDate date = LocalDate.of(year, month, day);
        return date.plusDays(date.getDayOfWeek() == SATURDAY ? -1 : date.getDayOfWeek() == SUNDAY ? 1 : 0);
    }

    private static LocalDate weekday(int year, int month, int ordinal, DayOfWeek day) {
        return LocalDate.of(year, month, 1).with(dayOfWeekInMonth(ordinal, day));
    }

    /** The Sunday after the paschal full moon, for the years 1900 to 2199. */
    private static LocalDate easter(int year) {
        int moon = (19 * (year % 19) + 24) % 30;
        LocalDate fullMoon = LocalDate.of(year, 3, 21).plusDays(moon >= 28 ? moon - 1 : moon);
        return fullMoon.plusDays(7 - fullMoon.getDayOfWeek().getValue() % 7);
    }
}

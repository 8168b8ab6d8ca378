package io.ticklake.importer.internal.value;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.EnumNames;
import io.ticklake.internal.batch.Values;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a file spells its times. */
public sealed interface TimeFormat {
    String CHOICES = "epoch-s, epoch-ms, epoch-us, epoch-ns, midnight-s, midnight-ms, midnight-us, midnight-ns, clock, "
            + "dotnet, kdb, spreadsheet, or a pattern such as 'dd/MM/yyyy HH:mm:ss'";

    /** Reads one of {@link #CHOICES}, {@code clock} with its number of digits, or a {@link DateOrder}. */
    static TimeFormat parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        for (Unit unit : Unit.values()) {
            if (name.equals("epoch-" + EnumNames.spell(unit))) {
                return new Epoch(unit);
            } else if (name.equals("midnight-" + EnumNames.spell(unit))) {
                return new SinceMidnight(unit);
            }
        }
        if (name.matches("clock-(4|[6-9]|1[0-5])")) {
            return new ClockDigits(Integer.parseInt(name.substring("clock-".length())));
        }
        return switch (name) {
            case "clock" -> new ClockDigits(ClockDigits.ANY_WIDTH);
            case "dotnet" -> OtherEpoch.DOTNET;
            case "kdb" -> OtherEpoch.KDB;
            case "spreadsheet" -> OtherEpoch.SPREADSHEET;
            case "day-first" -> new Spelled(DateOrder.DAY_FIRST);
            case "month-first" -> new Spelled(DateOrder.MONTH_FIRST);
            default -> Patterned.of(text);
        };
    }

    /** Whether each value has its own date, so that it takes none from elsewhere. */
    default boolean hasDate() {
        return this instanceof Epoch || this instanceof OtherEpoch;
    }

    /** A unit of time. */
    enum Unit {
        S(9),
        MS(6),
        US(3),
        NS(0);

        /** A count of this unit, times ten to this power, is nanoseconds. */
        public final int places;

        Unit(int places) {
            this.places = places;
        }
    }

    /**
     * A number of units since 1970 in UTC, perhaps with a fraction.
     *
     * @param unit null if each value's size tells it
     */
    record Epoch(@Nullable Unit unit) implements TimeFormat {
        /** The years 1990 to 2099. No count falls within them in two units, and no yyyyMMdd[HHmmss[SSS]] in any. */
        private static final double FIRST_PLAUSIBLE_SECOND = 631_152_000;

        private static final double END_PLAUSIBLE_SECOND = 4_102_444_800.0;
        private static final Unit[] UNITS = Unit.values();

        /** The unit in which a count is a plausible time, if there is one. */
        public static @Nullable Unit unitOf(double count) {
            for (Unit unit : UNITS) {
                double perSecond = (double) Values.powerOfTen(Unit.S.places - unit.places);
                if (count >= FIRST_PLAUSIBLE_SECOND * perSecond && count < END_PLAUSIBLE_SECOND * perSecond) {
                    return unit;
                }
            }
            return null;
        }

        @Override
        public String toString() {
            return unit == null ? "epoch" : "epoch-" + EnumNames.spell(unit);
        }
    }

    /** Counts from another day than 1 January 1970. They are times on the wall clock. */
    enum OtherEpoch implements TimeFormat {
        /** Steps of 100 ns since the year 1. */
        DOTNET,
        /** Nanoseconds since 2000. */
        KDB,
        /** Days since 30 December 1899, with a fraction that is good for milliseconds. */
        SPREADSHEET;

        @Override
        public String toString() {
            return EnumNames.spell(this);
        }
    }

    /** A number of units since midnight on the wall clock, perhaps with a fraction. */
    record SinceMidnight(Unit unit) implements TimeFormat {
        @Override
        public String toString() {
            return "midnight-" + EnumNames.spell(unit);
        }
    }

    /**
     * A time of day as HHmm, or as HHmmss and the fraction's digits.
     *
     * @param width how many digits it has with its leading zeros, which a file may lack
     */
    record ClockDigits(int width) implements TimeFormat {
        /** Every value has its leading zero, and as many digits of a fraction as it likes. */
        public static final int ANY_WIDTH = 0;

        @Override
        public String toString() {
            return width == ANY_WIDTH ? "clock" : "clock-" + width;
        }
    }

    /** Whatever {@link TimeText} reads, with the order of its dates if the format's name gave one. */
    record Spelled(@Nullable DateOrder order) implements TimeFormat {
        @Override
        public String toString() {
            return order == null ? "text" : EnumNames.spell(order);
        }
    }

    /** A {@link DateTimeFormatter} pattern for the date, the time of day or both. */
    record Patterned(String pattern, DateTimeFormatter formatter, boolean hasDate, boolean hasClock)
            implements TimeFormat {
        /** Two digits are a year from this one on, as in POSIX. */
        private static final int FIRST_SHORT_YEAR = 1969;

        /** Quoted text, or else a year of two digits. */
        private static final Pattern SHORT_YEAR = Pattern.compile("'[^']*'|(?<![yu])(yy|uu)(?![yu])");

        /** Optional sections nest, and java.time parses them by recursion. */
        private static final int MAX_PATTERN_CHARS = 200;

        public static Patterned of(String pattern) {
            if (pattern.length() > MAX_PATTERN_CHARS) {
                throw new InvalidInputException(
                        "A time format has at most " + MAX_PATTERN_CHARS + " characters, not " + pattern.length());
            }
            String letters = pattern.replaceAll("'[^']*'", "");
            boolean hasDate = hasAny(letters, "yuMLdD");
            boolean hasClock = hasAny(letters, "HhKkAN");
            try {
                requireWhole(letters, hasDate, hasClock);
                DateTimeFormatter formatter = builderOf(pattern)
                        .parseDefaulting(ChronoField.ERA, 1)
                        .toFormatter(Locale.ENGLISH)
                        .withResolverStyle(ResolverStyle.STRICT);
                return new Patterned(pattern, formatter, hasDate, hasClock);
            } catch (IllegalArgumentException | ClassCastException e) {
                // The second is how java.time meets a padded field directly before a number, as in pHmm.
                throw new InvalidInputException(
                        "'" + pattern + "' is not a time format (" + e.getMessage() + "); choose " + CHOICES, e);
            }
        }

        private static DateTimeFormatterBuilder builderOf(String pattern) {
            DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
            int from = 0;
            for (MatchResult found : SHORT_YEAR.matcher(pattern).results().toList()) {
                if (found.group(1) != null) {
                    builder.appendPattern(pattern.substring(from, found.start()))
                            .appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
                    from = found.end();
                }
            }
            return builder.appendPattern(pattern.substring(from));
        }

        /** Fields that make no whole date or time of day would be read and then left unused. */
        private static void requireWhole(String letters, boolean hasDate, boolean hasClock) {
            boolean hasDay =
                    hasAny(letters, "ML") ? hasAny(letters, "d") && !hasAny(letters, "D") : hasAny(letters, "D");
            if (hasAny(letters, "%")) {
                throw new IllegalArgumentException("write %Y-%m-%d %H:%M:%S as yyyy-MM-dd HH:mm:ss");
            } else if (hasAny(letters, "YwWFQqg") || (hasDate && !(hasDay && hasAny(letters, "yu")))) {
                throw new IllegalArgumentException("a date needs yyyy, MM and dd, in that letter case; minutes are mm");
            } else if (!hasClock && (!hasDate || hasAny(letters, "msSna"))) {
                throw new IllegalArgumentException(
                        "it needs a date (yyyy, MM, dd), a time from its hour on (HH), or both");
            } else if (hasAny(letters, "hK") && !hasAny(letters, "aB")) {
                throw new IllegalArgumentException("hh needs an a for AM or PM; the 24-hour clock is HH");
            }
        }

        private static boolean hasAny(String letters, String wanted) {
            return wanted.chars().anyMatch(letter -> letters.indexOf(letter) >= 0);
        }

        @Override
        public String toString() {
            return pattern;
        }
    }
}

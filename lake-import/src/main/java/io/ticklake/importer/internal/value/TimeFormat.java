package io.ticklake.importer.internal.value;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.value.TimeText.DateOrder;
import io.ticklake.internal.EnumNames;
import io.ticklake.internal.batch.Values;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a file spells its times. */
public sealed interface TimeFormat {
    String CHOICES = "epoch-s, epoch-ms, epoch-us, epoch-ns, midnight-s, midnight-ms, midnight-us, midnight-ns, clock, "
            + "day-first, month-first, or a pattern such as 'dd/MM/yyyy HH:mm:ss'";

    /** Reads one of {@link #CHOICES}. */
    static TimeFormat parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        for (Unit unit : Unit.values()) {
            if (name.equals("epoch-" + EnumNames.spell(unit)) || name.equals("midnight-" + EnumNames.spell(unit))) {
                return new Count(unit, name.startsWith("midnight"), false);
            }
        }
        return switch (name) {
            case "clock" -> new ClockDigits();
            case "day-first" -> new Spelled(DateOrder.DAY_FIRST);
            case "month-first" -> new Spelled(DateOrder.MONTH_FIRST);
            default -> Patterned.of(text);
        };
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
     * A number of units, perhaps with a fraction, since the epoch or since local midnight.
     *
     * @param guessed whether the unit was told from the size of the first value, so that the others must be as plausible
     */
    record Count(Unit unit, boolean sinceMidnight, boolean guessed) implements TimeFormat {
        /** The years 1990 to 2099. No count falls within them in two units, and no yyyyMMdd[HHmmss[SSS]] in any. */
        private static final double FIRST_PLAUSIBLE_NANOS = 631_152_000e9;

        private static final double END_PLAUSIBLE_NANOS = 4_102_444_800e9;

        public static @Nullable Count guess(double count) {
            for (Unit unit : Unit.values()) {
                if (isPlausible(count * (double) Values.powerOfTen(unit.places))) {
                    return new Count(unit, false, true);
                }
            }
            return null;
        }

        static boolean isPlausible(double epochNanos) {
            return epochNanos >= FIRST_PLAUSIBLE_NANOS && epochNanos < END_PLAUSIBLE_NANOS;
        }

        @Override
        public String toString() {
            return (sinceMidnight ? "midnight-" : "epoch-") + EnumNames.spell(unit);
        }
    }

    /** A time of day as HHmmss and the fraction's digits, with or without colons. */
    record ClockDigits() implements TimeFormat {
        @Override
        public String toString() {
            return "clock";
        }
    }

    /** Whatever {@link TimeText} reads. Without an order, a date that needs one is refused. */
    record Spelled(@Nullable DateOrder order) implements TimeFormat {
        @Override
        public String toString() {
            return order == null ? "text" : EnumNames.spell(order);
        }
    }

    /** A {@link DateTimeFormatter} pattern for the date, the time of day or both. */
    record Patterned(String pattern, DateTimeFormatter formatter, boolean hasDate, boolean hasClock)
            implements TimeFormat {
        /** Optional sections nest, and java.time parses them by recursion. */
        private static final int MAX_PATTERN_CHARS = 200;

        static Patterned of(String pattern) {
            if (pattern.length() > MAX_PATTERN_CHARS) {
                throw new InvalidInputException(
                        "A time format has at most " + MAX_PATTERN_CHARS + " characters, not " + pattern.length());
            }
            String letters = pattern.replaceAll("'[^']*'", "");
            boolean hasDate = hasAny(letters, "yuMLdD");
            boolean hasClock = hasAny(letters, "HhKkAN");
            try {
                requireWhole(letters, hasDate, hasClock);
                DateTimeFormatterBuilder builder =
                        new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
                DateTimeFormatter formatter = builder.parseDefaulting(ChronoField.ERA, 1)
                        .toFormatter(Locale.ENGLISH)
                        .withResolverStyle(ResolverStyle.STRICT);
                return new Patterned(pattern, formatter, hasDate, hasClock);
            } catch (IllegalArgumentException | ClassCastException e) {
                // The second is how java.time meets a padded field directly before a number, as in pHmm.
                throw new InvalidInputException(
                        "'" + pattern + "' is not a time format (" + e.getMessage() + "); choose " + CHOICES, e);
            }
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

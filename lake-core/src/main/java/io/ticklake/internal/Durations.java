package io.ticklake.internal;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Durations as the command line takes them, for messages and output. */
public final class Durations {
    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS);
    private static final String LETTERS = "dhms";

    private Durations() {}

    /** In the largest unit that divides it, as {@code 30d} or {@code 90m}; with a fraction of a second, in ISO 8601. */
    public static String spell(Duration span) {
        for (int i = 0; span.toNanosPart() == 0 && i < UNITS.size(); i++) {
            long unitSeconds = UNITS.get(i).getDuration().toSeconds();
            if (span.toSeconds() % unitSeconds == 0) {
                return span.toSeconds() / unitSeconds + LETTERS.substring(i, i + 1);
            }
        }
        return span.toString();
    }
}

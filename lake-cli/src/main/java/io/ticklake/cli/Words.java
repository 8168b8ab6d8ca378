package io.ticklake.cli;

import io.ticklake.Usage;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** Amounts as people read them, the same under every locale. */
final class Words {
    private static final int USD_DECIMALS = 10;

    private Words() {}

    static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    static String bytes(long value) {
        int power = (Long.toString(value).length() - 1) / 3;
        return power == 0
                ? value + " B"
                : String.format(Locale.ROOT, "%.1f %cB", value / Math.pow(1000, power), "kMGTPE".charAt(power - 1));
    }

    static String timeSince(long startNanos) {
        long millis = (System.nanoTime() - startNanos) / 1_000_000;
        return millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
    }

    static BigDecimal usd(Usage usage) {
        return BigDecimal.valueOf(usage.usd(Usage.Prices.STANDARD))
                .setScale(USD_DECIMALS, RoundingMode.HALF_EVEN)
                .stripTrailingZeros();
    }
}

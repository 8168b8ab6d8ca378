package io.ticklake.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.util.Statistics;

/** A mean with its standard deviation, which is 0 where there was only one sample. */
record Figure(double mean, double deviation) {
    static Figure exact(double value) {
        return new Figure(value, 0);
    }

    static Figure of(Statistics samples) {
        return new Figure(samples.getMean(), samples.getN() > 1 ? samples.getStandardDeviation() : 0);
    }

    /** To three significant digits, but with all of its whole part. */
    static String text(double value) {
        return Math.abs(value) >= 100
                ? String.format(Locale.ROOT, "%,.0f", value)
                : BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    Figure times(double factor) {
        return new Figure(mean * factor, deviation * factor);
    }

    Figure orSmaller(@Nullable Figure other) {
        return other != null && other.mean < mean ? other : this;
    }

    /** The ratio to an independent figure. */
    Figure over(Figure other) {
        double ratio = mean / other.mean;
        return new Figure(ratio, ratio * Math.hypot(deviation / mean, other.deviation / other.mean));
    }

    /** The mean, and the deviation to as many decimals. */
    @Override
    public String toString() {
        if (deviation == 0) {
            return text(mean);
        }
        String number = "%,." + Math.max(0, 2 - (int) Math.floor(Math.log10(mean))) + "f";
        return String.format(Locale.ROOT, number + " ± " + number, mean, deviation);
    }
}

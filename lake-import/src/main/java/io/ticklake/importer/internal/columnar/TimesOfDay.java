package io.ticklake.importer.internal.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.ColumnType;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;

/** Spells the counts since midnight of Parquet and Arrow as a text file would, since a table has no such type. */
final class TimesOfDay {
    private static final int SECONDS_PER_DAY = 86_400;

    private TimesOfDay() {}

    /** Gives {@code 09:30:00.000} for 3 digits. A count outside the day comes out as no time, and so as a bad row. */
    static Vector spell(Vector counts, int digits) {
        BytesVector text = (BytesVector) Vector.of(ColumnType.STRING);
        long perSecond = Values.powerOfTen(digits);
        byte[] time = ("00:00:00" + (digits > 0 ? "." + "0".repeat(digits) : "")).getBytes(UTF_8);
        for (int row = 0; row < counts.size(); row++) {
            long count = Values.stored(counts, row);
            long seconds = count / perSecond;
            if (counts.isNull(row)) {
                text.addNull();
            } else if (count < 0 || seconds >= SECONDS_PER_DAY) {
                text.add(("outside the day: " + count).getBytes(UTF_8));
            } else {
                putDigits(seconds / 3600, time, 0, 2);
                putDigits(seconds / 60 % 60, time, 3, 2);
                putDigits(seconds % 60, time, 6, 2);
                putDigits(count % perSecond, time, 9, digits);
                text.add(time);
            }
        }
        return text;
    }

    private static void putDigits(long value, byte[] target, int start, int count) {
        long rest = value;
        for (int at = start + count - 1; at >= start; at--, rest /= 10) {
            target[at] = (byte) ('0' + rest % 10);
        }
    }
}

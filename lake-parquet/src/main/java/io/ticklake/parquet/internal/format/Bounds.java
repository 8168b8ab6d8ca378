package io.ticklake.parquet.internal.format;

import io.ticklake.ColumnType;
import io.ticklake.internal.Key;
import io.ticklake.internal.WideDecimals;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Bounds between {@link Key keys} and the PLAIN bytes in which footers and page indexes hold them. */
public final class Bounds {
    /** Longer text is cut, so that the footer stays small whatever the values. */
    private static final int MAX_TEXT_BYTES = 64;

    private Bounds() {}

    /** Bytes that are at or below the key, or at or above it if it is an {@code upper} bound. */
    public static ByteBuffer encode(StoredColumn column, Key key, boolean upper) {
        if (column.isByteArray()) {
            byte[] value = key.asBytes();
            return ByteBuffer.wrap(
                    column.fixedLength() > 0 ? WideDecimals.toTwosComplement(value, 0) : shorten(value, upper));
        }
        ByteBuffer bytes = ByteBuffer.allocate((column.plainBits() + 7) / 8).order(ByteOrder.LITTLE_ENDIAN);
        // A zero bound must cover both zeros.
        double real = key.asLong() == 0 && !upper ? -0.0 : key.asDouble();
        return switch (column.physical()) {
            case BOOLEAN -> bytes.put(0, (byte) key.asLong());
            case INT32 -> bytes.putInt(0, (int) key.asLong());
            case FLOAT -> bytes.putFloat(0, (float) real);
            case DOUBLE -> bytes.putDouble(0, real);
            default -> bytes.putLong(0, key.asLong());
        };
    }

    /** The key of a stored bound, or null if it says nothing that can be relied on. */
    public static @Nullable Key decode(StoredColumn column, @Nullable ByteBuffer stored) {
        if (stored == null) {
            return null;
        }
        ByteBuffer bytes = stored.slice().order(ByteOrder.LITTLE_ENDIAN);
        if (column.isByteArray()) {
            byte[] value = new byte[bytes.remaining()];
            bytes.get(value);
            return switch (column.conversion()) {
                case NONE -> Key.of(value);
                case BIG_ENDIAN_DECIMAL -> decimal(column.column().type(), value);
                default -> null;
            };
        } else if (bytes.remaining() != (column.plainBits() + 7) / 8) {
            return null;
        } else if (column.column().type().isFloatingPoint()) {
            double real = column.physical() == Type.FLOAT ? bytes.getFloat() : bytes.getDouble();
            return Double.isNaN(real) ? null : Key.ofDouble(real);
        }
        long whole = column.physical() == Type.BOOLEAN
                ? bytes.get()
                : column.physical() == Type.INT32 ? bytes.getInt() : bytes.getLong();
        return switch (column.conversion()) {
            case MILLIS_TO_MICROS -> whole * 1000 / 1000 == whole ? Key.of(whole * 1000) : null;
            case UNSIGNED_32 -> Key.of(whole & 0xffffffffL);
            case UNSIGNED_64 -> Key.of(WideDecimals.encode(new BigInteger(Long.toUnsignedString(whole))));
            default -> Key.of(whole);
        };
    }

    /** Whether {@link #encode} keeps the key's value. */
    public static boolean staysExact(Key key) {
        return key instanceof Key.Fixed || key.asBytes().length <= MAX_TEXT_BYTES;
    }

    private static @Nullable Key decimal(ColumnType type, byte[] bigEndian) {
        if (bigEndian.length == 0 || bigEndian.length > WideDecimals.BYTES) {
            return null;
        }
        BigInteger unscaled = new BigInteger(bigEndian);
        return WideDecimals.isWide(type) ? Key.of(WideDecimals.encode(unscaled)) : Key.of(unscaled.longValue());
    }

    /** A prefix that ends in an ASCII byte, so that text stays UTF-8; an upper bound has that byte raised. */
    private static byte[] shorten(byte[] value, boolean upper) {
        for (int last = MAX_TEXT_BYTES - 1; value.length > MAX_TEXT_BYTES && last >= 0; last--) {
            if (value[last] >= 0 && value[last] < Byte.MAX_VALUE) {
                byte[] prefix = Arrays.copyOf(value, last + 1);
                prefix[last] = (byte) (value[last] + (upper ? 1 : 0));
                return prefix;
            }
        }
        return value;
    }
}

package io.ticklake.internal;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A value in the form in which it is compared, so that filters and statistics need only two orders for all types.
 *
 * <p>Integers, booleans, dates, timestamps and decimals of up to 18 digits are {@link Fixed} keys of their stored
 * number. Floats and doubles are {@link Fixed} keys too, by {@link #ofDouble}. Strings, binaries and {@link
 * WideDecimals} are {@link Bytes} keys. Keys of one column are always of one kind.
 */
public sealed interface Key extends Comparable<Key> {
    /** The rank of NaN: above every number. */
    long NAN_RANK = 0x7ff8000000000000L;

    static Fixed of(long value) {
        return new Fixed(value);
    }

    static Bytes of(byte[] value) {
        return new Bytes(value);
    }

    /** The key of a double, or of a float widened to one. */
    static Fixed ofDouble(double value) {
        return new Fixed(rank(value));
    }

    /** A long that orders as SQL orders doubles: the zeros are equal, and all NaNs are equal and last. */
    static long rank(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits >= 0 ? bits : -(bits & Long.MAX_VALUE);
    }

    /** The number of a key that is known to be {@link Fixed}. */
    default long asLong() {
        return ((Fixed) this).value;
    }

    /** The value behind {@link #ofDouble}. */
    default double asDouble() {
        long rank = asLong();
        return Double.longBitsToDouble(rank >= 0 ? rank : -rank | Long.MIN_VALUE);
    }

    /** The bytes of a key that is known to be {@link Bytes}. They are shared: do not change them. */
    default byte[] asBytes() {
        return ((Bytes) this).value;
    }

    /** The least key above this one, or null if there is none. */
    @Nullable
    Key successor();

    /** Orders as a signed number. */
    record Fixed(long value) implements Key {
        @Override
        public @Nullable Key successor() {
            return value == Long.MAX_VALUE ? null : new Fixed(value + 1);
        }

        @Override
        public int compareTo(Key other) {
            return Long.compare(value, other.asLong());
        }
    }

    /** Orders by unsigned bytes. */
    final class Bytes implements Key {
        private final byte[] value;

        private Bytes(byte[] value) {
            this.value = value;
        }

        @Override
        public Key successor() {
            return new Bytes(Arrays.copyOf(value, value.length + 1));
        }

        @Override
        public int compareTo(Key other) {
            return Arrays.compareUnsigned(value, other.asBytes());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Bytes that && Arrays.equals(value, that.value);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(value);
        }

        @Override
        public String toString() {
            return "Bytes[" + HexFormat.of().formatHex(value) + "]";
        }
    }
}

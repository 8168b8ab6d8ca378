package io.ticklake;

import io.ticklake.internal.EnumNames;

/** The codec for data pages. A column that it barely shrinks is stored without it, and reads faster. */
public enum Compression {
    ZSTD,
    SNAPPY,
    NONE;

    /** Reads {@code zstd}, {@code snappy} or {@code none}. */
    public static Compression parse(String text) {
        return EnumNames.parse(Compression.class, "compression", text);
    }

    @Override
    public String toString() {
        return EnumNames.spell(this);
    }
}

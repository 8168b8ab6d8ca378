package io.ticklake;

import io.ticklake.internal.EnumNames;

/** The codec for data pages. A column that it barely shrinks is stored without it, and reads faster. */
public enum Compression {
    /** Zstandard, the default. */
    ZSTD,
    /** Snappy, which makes larger files. */
    SNAPPY,
    /** Pages are only encoded. */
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

package io.ticklake;

import io.ticklake.internal.EnumNames;

/** What the writer prefers where the encoding that reads fastest is not the smallest. */
public enum Tuning {
    /** Fast reads, the default. Pages are compressed only where that halves them, and prices get a large dictionary. */
    SPEED,
    /** Small files, and few bytes read for one symbol. Prices are then usually compressed, and several times slower to read. */
    SIZE;

    /** Reads {@code speed} or {@code size}. */
    public static Tuning parse(String text) {
        return EnumNames.parse(Tuning.class, "tuning", text);
    }

    @Override
    public String toString() {
        return EnumNames.spell(this);
    }
}

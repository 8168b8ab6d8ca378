package io.ticklake.parquet.internal.read;

import io.ticklake.internal.batch.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Decoded dictionaries of numbers, kept from read to read. One symbol's prices are a page or two of a slice, and its dictionary
 * is many times their size. Thread-safe.
 */
public interface KeptDictionaries {
    KeptDictionaries NONE = new KeptDictionaries() {
        @Override
        public @Nullable Vector dictionaryOf(Chunk chunk) {
            return null;
        }

        @Override
        public void keep(Chunk chunk, Vector dictionary) {}
    };

    /** The caller must not change it. */
    @Nullable
    Vector dictionaryOf(Chunk chunk);

    /** Is shown a dictionary that is about to be overwritten, and may copy it. */
    void keep(Chunk chunk, Vector dictionary);
}

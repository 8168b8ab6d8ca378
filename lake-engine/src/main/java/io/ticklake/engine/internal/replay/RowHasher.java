package io.ticklake.engine.internal.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;

/**
 * Reduces each row to 64 bits: the sum, over some columns, of a mix of the value with the column's name and type. A null
 * adds nothing, so a row is the same before and after a column is added. Not thread-safe.
 */
public final class RowHasher {
    private final int[] columns;
    private long[] hashes = {};

    /** Hashes the columns at these places, whose order does not matter. */
    public RowHasher(int[] columns) {
        this.columns = columns;
    }

    /** The hash of each row; valid until the next call. */
    public long[] hash(Batch batch) {
        hashes = hashes.length < batch.size() ? new long[batch.size()] : hashes;
        Arrays.fill(hashes, 0, batch.size(), 0);
        for (int index : columns) {
            Column column = batch.schema().column(index);
            byte[] name = (column.name() + " " + column.type()).getBytes(UTF_8);
            add(batch.vector(index), hash(name, 0, name.length));
        }
        return hashes;
    }

    private void add(Vector vector, long salt) {
        long[] entries =
                new long[vector instanceof BytesVector text ? text.pool().size() : 0];
        if (vector instanceof BytesVector text) {
            Arrays.setAll(
                    entries,
                    id -> hash(
                            text.pool().bytes(),
                            text.pool().start(id),
                            text.pool().length(id)));
        }
        for (int row = 0; row < vector.size(); row++) {
            if (!vector.isNull(row)) {
                hashes[row] += mix(salt
                        ^ (vector instanceof BytesVector text ? entries[text.ids()[row]] : Values.stored(vector, row)));
            }
        }
    }

    private static long hash(byte[] bytes, int offset, int length) {
        long hash = mix(length);
        for (int i = 0; i < length; i++) {
            hash = mix(hash + bytes[offset + i]);
        }
        return hash;
    }

    /** SplitMix64's step: a bijection in which every bit depends on every other. */
    public static long mix(long value) {
        long bits = value + 0x9e3779b97f4a7c15L;
        bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }
}

package io.ticklake.internal.batch;

import io.ticklake.Schema;
import java.util.Arrays;
import java.util.List;

/** Rows as one {@link Vector} per column of a schema, all of one size between operations. Not thread-safe. */
public final class Batch {
    private final Schema schema;
    private final Vector[] vectors;

    public Batch(Schema schema) {
        this.schema = schema;
        this.vectors = schema.columns().stream()
                .map(column -> Vector.of(column.type()))
                .toArray(Vector[]::new);
    }

    /** A view of vectors that belong to others, one for each column and none twice. */
    public Batch(Schema schema, List<Vector> vectors) {
        this.schema = schema;
        this.vectors = vectors.toArray(Vector[]::new);
    }

    public Schema schema() {
        return schema;
    }

    public int size() {
        return vectors.length == 0 ? 0 : vectors[0].size();
    }

    public Vector vector(int column) {
        return vectors[column];
    }

    public Vector vector(String column) {
        return vectors[schema.indexOf(column)];
    }

    public IntVector ints(int column) {
        return (IntVector) vectors[column];
    }

    public LongVector longs(int column) {
        return (LongVector) vectors[column];
    }

    public BytesVector bytes(int column) {
        return (BytesVector) vectors[column];
    }

    /** Appends a range of the rows of a batch with the same column types. */
    public void append(Batch source, int from, int count) {
        for (int i = 0; i < vectors.length; i++) {
            vectors[i].append(source.vectors[i], from, count);
        }
    }

    /** Appends the source's rows {@code rows[from..to)}. */
    public void gather(Batch source, int[] rows, int from, int to) {
        for (int i = 0; i < vectors.length; i++) {
            vectors[i].gather(source.vectors[i], rows, from, to, 0);
        }
    }

    /** Replaces the rows by the source's {@code rows[from..to)}. Their text {@link #shareText stays} in the source. */
    public void view(Batch source, int[] rows, int from, int to) {
        shareText(source);
        gather(source, rows, from, to);
    }

    /** Drops all rows. Those that are then added from the source leave their text there, so it must not change meanwhile. */
    public void shareText(Batch source) {
        for (int i = 0; i < vectors.length; i++) {
            if (vectors[i] instanceof BytesVector text) {
                text.share(source.bytes(i).pool());
            } else {
                vectors[i].clear();
            }
        }
    }

    public void reserve(int rows) {
        for (Vector vector : vectors) {
            vector.reserve(rows);
        }
    }

    /** Drops the rows from {@code rows} on. */
    public void truncate(int rows) {
        for (Vector vector : vectors) {
            vector.truncate(rows);
        }
    }

    /** Keeps only the first {@code count} of these rows, which ascend. */
    public void retain(int[] rows, int count) {
        for (Vector vector : vectors) {
            vector.retain(rows, count);
        }
    }

    public void clear() {
        for (Vector vector : vectors) {
            vector.clear();
        }
    }

    /** The memory that the rows take, with all the text of their pools, even where that is shared with another batch. */
    public long usedBytes() {
        long total = 0;
        for (Vector vector : vectors) {
            total += vector.usedBytes();
        }
        return total;
    }

    /** The length of the distinct strings in its pools, shared or not. */
    public long textBytes() {
        long total = 0;
        for (Vector vector : vectors) {
            total += vector instanceof BytesVector text ? text.pool().textBytes() : 0;
        }
        return total;
    }

    /** The memory that its own arrays take, used or not. */
    public long heldBytes() {
        return Arrays.stream(vectors).mapToLong(Vector::heldBytes).sum();
    }

    /** The memory that one row takes, without its text. */
    public static int rowBytes(Schema schema) {
        return schema.columns().stream()
                .mapToInt(column -> Vector.slotBytesOf(column.type()) + (column.nullable() ? 1 : 0))
                .sum();
    }
}

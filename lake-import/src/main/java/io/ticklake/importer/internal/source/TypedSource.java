package io.ticklake.importer.internal.source;

import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Source} that all formats with stored types share. */
public abstract class TypedSource implements Source {
    private static final int PIECE_CELLS = 1 << 16;

    /** The most that a table stores in one value. */
    private static final int MAX_VALUE_BYTES = 1 << 20;

    private final Predicate<String> keeps;
    private @Nullable RawRows first;
    private long rowsRead;

    /** {@code keeps} says whether a column is wanted. */
    protected TypedSource(Predicate<String> keeps) {
        this.keeps = keeps;
    }

    /** Reads the next rows into new vectors, one for each field; null at the end. */
    protected abstract @Nullable List<Vector> read() throws IOException;

    /** How many rows make a piece, so that one of a wide file is no larger than one of a narrow file. */
    protected final int pieceRows() {
        return Math.max(1, PIECE_CELLS / fields().size());
    }

    /** Where the rows of the last {@link #read()} are in the file. */
    protected IntFunction<String> places() {
        long before = rowsRead;
        return row -> "row " + (before + row + 1);
    }

    protected final long rowsRead() {
        return rowsRead;
    }

    @Override
    public final RawRows sample() throws IOException {
        if (first == null) {
            first = readRows();
        }
        return first != null ? first : new TypedRows(newVectors(), places(), Map.of());
    }

    @Override
    public final @Nullable Supplier<RawRows> next() throws IOException {
        RawRows rows = first != null ? first : readRows();
        first = null;
        return rows == null ? null : () -> rows;
    }

    protected static UnsupportedFeatureException unreadable(String column) {
        return new UnsupportedFeatureException("column '" + column
                + "' is nested, or of a type that a table cannot hold; leave it out with --columns");
    }

    /** The values of an {@link Field#untyped untyped} field. */
    protected static Vector nulls(int rows) {
        Vector nulls = Vector.of(ColumnType.STRING);
        nulls.addNulls(rows);
        return nulls;
    }

    protected final List<Vector> newVectors() {
        return fields().stream()
                .map(field -> Vector.of(requireNonNull(field.type())))
                .toList();
    }

    private @Nullable RawRows readRows() throws IOException {
        List<Vector> vectors = read();
        while (vectors != null && vectors.get(0).size() == 0) {
            vectors = read();
        }
        if (vectors == null) {
            return null;
        }
        RawRows rows = new TypedRows(vectors, places(), withLongValues(vectors));
        rowsRead += rows.size();
        return rows;
    }

    /** The rows in which a wanted column has a value that no table can store, each with the reason. */
    private Map<Integer, String> withLongValues(List<Vector> vectors) {
        Map<Integer, String> rows = new HashMap<>();
        for (int field = 0; field < vectors.size(); field++) {
            String name = fields().get(field).name();
            if (vectors.get(field) instanceof BytesVector text
                    && text.pool().bytes().length > MAX_VALUE_BYTES
                    && keeps.test(name)) {
                for (int row = 0; row < text.size(); row++) {
                    int length = text.isNull(row) ? 0 : text.pool().length(text.ids()[row]);
                    if (length > MAX_VALUE_BYTES) {
                        rows.put(row, "the value of '" + name + "' has " + length + " bytes, and the limit is 1 MiB");
                    }
                }
            }
        }
        return rows;
    }
}

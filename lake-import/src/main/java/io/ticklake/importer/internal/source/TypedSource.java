package io.ticklake.importer.internal.source;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Source} that all formats with stored types share. */
public abstract class TypedSource implements Source {
    private static final int PIECE_CELLS = 1 << 16;

    private @Nullable RawRows first;
    private long rowsRead;

    /** Reads the next rows into new vectors, one for each field; null at the end. */
    protected abstract @Nullable List<Vector> read() throws IOException;

    /** How many rows make a piece, so that one of a wide file is no larger than one of a narrow file. */
    protected final int pieceRows() {
        return Math.max(1, PIECE_CELLS / fields().size());
    }

    protected final long rowsRead() {
        return rowsRead;
    }

    @Override
    public final RawRows sample() throws IOException {
        if (first == null) {
            first = readRows();
        }
        return first != null ? first : new TypedRows(newVectors(), 0);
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

    /** An empty vector for each field. */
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
        RawRows rows = new TypedRows(vectors, rowsRead);
        rowsRead += rows.size();
        return rows;
    }
}

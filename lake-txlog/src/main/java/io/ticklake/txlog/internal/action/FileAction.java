package io.ticklake.txlog.internal.action;

import org.jspecify.annotations.Nullable;

/** An action on a logical file: a data file, together with its deletion vector if it has one. */
public sealed interface FileAction permits AddFile, RemoveFile {
    /** A URI, relative to the table's folder unless it has a scheme. */
    String path();

    /** Only other engines make vectors. We repeat them in removes, restores and checkpoints. */
    @Nullable
    VectorDescriptor vector();

    default @Nullable String vectorId() {
        VectorDescriptor vector = vector();
        return vector == null ? null : vector.id();
    }

    default long deletedRows() {
        VectorDescriptor vector = vector();
        return vector == null ? 0 : vector.cardinality();
    }
}

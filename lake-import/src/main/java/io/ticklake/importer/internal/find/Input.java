package io.ticklake.importer.internal.find;

import java.io.IOException;

/** Something to load whole or not at all, as it was when the load began. */
public sealed interface Input permits FileInput, TableInput {
    /** As the user wrote it, for messages. */
    String label();

    /** The absolute path or URI with forward slashes, for name patterns. */
    String fullName();

    long bytes();

    /** The rows that were read must be those of the bytes that are recorded. */
    default void requireUnchanged() throws IOException {}
}

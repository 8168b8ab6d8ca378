package io.ticklake.internal;

import org.jspecify.annotations.Nullable;

/**
 * Where to find the rows that another engine has deleted from a data file without rewriting it.
 *
 * @param path the file that holds the vector, below the table's folder; null if the log itself does
 * @param inline the vector as the log spells it; empty if it is in a file
 * @param offset where in its file it starts
 * @param bytes the length of its bitmap
 * @param rows how many rows it deletes
 */
public record DeletionVector(@Nullable String path, String inline, int offset, int bytes, long rows) {
    /** Text that tells it from the data file's other vectors. */
    public String id() {
        return path == null ? inline : path + "@" + offset;
    }
}

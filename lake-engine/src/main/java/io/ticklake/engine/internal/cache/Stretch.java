package io.ticklake.engine.internal.cache;

import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.KeySet;
import java.util.List;

/**
 * The part of a scan that one entry holds: a range of time in stored units, both ends included.
 *
 * @param files all that might have a matching row in the range, and maybe others near it
 */
record Stretch(List<FileEntry> files, long first, long last) {
    /** Stands in where the log does not give a file's rows. */
    private static final int BYTES_PER_ROW = 8;

    /** About how many rows a file has. */
    static long rowsOf(FileEntry file) {
        return file.rows() == FileEntry.UNKNOWN ? file.bytes() / BYTES_PER_ROW : file.rows();
    }

    /** About how many rows its files have. */
    long rows() {
        return files.stream().mapToLong(Stretch::rowsOf).sum();
    }

    KeySet times() {
        return KeySet.closed(Key.of(first), Key.of(last));
    }
}

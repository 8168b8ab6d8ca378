package io.ticklake.importer;

import io.ticklake.Commit;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a load did.
 *
 * @param rows the rows that it committed
 * @param rejectedRows the rows that went to the reject file
 * @param filesLoaded the files that it recorded as loaded
 * @param skipped the files that it did not load
 * @param commits the versions that it made, in order
 * @param notes what was guessed, assumed or left out, and gaps in numbered series of files
 * @param firstTime the earliest time among the rows that it read; null if there were none
 * @param lastTime the latest
 */
public record ImportResult(
        long rows,
        long rejectedRows,
        int filesLoaded,
        List<Skipped> skipped,
        List<Commit> commits,
        List<String> notes,
        @Nullable Instant firstTime,
        @Nullable Instant lastTime) {
    /** Why a file was not loaded. */
    public enum Reason {
        /** The table has its ticks, from this file or from one of the same content. */
        ALREADY_LOADED,
        /** It cannot be loaded, or has changed since it was. */
        BROKEN
    }

    /**
     * An input that was not loaded, with a message that names it and the remedy.
     *
     * @param input its path or URI
     */
    public record Skipped(String input, Reason reason, String message) {
        /** The input as a path, which means something only for one on a disk. */
        public Path file() {
            return Path.of(input);
        }
    }

    /** The rows that the table's key kept out. */
    public long duplicateRows() {
        return commits.stream().mapToLong(Commit::rowsSkipped).sum();
    }

    /** The rows that the table had before, and that the load replaced. */
    public long removedRows() {
        return commits.stream().mapToLong(Commit::rowsRemoved).sum();
    }

    /** The files that were not loaded for one reason. */
    public List<Skipped> skipped(Reason reason) {
        return skipped.stream().filter(file -> file.reason == reason).toList();
    }
}

package io.ticklake.importer;

import io.ticklake.Commit;
import java.nio.file.Path;
import java.util.List;

/**
 * What a load did.
 *
 * @param rows the rows that it committed
 * @param rejectedRows the rows that went to the reject file
 * @param filesLoaded the files that it recorded as loaded
 * @param skipped the files that it did not load
 * @param commits the versions that it made, in order
 * @param notes what was guessed, assumed or left out, and gaps in numbered series of files
 */
public record ImportResult(
        long rows,
        long rejectedRows,
        int filesLoaded,
        List<Skipped> skipped,
        List<Commit> commits,
        List<String> notes) {
    /** Why a file was not loaded. */
    public enum Reason {
        /** The table has these bytes, from a file of this name. */
        ALREADY_LOADED,
        /** The table has an earlier or otherwise packed form of this file, or some of its rows. */
        CHANGED,
        /** It cannot be loaded. */
        BROKEN
    }

    /** A file that was not loaded, with a message that names it and the remedy. */
    public record Skipped(Path file, Reason reason, String message) {}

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

package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a vacuum keeps. A version expires once its successor is older than the retention, unless it is tagged.
 *
 * @param retention null for the table's own, which is 7 days
 * @param forced allows a retention below the table's, which can take files from under a running query
 * @param dryRun reports what would go, and changes nothing
 */
public record Vacuum(@Nullable Duration retention, boolean forced, boolean dryRun) {
    public static final Vacuum DEFAULTS = new Vacuum(null, false, false);

    public Vacuum {
        if (retention != null && retention.isNegative()) {
            throw new InvalidInputException("A retention cannot be negative, as " + retention + " is");
        }
    }

    public Vacuum retention(Duration value) {
        return new Vacuum(value, forced, dryRun);
    }

    public Vacuum forced(boolean value) {
        return new Vacuum(retention, value, dryRun);
    }

    public Vacuum dryRun(boolean value) {
        return new Vacuum(retention, forced, value);
    }

    /**
     * What a vacuum deleted, or in a dry run would delete. Paths are relative to the table's folder.
     *
     * @param oldestVersion the oldest version that is still readable without a tag
     * @param files the data files that no kept version needs
     * @param checkpoints the checkpoints of expired versions
     * @param bytes the size of both together
     */
    public record Report(long oldestVersion, List<String> files, List<String> checkpoints, long bytes) {}
}

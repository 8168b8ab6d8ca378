package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Table#vacuum} keeps. A version expires once its successor is older than the retention, unless it is
 * tagged. Immutable: each refinement returns a new one.
 */
public final class Vacuum {
    /** Keeps the table's own retention, which is 7 days unless it was {@link Table#setRetention set}. */
    public static final Vacuum DEFAULTS = new Vacuum(null, false, false);

    private final @Nullable Duration retention;
    private final boolean forced;
    private final boolean dryRun;

    private Vacuum(@Nullable Duration retention, boolean forced, boolean dryRun) {
        if (retention != null && retention.isNegative()) {
            throw new InvalidInputException("A retention cannot be negative, as " + retention + " is");
        }
        this.retention = retention;
        this.forced = forced;
        this.dryRun = dryRun;
    }

    /**
     * Keeps the versions of this last span. Less than the table's retention must be {@link #forced(boolean) forced}.
     *
     * @throws InvalidInputException if it is negative
     */
    public Vacuum retention(Duration value) {
        return new Vacuum(value, forced, dryRun);
    }

    /** Allows a retention below the table's, which can take files from under a running query. */
    public Vacuum forced(boolean value) {
        return new Vacuum(retention, value, dryRun);
    }

    /** Reports what would go, and changes nothing. */
    public Vacuum dryRun(boolean value) {
        return new Vacuum(retention, forced, value);
    }

    /**
     * What a vacuum deleted, or in a dry run would delete. Paths are relative to the table's folder.
     *
     * @param oldestVersion the oldest version that is still readable without a tag
     * @param files the data files that no kept version needs
     * @param checkpoints the checkpoints and bundles of commits that only expired versions need
     * @param bytes the size of both together
     */
    public record Report(long oldestVersion, List<String> files, List<String> checkpoints, long bytes) {}

    /** How long versions are kept, or null for the table's own retention. */
    public @Nullable Duration retention() {
        return retention;
    }

    /** Whether a retention below the table's is allowed. */
    public boolean forced() {
        return forced;
    }

    /** Whether the vacuum only reports. */
    public boolean dryRun() {
        return dryRun;
    }
}

package io.ticklake;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.internal.Durations;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link Lake#maintain} does, and to which tables. Immutable: each refinement returns a new one. */
public final class Maintenance {
    /** Compacts and vacuums every table, and removes no row. */
    public static final Maintenance DEFAULTS = new Maintenance(null, List.of(), List.of(), false);

    /** The key under which an expiry's {@link Commit#metadata()} gives the first trading date that it kept. */
    public static final String EXPIRED_BEFORE = "ticklake.expiredBefore";

    private final @Nullable Duration keep;
    private final List<String> tables;
    private final List<String> except;
    private final boolean dryRun;

    private Maintenance(@Nullable Duration keep, List<String> tables, List<String> except, boolean dryRun) {
        this.keep = keep;
        this.tables = tables;
        this.except = except;
        this.dryRun = dryRun;
    }

    /**
     * Also removes the sessions that ended at least this long before the table's newest tick. So a table whose feed has
     * stopped loses nothing more, whatever the clock says. Where a file holds both old sessions and kept ones, they go once
     * the oldest is a week overdue.
     *
     * <p>It applies to tables of {@link TableStatus.Kind#PRICES prices}, and to {@link TableStatus.Kind#OTHER others} only if
     * {@link #tables(List)} names them. Reference data is never removed.
     *
     * @throws InvalidInputException if it is less than a day
     */
    public Maintenance keep(Duration value) {
        if (value.compareTo(Duration.ofDays(1)) < 0) {
            throw new InvalidInputException("Sessions are kept whole, so keep 1d or more, not " + Durations.spell(value)
                    + "; three months are 90d");
        }
        return new Maintenance(value, tables, except, dryRun);
    }

    /** Takes only the tables of these names; with none, all. */
    public Maintenance tables(List<String> names) {
        return new Maintenance(keep, List.copyOf(names), except, dryRun);
    }

    /** Leaves out the tables of these names. */
    public Maintenance except(List<String> names) {
        return new Maintenance(keep, tables, List.copyOf(names), dryRun);
    }

    /** Reports what would be done, and changes nothing. */
    public Maintenance dryRun(boolean value) {
        return new Maintenance(keep, tables, except, value);
    }

    /**
     * What was done to one table, or in a dry run would be. A dry run has to estimate {@code filesAdded} where a merge fills
     * more than one file, and the numbers of the vacuum where the table's retention is zero.
     *
     * @param version the latest version afterwards; null if the table could not be read
     * @param expiredBefore the first trading date that was kept; null if no session was removed
     * @param rowsRemoved the rows of the sessions that were removed
     * @param filesAdded the data files that expiry and compaction wrote
     * @param filesRemoved those that they took out of the latest version
     * @param filesDeleted the data files that the vacuum deleted from the store
     * @param checkpointsDeleted the checkpoints and bundles that it deleted
     * @param bytesDeleted the size of both together
     * @param note why the table, or its old sessions, were left alone; otherwise null
     * @param failure the first failure, or null. The counts are those of the steps that succeeded.
     */
    public record Report(
            String table,
            @Nullable Long version,
            @Nullable LocalDate expiredBefore,
            long rowsRemoved,
            long filesAdded,
            long filesRemoved,
            long filesDeleted,
            long checkpointsDeleted,
            long bytesDeleted,
            @Nullable String note,
            @Nullable TickLakeException failure) {}

    /** How long sessions are kept, or null for ever. */
    public @Nullable Duration keep() {
        return keep;
    }

    /** The tables that were named, or none for all. */
    public List<String> tables() {
        return tables;
    }

    /** The tables that are left out. */
    public List<String> except() {
        return except;
    }

    /** Whether it only reports. */
    public boolean dryRun() {
        return dryRun;
    }
}

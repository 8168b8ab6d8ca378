package io.ticklake.engine.internal.upkeep;

import io.ticklake.Commit;
import io.ticklake.Lake;
import io.ticklake.Maintenance;
import io.ticklake.TableStatus.Kind;
import io.ticklake.Vacuum;
import io.ticklake.error.CancelledException;
import io.ticklake.error.TickLakeException;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.LogState;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One table's expiry, compaction and vacuum. Each is a commit of its own, made only if there is something to do, and planned
 * from the log alone. So a run that is killed leaves a sound table, and the next one finishes its work. Not thread-safe.
 */
public final class Maintainer {
    private final String name;
    private final Maintenance options;

    private @Nullable Long version;
    private @Nullable LocalDate expiredBefore;
    private long rowsRemoved;
    private long filesAdded;
    private long filesRemoved;
    private long filesDeleted;
    private long checkpointsDeleted;
    private long bytesDeleted;
    private @Nullable String note;
    private @Nullable TickLakeException failure;

    private Maintainer(String name, Maintenance options) {
        this.name = name;
        this.options = options;
    }

    /** See {@link Lake#maintain}. */
    public static List<Maintenance.Report> maintain(Lake lake, Maintenance options) {
        return TableChoice.among(lake, options.tables(), options.except()).stream()
                .map(name -> new Maintainer(name, options).run(lake))
                .toList();
    }

    private Maintenance.Report run(Lake lake) {
        attempt(() -> maintain((Maintainable) lake.table(name)));
        return new Maintenance.Report(
                name,
                version,
                expiredBefore,
                rowsRemoved,
                filesAdded,
                filesRemoved,
                filesDeleted,
                checkpointsDeleted,
                bytesDeleted,
                note,
                failure);
    }

    private void maintain(Maintainable table) {
        LogState state = table.log().known();
        version = state.version();
        if (!state.hasSpec() && !isNamed()) {
            note = "It is another engine's table, so it was left alone";
            return;
        }
        state.requireWritable();
        if (options.dryRun()) {
            foresee(table, state);
            return;
        }
        // A failed step does not stop the next: on a full disk, it is the vacuum that helps.
        attempt(() -> planExpiry(table, state).ifPresent(expiry -> {
            count(expiry.commit(table));
            expiredBefore = expiry.firstKept();
        }));
        attempt(() -> table.compactSparingly().ifPresent(this::count));
        attempt(() -> count(table.log().vacuumIfDue()));
        version = table.log().lastSound().version();
    }

    private void foresee(Maintainable table, LogState state) {
        Optional<Expiry> expiry = planExpiry(table, state);
        expiry.ifPresent(due -> {
            expiredBefore = due.firstKept();
            rowsRemoved = due.rows();
            filesAdded = due.filesAdded();
            filesRemoved = due.filesRemoved();
        });
        List<FileEntry> left = expiry.map(Expiry::filesLeft).orElse(state.files());
        List<List<FileEntry>> merges = table.sparingMerges(state.spec(), left);
        long target = state.spec().fileOptions().targetFileBytes();
        for (List<FileEntry> merge : merges) {
            filesAdded += (bytesOf(merge) + target - 1) / target;
            filesRemoved += merge.size();
        }
        count(table.vacuum(Vacuum.DEFAULTS.dryRun(true)));
        if (state.retention().isZero()) {
            foreseeDeletion(table, state, left, merges);
        }
    }

    /** Without a retention, the vacuum also deletes what the same run has just replaced, unless a tag holds it. */
    private void foreseeDeletion(
            Maintainable table, LogState state, List<FileEntry> left, List<List<FileEntry>> merges) {
        Set<FileEntry> going = new HashSet<>(state.files());
        left.forEach(going::remove);
        merges.forEach(going::addAll);
        for (long tagged : Set.copyOf(state.marks().tags().values())) {
            table.log().at(tagged).files().forEach(going::remove);
        }
        filesDeleted += going.size();
        bytesDeleted += bytesOf(going);
    }

    private Optional<Expiry> planExpiry(Maintainable table, LogState state) {
        Duration keep = options.keep();
        Kind kind = TableKinds.of(state);
        if (keep == null) {
            return Optional.empty();
        } else if (kind == Kind.REFERENCE) {
            note = "It holds reference data, whose old rows are still in force, so all its sessions were kept";
            return Optional.empty();
        } else if (kind == Kind.OTHER && !isNamed()) {
            note = "It has no column of prices, so all its sessions were kept; name the table to expire them";
            return Optional.empty();
        }
        return Expiry.plan(
                table, state, keep, table.resources().options().clock().instant());
    }

    private boolean isNamed() {
        return options.tables().contains(name);
    }

    private void count(Commit commit) {
        rowsRemoved += commit.rowsRemoved();
        filesAdded += commit.filesAdded();
        filesRemoved += commit.filesRemoved();
    }

    private void count(Vacuum.Report vacuum) {
        filesDeleted += vacuum.files().size();
        checkpointsDeleted += vacuum.checkpoints().size();
        bytesDeleted += vacuum.bytes();
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (CancelledException e) {
            throw e;
        } catch (TickLakeException e) {
            failure = Objects.requireNonNullElse(failure, e);
        }
    }

    private static long bytesOf(Collection<FileEntry> files) {
        return files.stream().mapToLong(FileEntry::bytes).sum();
    }
}

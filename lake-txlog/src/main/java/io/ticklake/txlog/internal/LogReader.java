package io.ticklake.txlog.internal;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnsupportedFeatureException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds a state from the newest checkpoint at or before its version and the commits since. The number of requests
 * does not grow with the length of the log.
 */
final class LogReader {
    private static final Logger LOG = LoggerFactory.getLogger(LogReader.class);

    /** Somewhat fewer files than a bucket lists in one request. */
    private static final int PAGE = 900;

    private static final int LOOK_BACK_GROWTH = 32;

    private final LogFolder folder;

    LogReader(LogFolder folder) {
        this.folder = folder;
    }

    /** The latest state, or empty if there is no table. */
    Optional<LogState> open() {
        return latest(null);
    }

    /** A state brought up to date by asking for the next commit until there is none. */
    LogState refresh(LogState known) {
        Optional<LogEntry> next = folder.findCommit(known.version() + 1);
        if (next.isEmpty()) {
            return known;
        }
        StateBuilder builder = new StateBuilder(folder.location(), known);
        while (next.isPresent()) {
            builder.apply(next.get());
            if (builder.version() - known.version() >= Checkpoint.INTERVAL) {
                // Far behind: a checkpoint is probably the shorter way.
                return relist(builder.build());
            }
            next = folder.findCommit(builder.version() + 1);
        }
        return builder.build();
    }

    /** A state brought up to date by a listing. */
    LogState relist(LogState known) {
        return latest(known)
                .orElseThrow(() -> new NotFoundException("Table " + folder.location() + " has been deleted"));
    }

    /** The state at a version that is known to have been committed. */
    LogState at(long version) {
        return build(version, null, folder.list(version - Checkpoint.INTERVAL, version));
    }

    private Optional<LogState> latest(@Nullable LogState known) {
        long hint = Checkpoint.readHint(folder);
        List<LogFile> tail = tail(hint);
        if (tail.isEmpty() && hint > 0) {
            tail = tail(0);
        }
        if (tail.isEmpty()) {
            return Optional.empty();
        }
        long version = tail.get(tail.size() - 1).version();
        return Optional.of(known != null && known.version() >= version ? known : build(version, known, tail));
    }

    /** The end of the log's listing. From far back it gallops and bisects, rather than read every page. */
    private List<LogFile> tail(long fromVersion) {
        List<LogFile> page;
        try (Stream<LogFile> files = folder.list(fromVersion)) {
            page = files.limit(PAGE).toList();
        }
        if (page.size() < PAGE) {
            return page;
        }
        long reached = page.get(PAGE - 1).version();
        long stride = PAGE;
        while (folder.first(reached + stride).isPresent()) {
            reached += stride;
            stride *= 2;
        }
        while (stride > PAGE) {
            stride /= 2;
            reached += folder.first(reached + stride).isPresent() ? stride : 0;
        }
        return folder.list(reached - Checkpoint.INTERVAL, Long.MAX_VALUE);
    }

    /** Builds a version from a checkpoint, from {@code earlier}, or from nothing: whichever is nearest. */
    private LogState build(long version, @Nullable LogState earlier, List<LogFile> nearby) {
        long floor = earlier == null ? -1 : earlier.version();
        long untriedBelow = version + 1;
        List<LogFile> files = nearby;
        long span = 0;
        while (true) {
            for (Checkpoint checkpoint : Checkpoint.newestFirst(files)) {
                if (checkpoint.version() > floor && checkpoint.version() < untriedBelow) {
                    untriedBelow = checkpoint.version();
                    Optional<StateBuilder> loaded = load(checkpoint, version);
                    if (loaded.isPresent()) {
                        return replay(loaded.get(), version);
                    }
                }
            }
            if (version - Math.max(span, Checkpoint.INTERVAL) <= floor) {
                break;
            }
            span = Math.min(Math.max(span, Checkpoint.INTERVAL), Long.MAX_VALUE / LOOK_BACK_GROWTH) * LOOK_BACK_GROWTH;
            files = folder.list(version - span, version);
        }
        StateBuilder builder = new StateBuilder(folder.location(), earlier);
        if (earlier == null) {
            builder.apply(folder.findCommit(0).orElseThrow(() -> noStart(version)));
        }
        return replay(builder, version);
    }

    /** Empty if the checkpoint is damaged or has just been vacuumed: an older one and the commits say the same. */
    private Optional<StateBuilder> load(Checkpoint checkpoint, long target) {
        StateBuilder builder = new StateBuilder(folder.location(), null);
        try {
            checkpoint.read(folder, builder::apply);
        } catch (CorruptDataException | NotFoundException e) {
            LOG.warn("Passing over a checkpoint: {}", e.getMessage());
            return Optional.empty();
        }
        // A checkpoint holds no commit time. That matters only if no commit follows it.
        long fileTime = checkpoint.parts().get(0).modified().toEpochMilli();
        long timeMillis = checkpoint.version() < target
                ? fileTime
                : folder.findCommit(target).map(LogEntry::timeMillis).orElse(fileTime);
        return Optional.of(builder.moveTo(checkpoint.version(), timeMillis));
    }

    private LogState replay(StateBuilder builder, long version) {
        while (builder.version() < version) {
            builder.apply(folder.commit(builder.version() + 1));
        }
        return builder.build();
    }

    /** Explains why there is neither a first commit nor a checkpoint to start from. */
    private TickLakeException noStart(long version) {
        List<LogFile> files = folder.list(0, Long.MAX_VALUE);
        if (files.stream().anyMatch(file -> file.kind() == LogFile.Kind.V2_CHECKPOINT)) {
            return new UnsupportedFeatureException(
                    "Cannot read table " + folder.location() + ": TickLake does not support v2Checkpoint");
        }
        OptionalLong oldest = Checkpoint.newestFirst(files).stream()
                .mapToLong(Checkpoint::version)
                .filter(later -> later > version)
                .min();
        if (oldest.isPresent()) {
            return new NotFoundException("Version " + version + " of " + folder.location()
                    + " has expired: another engine has cleaned up its log. The oldest version left is "
                    + oldest.getAsLong());
        }
        return new CorruptDataException(
                "The log has no start: " + folder.store().locate(folder.commitKey(0))
                        + " is missing, and no sound checkpoint stands in for it; put it back from a copy of the table");
    }
}

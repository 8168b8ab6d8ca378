package io.ticklake.txlog.internal;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds a state from the newest checkpoint at or before its version and the commits since, which come in bundles where there are any. The number of requests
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

    /** A state brought up to date, from the commit that follows it, by asking for the next until there is none. */
    LogState refresh(LogState known, LogEntry next) {
        StateBuilder builder = new StateBuilder(folder, known);
        for (Optional<LogEntry> commit = Optional.of(next);
                commit.isPresent();
                commit = folder.findCommit(builder.version() + 1)) {
            builder.apply(commit.get());
            if (builder.version() - known.version() >= Checkpointer.INTERVAL) {
                // Far behind: a checkpoint or a bundle is probably the shorter way.
                return relist(builder.build());
            }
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
        return build(version, null, folder.list(version - Checkpointer.MAX_SPAN, version));
    }

    private Optional<LogState> latest(@Nullable LogState known) {
        long hint = CheckpointHint.read(folder).version();
        List<LogFile> tail = tail(hint);
        if (newestIn(tail) < 0 && hint > 0) {
            tail = tail(0);
        }
        long version = newestIn(tail);
        if (version < 0) {
            return Optional.empty();
        }
        return Optional.of(known != null && known.version() >= version ? known : build(version, known, tail));
    }

    /** The latest version that a listing shows, or -1. */
    private static long newestIn(List<LogFile> files) {
        return files.stream()
                .filter(file -> !file.isBundle())
                .mapToLong(LogFile::version)
                .max()
                .orElse(-1);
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
        return folder.list(reached - Checkpointer.MAX_SPAN, Long.MAX_VALUE);
    }

    /** Builds a version from a checkpoint, from {@code earlier}, or from nothing: whichever is nearest. */
    private LogState build(long version, @Nullable LogState earlier, List<LogFile> nearby) {
        StateBuilder builder = start(version, earlier, nearby);
        NavigableMap<Long, Bundle> bundles = bundles(builder.version(), version, nearby);
        try {
            return replay(builder, version, bundles);
        } catch (CorruptDataException e) {
            if (bundles.isEmpty()) {
                throw e;
            }
            // The bundle may be what is wrong. The commits themselves decide.
            return replay(start(version, earlier, nearby), version, new TreeMap<>());
        }
    }

    /** The nearest state at or before a version that takes no replay. */
    private StateBuilder start(long version, @Nullable LogState earlier, List<LogFile> nearby) {
        long floor = earlier == null ? -1 : earlier.version();
        long untriedBelow = version + 1;
        List<LogFile> files = nearby;
        List<String> problems = new ArrayList<>();
        long span = Checkpointer.INTERVAL;
        for (long listedFrom = nearby.isEmpty() ? version : nearby.get(0).version(); ; listedFrom = version - span) {
            long triedFrom = untriedBelow;
            for (Checkpoint checkpoint : Checkpoint.newestFirst(files)) {
                if (checkpoint.version() > floor && checkpoint.version() < triedFrom) {
                    untriedBelow = checkpoint.version();
                    Optional<StateBuilder> loaded = load(checkpoint, problems);
                    if (loaded.isPresent()) {
                        return loaded.get();
                    }
                }
            }
            if (listedFrom <= floor + 1) {
                break;
            }
            span = Math.min(Math.max(span, version - listedFrom), Long.MAX_VALUE / LOOK_BACK_GROWTH) * LOOK_BACK_GROWTH;
            files = folder.list(version - span, version);
        }
        StateBuilder builder = new StateBuilder(folder, earlier);
        return earlier != null
                ? builder
                : builder.apply(folder.findCommit(0).orElseThrow(() -> noStart(version, problems)));
    }

    /** Empty if the checkpoint is damaged or has just been vacuumed: an older one and the commits say the same. */
    private Optional<StateBuilder> load(Checkpoint checkpoint, List<String> problems) {
        // A checkpoint holds neither the time nor the id of its commit.
        Optional<LogEntry> commit = soundCommit(checkpoint.version());
        long fileTime = checkpoint.parts().get(0).modified().toEpochMilli();
        StateBuilder builder = new StateBuilder(folder, null)
                .moveTo(
                        checkpoint.version(),
                        commit.map(LogEntry::timeMillis).orElse(fileTime),
                        commit.map(LogEntry::id).orElse(null));
        try {
            checkpoint.read(folder, builder::apply);
            return Optional.of(builder);
        } catch (CorruptDataException | NotFoundException e) {
            LOG.warn("Passing over a checkpoint: {}", e.getMessage());
            problems.add(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private Optional<LogEntry> soundCommit(long version) {
        try {
            return folder.findCommit(version);
        } catch (CorruptDataException e) {
            LOG.warn("A checkpoint stands in for a commit: {}", e.getMessage());
            return Optional.empty();
        }
    }

    /** The fewest listed bundles that hold commits after one version and up to another, by their last version. */
    private NavigableMap<Long, Bundle> bundles(long after, long through, List<LogFile> listed) {
        NavigableMap<Long, Bundle> bundles = new TreeMap<>();
        long uncovered = through;
        long floor = Math.max(after, through - Checkpointer.MAX_SPAN);
        for (int i = listed.size() - 1; i >= 0; i--) {
            LogFile file = listed.get(i);
            if (file.isBundle() && file.version() <= uncovered && file.version() > floor) {
                Bundle bundle = Bundle.find(folder, file.version()).orElse(null);
                if (bundle != null) {
                    bundles.put(bundle.last(), bundle);
                    uncovered = bundle.first() - 1;
                }
            }
        }
        return bundles;
    }

    private LogState replay(StateBuilder builder, long version, NavigableMap<Long, Bundle> bundles) {
        for (long next = builder.version() + 1; next <= version; next++) {
            Map.Entry<Long, Bundle> bundle = bundles.ceilingEntry(next);
            builder.apply(
                    bundle != null && bundle.getValue().first() <= next
                            ? folder.parse(next, bundle.getValue().commit(next))
                            : folder.commit(next));
        }
        return builder.build();
    }

    /** Explains why there is neither a first commit nor a checkpoint to start from. */
    private TickLakeException noStart(long version, List<String> problems) {
        List<LogFile> files = folder.list(0, Long.MAX_VALUE);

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
                        + " is missing, and no sound checkpoint stands in for it; put it back from a copy of the table's folder"
                        + (problems.isEmpty() ? "" : ". " + problems.get(0)));
    }
}

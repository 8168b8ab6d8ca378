package io.ticklake.txlog.internal;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the log quick to open. Whoever wins every tenth version writes a {@link Checkpoint} or a {@link Bundle}.
 *
 * <p>A checkpoint repeats the whole state, so one at every tenth version would make the log grow with the square of its
 * length. The larger the state, the further apart they are. In between, bundles repeat only the commits: the one at a
 * multiple of 80 reaches back to the checkpoint, and any other to that multiple. So a reader needs one checkpoint, at
 * most two bundles and at most nine commits. Thread-safe.
 */
final class Checkpointer {
    static final int INTERVAL = 10;

    /** The most versions between checkpoints: one page of a listing, and bearable for engines that know no bundles. */
    static final int MAX_SPAN = 640;

    private static final Logger LOG = LoggerFactory.getLogger(Checkpointer.class);
    private static final int LONG_BUNDLE_INTERVAL = 80;

    /** What checkpoints may cost for each commit, which is about the size of a small commit itself. */
    private static final int BYTES_PER_COMMIT = 1024;

    /** A state with no more actions than this is checkpointed without a look at the last checkpoint's size. */
    private static final int SMALL_STATE = 50;

    private static final int MAX_REMEMBERED_BYTES = 64 << 10;

    private final LogFolder folder;
    private final HintWriter hints;

    /** Our own latest commits by version, so that a bundle need not read them back. */
    private final NavigableMap<Long, byte[]> remembered = new ConcurrentSkipListMap<>();

    Checkpointer(LogFolder folder, Executor background) {
        this.folder = folder;
        hints = new HintWriter(folder, background);
    }

    /** Takes note of a commit that this process has won. */
    void remember(long version, byte[] commit) {
        remembered.headMap(version - INTERVAL, true).clear();
        if (commit.length <= MAX_REMEMBERED_BYTES) {
            remembered.put(version, commit);
        }
    }

    /** Writes what is due after a commit. That only saves time, so its failure never fails the commit. */
    void after(LogState state) {
        long version = state.version();
        if (version % INTERVAL != 0) {
            return;
        }
        try {
            Optional<Bundle> bundle = isCheckpointDue(state) ? Optional.empty() : bundleUpTo(version);
            bundle.ifPresentOrElse(
                    commits -> commits.write(folder), () -> hints.offer(Checkpoint.write(folder, state)));
        } catch (RuntimeException e) {
            LOG.warn("Could not checkpoint version {} of {}", version, folder.location(), e);
        }
    }

    private boolean isCheckpointDue(LogState state) {
        if (state.size() <= SMALL_STATE) {
            return true;
        }
        CheckpointHint last = Collections.max(
                List.of(hints.newest(), CheckpointHint.read(folder)),
                Comparator.comparingLong(CheckpointHint::version));
        long span = state.version() - last.version();
        return span <= 0 || span >= Math.min(MAX_SPAN, last.bytes() / BYTES_PER_COMMIT);
    }

    /** Empty if it would be too large. No bundle is written beside a checkpoint, so each run of them starts at one. */
    private Optional<Bundle> bundleUpTo(long version) {
        long previous = version - INTERVAL;
        Bundle bundle = new Bundle(previous + 1, List.of());
        while (bundle.last() < version && bundle.bytes() <= Bundle.MAX_BYTES) {
            bundle = bundle.then(new Bundle(bundle.last() + 1, List.of(commit(bundle.last() + 1))));
        }
        if (previous % LONG_BUNDLE_INTERVAL != 0) {
            bundle = extendedBack(bundle);
        }
        if (version % LONG_BUNDLE_INTERVAL == 0 && bundle.first() == version - LONG_BUNDLE_INTERVAL + 1) {
            bundle = extendedBack(bundle);
        }
        return Optional.of(bundle)
                .filter(whole ->
                        whole.bytes() <= Bundle.MAX_BYTES && whole.commits().size() <= MAX_SPAN);
    }

    private Bundle extendedBack(Bundle bundle) {
        return Bundle.find(folder, bundle.first() - 1)
                .map(earlier -> earlier.then(bundle))
                .orElse(bundle);
    }

    private byte[] commit(long version) {
        byte[] own = remembered.get(version);
        return own != null ? own : folder.store().get(folder.commitKey(version), folder.meter());
    }
}

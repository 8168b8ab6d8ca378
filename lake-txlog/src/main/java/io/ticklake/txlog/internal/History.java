package io.ticklake.txlog.internal;

import io.ticklake.Commit;

/** The commits up to a version, read one at a time as they are asked for. Thread-safe. */
public final class History {
    private final LogFolder folder;
    private final CommitTimes times;
    private final long first;
    private final long last;

    /** The last {@code count} commits up to the version {@code last}, as far as the log still has them. */
    History(LogFolder folder, LogState latest, long last, long count) {
        this.folder = folder;
        this.last = last;
        times = new CommitTimes(folder, latest);
        first = Math.max(folder.oldestCommit(), last - count + 1);
    }

    public long first() {
        return first;
    }

    public long last() {
        return last;
    }

    /** One request. */
    public Commit commit(long version) {
        LogEntry entry = folder.commit(version);
        return entry.toCommit(times.millisOf(version, entry.timeMillis()), /* repeat= */ false);
    }
}

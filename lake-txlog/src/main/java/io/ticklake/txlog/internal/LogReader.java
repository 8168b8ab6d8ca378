package io.ticklake.txlog.internal;

import java.util.List;
import java.util.Optional;

/** Builds states from the log's files. */
final class LogReader {
    private final LogFolder folder;

    LogReader(LogFolder folder) {
        this.folder = folder;
    }

    /** The latest state, or empty if there is no table. */
    Optional<LogState> latest() {
        List<LogFile> files = folder.list(0, Long.MAX_VALUE);
        return files.isEmpty()
                ? Optional.empty()
                : Optional.of(at(files.get(files.size() - 1).version()));
    }

    /** A state brought up to date. If nothing is new, that takes one request. */
    LogState refresh(LogState known) {
        Optional<LogEntry> next = folder.findCommit(known.version() + 1);
        if (next.isEmpty()) {
            return known;
        }
        StateBuilder builder = new StateBuilder(folder.location(), known);
        LogEntry last = next.get();
        while (next.isPresent()) {
            last = next.get();
            last.actions().forEach(builder::apply);
            next = folder.findCommit(last.version() + 1);
        }
        return builder.build(last.version(), last.timeMillis());
    }

    /** The state at a version that is known to exist. */
    LogState at(long version) {
        StateBuilder builder = new StateBuilder(folder.location(), null);
        long timeMillis = 0;
        for (long next = 0; next <= version; next++) {
            LogEntry entry = folder.commit(next);
            entry.actions().forEach(builder::apply);
            timeMillis = entry.timeMillis();
        }
        return builder.build(version, timeMillis);
    }
}

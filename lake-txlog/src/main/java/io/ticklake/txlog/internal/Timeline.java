package io.ticklake.txlog.internal;

import io.ticklake.Commit;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Commits by time. The times are those written inside the commits, so a copy of the table has the same ones. */
record Timeline(LogFolder folder) {
    /** Every commit that the log still has, oldest first. */
    List<Commit> history(LogState latest) {
        return LongStream.rangeClosed(oldestCommit(), latest.version())
                .mapToObj(version -> folder.commit(version).toCommit())
                .toList();
    }

    /** The last version from {@code oldest} on that was committed at or before an instant, found by bisection. */
    OptionalLong versionAt(Instant time, long oldest, LogState latest) {
        if (!latest.time().isAfter(time)) {
            return OptionalLong.of(latest.version());
        }
        long atOrBefore = oldest - 1;
        long after = latest.version();
        while (after - atOrBefore > 1) {
            long middle = atOrBefore + (after - atOrBefore) / 2;
            if (Instant.ofEpochMilli(folder.commit(middle).timeMillis()).isAfter(time)) {
                after = middle;
            } else {
                atOrBefore = middle;
            }
        }
        return atOrBefore < oldest ? OptionalLong.empty() : OptionalLong.of(atOrBefore);
    }

    /** Version 0, unless another engine has cleaned up the log. */
    long oldestCommit() {
        if (folder.find(folder.commitKey(0)).isPresent()) {
            return 0;
        }
        try (Stream<LogFile> files = folder.list(0)) {
            return files.filter(LogFile::isCommit)
                    .mapToLong(LogFile::version)
                    .findFirst()
                    .orElse(Long.MAX_VALUE);
        }
    }
}

package io.ticklake.txlog.internal;

import io.ticklake.Commit;
import io.ticklake.txlog.internal.action.RemoveFile;
import io.ticklake.txlog.internal.codec.UriPaths;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Questions about the run of commits. Times are those written inside the commits, so a copy has the same ones. */
record Timeline(LogFolder folder) {
    /** Every commit that the log still has, oldest first. */
    List<Commit> history(LogState latest) {
        // Not a range, for which the list would be sized at once, by a version that a stray file can make huge.
        return LongStream.iterate(oldestCommit(), version -> version <= latest.version(), version -> version + 1)
                .mapToObj(version -> folder.commit(version).toCommit())
                .toList();
    }

    /** The last version from {@code oldest} on that was committed at or before an instant. */
    OptionalLong versionAt(Instant time, long oldest, LogState latest) {
        if (!latest.time().isAfter(time)) {
            return OptionalLong.of(latest.version());
        }
        long firstAfter = firstWhere(
                oldest,
                latest.version(),
                version -> Instant.ofEpochMilli(folder.commit(version).timeMillis())
                        .isAfter(time));
        return firstAfter <= oldest ? OptionalLong.empty() : OptionalLong.of(firstAfter - 1);
    }

    /** The version in which a batch landed. An id records it; for a stream, the log is searched. */
    long versionThatTook(BatchIdentity batch, LogState latest) {
        String writer = batch.writer();
        if (writer == null) {
            return batch.ids().stream()
                    .mapToLong(id -> latest.marks().batchVersion(id).orElseThrow())
                    .max()
                    .orElseThrow();
        }
        long oldest = Math.min(oldestCommit(), latest.version());
        Long lastBatchMillis = latest.marks().streamTimeMillis(writer);
        if (lastBatchMillis != null && batch.number() == latest.marks().streamPosition(writer)) {
            // The usual repeat is of the last batch, whose time is on record.
            return versionAt(Instant.ofEpochMilli(lastBatchMillis), oldest, latest)
                    .orElse(oldest);
        }
        LogReader reader = new LogReader(folder);
        return firstWhere(oldest, latest.version(), version -> batch.landedIn(reader.at(version)));
    }

    /** The paths of the files of every version from {@code horizon} to {@code latest}, and of every tagged one. */
    Set<String> neededFiles(LogState latest, long horizon) {
        Set<String> needed = new HashSet<>(latest.live().keySet());
        // A file of those versions is either still live, or was removed by a commit after the horizon.
        UriPaths paths = new UriPaths(folder.location());
        for (long version = Math.max(horizon + 1, oldestCommit()); version <= latest.version(); version++) {
            folder.commit(version).all(RemoveFile.class).forEach(remove -> needed.add(paths.decode(remove.path())));
        }
        for (long tagged : new TreeSet<>(latest.marks().tags().values())) {
            if (tagged < horizon) {
                needed.addAll(new LogReader(folder).at(tagged).live().keySet());
            }
        }
        return needed;
    }

    /** Version 0, unless another engine has cleaned up the log. */
    long oldestCommit() {
        if (folder.hasCommit(0)) {
            return 0;
        }
        try (Stream<LogFile> files = folder.list(0)) {
            return files.filter(LogFile::isCommit)
                    .mapToLong(LogFile::version)
                    .findFirst()
                    .orElse(Long.MAX_VALUE);
        }
    }

    /** Bisects for the first version at which a test turns true, as it is at {@code last}. */
    private static long firstWhere(long first, long last, LongPredicate test) {
        long low = first;
        long high = last;
        while (low < high) {
            long middle = low + (high - low) / 2;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return high;
    }
}

package io.ticklake.txlog.internal;

import io.ticklake.Commit;
import io.ticklake.error.ConflictException;
import io.ticklake.txlog.internal.action.Txn;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the commit that took a batch, and checks that it took the same rows. */
record Repeats(LogFolder folder, LogState latest) {
    /** The operation parameter in which a commit keeps a digest of what its writer was given. */
    static final String DIGEST = "ticklake.digest";

    /**
     * The answer to a batch that has {@link BatchIdentity#landedIn landed}: the commit that took it or, of several ids, the last.
     *
     * @param digest of the rows that were sent again; null if they need no comparing
     * @throws ConflictException if other rows landed under this identity
     */
    Commit answer(BatchIdentity batch, @Nullable Long digest) {
        List<LogEntry> commits = versionsThatTook(batch).stream()
                .map(version -> folder.findCommit(version).orElseGet(() -> new LogEntry(version, 0, "", List.of())))
                .toList();
        LogEntry last = commits.get(commits.size() - 1);
        if (digest != null
                && landedDigest(batch, commits)
                        .filter(landed -> !landed.equals(digest))
                        .isPresent()) {
            throw new ConflictException("Nothing was committed to " + folder.location() + ": " + batch
                    + " landed in version "
                    + last.version() + " with other rows. Give these rows "
                    + (batch instanceof BatchIdentity.StreamBatch stream
                            ? "the stream's next number, " + (latest.marks().streamPosition(stream.writer()) + 1)
                            : "an id of their own"));
        }
        return last.toCommit(
                new CommitTimes(folder, latest).millisOf(last.version(), last.timeMillis()), /* repeat= */ true);
    }

    /** Digests add up. There is none to compare if a commit lacks its own, or also took ids that were not sent again. */
    private static Optional<Long> landedDigest(BatchIdentity batch, List<LogEntry> commits) {
        Set<String> sent = batch instanceof BatchIdentity.Ids given ? Set.copyOf(given.ids()) : Set.of();
        long sum = 0;
        for (LogEntry commit : commits) {
            String digest = LogEntry.infoOf(commit.actions())
                    .map(info -> info.parameters().get(DIGEST))
                    .orElse("");
            if (!digest.matches("[0-9a-f]{16}")
                    || !commit.all(Txn.class)
                            .flatMap(txn -> Marks.batchIdOf(txn).stream())
                            .allMatch(sent::contains)) {
                return Optional.empty();
            }
            sum += HexFormat.fromHexDigitsToLong(digest);
        }
        return Optional.of(sum);
    }

    private List<Long> versionsThatTook(BatchIdentity batch) {
        return batch instanceof BatchIdentity.Ids given
                ? given.ids().stream()
                        .map(id -> latest.marks().batchVersion(id).orElseThrow())
                        .distinct()
                        .sorted()
                        .toList()
                : List.of(versionThatTook((BatchIdentity.StreamBatch) batch));
    }

    /** A stream records only its last batch, so the log is searched. */
    private long versionThatTook(BatchIdentity.StreamBatch batch) {
        long oldest = Math.min(folder.oldestCommit(), latest.version());
        Long lastBatchMillis = latest.marks().streamTimeMillis(batch.writer());
        if (lastBatchMillis != null && batch.number() == latest.marks().streamPosition(batch.writer())) {
            // The usual repeat is of the last batch, whose time is on record.
            long version = new CommitTimes(folder, latest)
                    .versionAt(Instant.ofEpochMilli(lastBatchMillis), oldest)
                    .orElse(oldest);
            if (folder.findCommit(version)
                    .filter(commit -> commit.actions().containsAll(batch.actions(version, lastBatchMillis)))
                    .isPresent()) {
                return version;
            }
        }
        LogReader reader = new LogReader(folder);
        return Versions.firstWhere(oldest, latest.version(), version -> batch.landedIn(reader.at(version)));
    }
}

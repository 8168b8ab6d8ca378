package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.Copy;
import io.ticklake.error.CancelledException;
import io.ticklake.error.ConflictException;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.action.AddFile;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * One run of a table's copy. The copy has a commit for each of the source's, under the same number, because arrival keys, tags
 * and batch ids all hold version numbers. The order of the steps is what makes it safe:
 *
 * <ol>
 *   <li><b>Read</b> the destination, and then the source. So no other run has written there from a later view than ours.
 *   <li><b>Commit</b> each version after its files have arrived. Whenever the run ends, the destination is whole.
 *   <li><b>Delete</b> what has expired, as the destination's own log now says.
 * </ol>
 *
 * <p>If a racing run takes a version, or a vacuum takes a file of the source, it begins again. Not thread-safe.
 */
public final class LogCopy {
    private static final int MAX_ATTEMPTS = 1000;

    /** How many commits are read side by side, and have their files sent side by side. */
    private static final int WINDOW = 128;

    private final TableLog log;
    private final TableLogs destinations;
    private final String destinationKey;
    private final Copy options;
    private final Rows rows;
    private final Map<String, Long> sent = new ConcurrentHashMap<>();
    private long versionsCopied;

    /** The part of the work that needs threads or opens data files. */
    public interface Rows {
        /**
         * Brings the wanted rows of some files to the destination. For each it returns the files that hold them there: the
         * file itself, pieces of it, or none.
         */
        List<List<FileEntry>> copy(LogState version, List<FileEntry> files, CopiedFiles destination);

        /** Makes a request for each input, perhaps side by side, and returns the answers in order. */
        <T, R> List<R> requestAll(Iterator<T> inputs, Function<T, R> request);
    }

    public LogCopy(TableLog log, TableLogs destinations, String destinationKey, Copy options, Rows rows) {
        this.log = log;
        this.destinations = destinations;
        this.destinationKey = destinationKey;
        this.options = options;
        this.rows = rows;
    }

    public Copy.Report run() {
        Backoff backoff = new Backoff();
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            Optional<Copy.Report> report = attempt();
            if (report.isPresent()) {
                return report.get();
            }
            backoff.pause();
        }
        throw new ConflictException("Other copies or vacuums overtook the copy of "
                + log.folder().location() + " " + MAX_ATTEMPTS + " times; copy again");
    }

    /** Empty if it was overtaken. */
    private Optional<Copy.Report> attempt() {
        CopyDestination destination = new CopyDestination(destinations, destinationKey, options.filtersRows(), sent);
        CopySource source = new CopySource(log, options);
        Optional.ofNullable(destination.latest()).ifPresent(source::requireEarlierCopy);
        try {
            if (!copyCommits(source, destination)) {
                return Optional.empty();
            }
            replaceLostFiles(source, destination);
        } catch (NotFoundException | CorruptDataException e) {
            if (source.isOutdated()) {
                return Optional.empty();
            }
            throw e;
        }
        long removed = destination.deleteExpired();
        return Optional.of(report(requireNonNull(destination.latest()), removed));
    }

    private boolean copyCommits(CopySource source, CopyDestination destination) {
        CopiedCommits commits = new CopiedCommits(source, destination, rows, options.filtersRows());
        for (long next = destination.nextVersion(); next <= source.lastVersion(); next = destination.nextVersion()) {
            // Version 0 goes alone: it claims the folder before any file is sent.
            long last = next == 0 ? 0 : Math.min(source.lastVersion(), next + WINDOW - 1);
            List<LogEntry> window =
                    rows.requestAll(LongStream.rangeClosed(next, last).iterator(), source::commit);
            if (!options.filtersRows()) {
                rows.copy(source.chosen(), filesAddedBy(window, source), destination.files());
            }
            for (LogEntry original : window) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancelledException("The copy of " + source.location() + " was interrupted");
                } else if (!destination.commit(commits.copyOf(original))) {
                    return false;
                }
                versionsCopied++;
            }
        }
        return true;
    }

    /** What these commits will need, for the most part. A live writer adds one small file in each. */
    private static List<FileEntry> filesAddedBy(List<LogEntry> commits, CopySource source) {
        Definition table = source.chosen().definition();
        return commits.stream()
                .filter(commit -> source.keeps(commit.version()))
                .flatMap(commit -> commit.all(AddFile.class))
                .filter(add -> add.vector() == null)
                .map(add -> new LiveFile(table.paths().decode(add.path()), add).entry(table))
                .distinct()
                .toList();
    }

    /** A run never reports success over a destination that lacks a file. */
    private void replaceLostFiles(CopySource source, CopyDestination destination) {
        NavigableSet<String> lost = destination.lostPaths();
        if (!lost.isEmpty()) {
            resend(source.chosen().files(), lost, source, destination);
            lost = destination.lostPaths();
        }
        if (!lost.isEmpty()) {
            resend(source.audit().needed(), lost, source, destination);
            lost = destination.lostPaths();
        }
        if (!lost.isEmpty()) {
            throw new CorruptDataException("The copy has lost " + destination.locate(lost.first())
                    + ", and the source has no such file; drop the copy, and copy again");
        }
    }

    private void resend(List<FileEntry> files, Set<String> lost, CopySource source, CopyDestination destination) {
        List<FileEntry> wanted = files.stream()
                .filter(file -> lost.contains(file.path())
                        || (file.vector() != null
                                && file.vector().path() != null
                                && lost.contains(file.vector().path())))
                .toList();
        rows.copy(source.chosen(), wanted, destination.files());
    }

    private Copy.Report report(LogState copy, long filesRemoved) {
        return new Copy.Report(
                log.folder().tableKey(),
                copy.version(),
                Change.rows(copy.files().stream()),
                versionsCopied,
                sent.size(),
                sent.values().stream().mapToLong(Long::longValue).sum(),
                copy.livePaths().stream()
                        .filter(path -> !sent.containsKey(path))
                        .count(),
                filesRemoved);
    }
}

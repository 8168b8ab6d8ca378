package io.ticklake.txlog.internal;

import io.ticklake.Column;
import io.ticklake.TableSpec;
import io.ticklake.error.ConflictException;
import io.ticklake.internal.filter.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * When a change that was prepared on one version may follow another. Each rule compares what the writer assumed with
 * the current state, and names what no longer holds. If none objects, committing now gives the same table as if the
 * writer had started now.
 *
 * <p>No rule sets an append against another append or a compaction: an append assumes nothing about the table's files.
 */
final class ConflictRules {
    /** How long a write may take. Vacuum spares files that no commit names for {@link Sweeper#ORPHAN_GRACE}, which is longer. */
    static final Duration MAX_WRITE_TIME = Duration.ofDays(1);

    /** The rules after which it helps to look at the table's files again. */
    static final List<Rule> ON_FILES = List.of(
            ConflictRules::removedFilesAreStillLive,
            ConflictRules::noNewFileMayMatchTheDelete,
            ConflictRules::noFileEnteredAMergedRange);

    private static final List<Rule> ON_TABLE =
            List.of(ConflictRules::columnsStillFit, ConflictRules::noBatchIdHasLanded, ConflictRules::streamHasNoGap);

    /** Says why a change cannot follow a state, or nothing if it can. */
    @FunctionalInterface
    interface Rule {
        Optional<String> objection(Change change, LogState current);
    }

    private ConflictRules() {}

    static void check(Change change, LogState current, Instant now) {
        Optional<String> objection = writeIsInTime(change, current, now)
                .or(() -> firstBroken(ON_TABLE, change, current))
                .or(() -> firstBroken(ON_FILES, change, current));
        if (objection.isPresent()) {
            throw new ConflictException(
                    "Nothing was committed to " + current.definition().location() + ", now at version "
                            + current.version() + ": " + objection.get());
        }
    }

    static Optional<String> firstBroken(List<Rule> rules, Change change, LogState current) {
        return rules.stream()
                .flatMap(rule -> rule.objection(change, current).stream())
                .findFirst();
    }

    /** If two commits could remove one file, the second would copy its rows again, or undo the first's delete. */
    private static Optional<String> removedFilesAreStillLive(Change change, LogState current) {
        return change.removed.stream()
                .filter(file -> !current.contains(file.path()))
                .findFirst()
                .map(file -> "another commit has removed " + file.path() + "; try again");
    }

    /** A delete covers every row that comes before it in the log, also those that landed while it worked. */
    private static Optional<String> noNewFileMayMatchTheDelete(Change change, LogState current) {
        if (change.deleted.isConstant(false)) {
            return Optional.empty();
        }
        return current.filesNotIn(change.base).stream()
                .filter(file -> change.deleted.verdict(column -> file.statsOf(column.name())) != Verdict.NONE)
                .findFirst()
                .map(file ->
                        "another commit has added " + file.path() + ", whose rows may match the filter; try again");
    }

    /** Merged rows all get the range's lowest key, so they would overtake the tied rows of a file left inside it. */
    private static Optional<String> noFileEnteredAMergedRange(Change change, LogState current) {
        if (change.merged.isEmpty()) {
            return Optional.empty();
        }
        return current.filesNotIn(change.base).stream()
                .filter(file -> change.merged.stream().anyMatch(range -> range.contains(file)))
                .findFirst()
                .map(file -> "another commit has put " + file.path() + " among the files being compacted; try again");
    }

    /** A file may lack nullable columns that were added since. Any other change of schema makes it wrong. */
    private static Optional<String> columnsStillFit(Change change, LogState current) {
        TableSpec now = current.spec();
        return change.writtenWith.stream()
                .filter(spec -> !fits(spec, now))
                .findFirst()
                .map(spec -> "the table's definition changed during the write, and its columns are now " + now.schema()
                        + "; write again");
    }

    /** If all ids had landed, the write would be a repeat. If only some have, neither answer is right. */
    private static Optional<String> noBatchIdHasLanded(Change change, LogState current) {
        return change.identity.ids().stream()
                .filter(id -> current.marks().batchVersion(id).isPresent())
                .findFirst()
                .map(id -> "batch '" + id
                        + "' has landed before, but others of this transaction have not; write again without it");
    }

    /** If a stream's batch could skip a number, the late one would be taken for a repeat and dropped. */
    private static Optional<String> streamHasNoGap(Change change, LogState current) {
        String writer = change.identity.writer();
        return writer != null && change.identity.isEarlyIn(current)
                ? Optional.of("stream '" + writer + "' must send batch "
                        + (current.marks().streamPosition(writer) + 1) + " next, not " + change.identity.number())
                : Optional.empty();
    }

    /**
     * Vacuum may have taken an overdue write's files for orphans. Time counts as passed if either our clock or the log
     * says so, because it is the vacuum's clock, not ours, that decides what is old.
     */
    private static Optional<String> writeIsInTime(Change change, LogState current, Instant now) {
        Instant logStart = Collections.max(List.of(change.started, change.begunOn));
        boolean overdue = now.isAfter(change.started.plus(MAX_WRITE_TIME))
                || current.time().isAfter(logStart.plus(MAX_WRITE_TIME));
        return overdue && !change.added.isEmpty()
                ? Optional.of("the write began at " + change.started + ", over " + MAX_WRITE_TIME.toHours()
                        + " hours ago, so a vacuum may have deleted its files; write again, in smaller transactions")
                : Optional.empty();
    }

    private static boolean fits(TableSpec written, TableSpec now) {
        List<Column> columns = now.schema().columns();
        int shared = written.schema().size();
        return shared <= columns.size()
                && columns.subList(0, shared).equals(written.schema().columns())
                && columns.subList(shared, columns.size()).stream().allMatch(Column::nullable)
                && written.schema(now.schema()).fileOptions(now.fileOptions()).equals(now);
    }
}

package io.ticklake.txlog.internal;

import io.ticklake.error.ConflictException;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.internal.SpecFit;
import io.ticklake.internal.filter.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When a change that was prepared on one version may follow another. Each rule compares what the writer assumed with
 * the current state, and names what no longer holds. If none objects, committing now gives the same table as if the
 * writer had started now.
 *
 * <p>Without a key, no rule sets an append against another append or a compaction: it assumes nothing about the
 * table's files.
 */
final class ConflictRules {
    /** How long a write may take. Vacuum spares files that no commit names for {@link Orphans#GRACE}, which is longer. */
    static final Duration MAX_WRITE_TIME = Duration.ofDays(1);

    /** The rules after which it helps to look at the table's files again. */
    static final List<Rule> ON_FILES = List.of(
            ConflictRules::removedFilesAreStillLive,
            ConflictRules::noNewFileMayMatchTheDelete,
            ConflictRules::noFileEnteredAMergedRange,
            ConflictRules::noFileChangedWhereKeysWereChecked);

    static final List<Rule> ON_TABLE = List.of(
            ConflictRules::specStillFits,
            ConflictRules::columnsAreStillTheSame,
            (change, current) -> change.identity.objection(current));

    /** Says why a change cannot follow a state, or nothing if it can. */
    @FunctionalInterface
    interface Rule {
        Optional<String> objection(Change change, LogState current);
    }

    private ConflictRules() {}

    static void check(Change change, LogState current, Instant now) {
        Optional<String> objection = writeIsInTime(change, now)
                .or(() -> firstBroken(ON_TABLE, change, current))
                .or(() -> firstBroken(ON_FILES, change, current));
        if (objection.isPresent()) {
            throw conflict(current, objection.get());
        }
    }

    static ConflictException conflict(LogState current, String objection) {
        return new ConflictException("Nothing was committed to "
                + current.definition().location() + ", now at version " + current.version() + ": " + objection);
    }

    static Optional<String> firstBroken(List<Rule> rules, Change change, LogState current) {
        return rules.stream()
                .flatMap(rule -> rule.objection(change, current).stream())
                .findFirst();
    }

    /** If two commits could remove one file, the second would copy its rows again, or undo the first's delete. */
    private static Optional<String> removedFilesAreStillLive(Change change, LogState current) {
        return change.removed.stream()
                .filter(file -> !current.contains(file))
                .findFirst()
                .map(file -> "another commit has "
                        + (current.contains(file.path()) ? "changed the deletion vector of " : "removed ") + file.path()
                        + "; try again");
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

    /** A new file there may hold one of our keys, and one that has gone may have held a tick that we skipped. */
    private static Optional<String> noFileChangedWhereKeysWereChecked(Change change, LogState current) {
        if (change.keyed.isConstant(false) || current.version() == change.base.version()) {
            return Optional.empty();
        }
        return Stream.concat(current.filesNotIn(change.base).stream(), change.base.filesNotIn(current).stream())
                .filter(file -> change.keyed.verdict(column -> file.statsOf(column.name())) != Verdict.NONE)
                .findFirst()
                .map(file -> "another commit has added or removed " + file.path()
                        + ", whose keys may be among ours; try again");
    }

    /** A file may lack nullable columns that were added since. Any other change of columns, or of the key, makes it wrong. */
    private static Optional<String> specStillFits(Change change, LogState current) {
        return change.writtenWith.stream()
                .flatMap(spec -> SpecFit.difference(spec, current.spec()).stream())
                .findFirst()
                .map(difference ->
                        "the table's definition changed during the write, and " + difference + "; write again");
    }

    /** Under column mapping, a name may have passed to another column of the same type, which no spec shows. */
    private static Optional<String> columnsAreStillTheSame(Change change, LogState current) {
        PhysicalNames now = current.deltaSchema().names();
        PhysicalNames read = change.base.deltaSchema().names();
        return Stream.concat(
                        movedAmong(change.base.spec().schema().names(), read, now),
                        change.added.stream()
                                .flatMap(file -> movedAmong(file.stats().keySet(), file.names(), now)))
                .findFirst()
                .map(column -> "the name '" + column + "' has passed to another column during the write; write again");
    }

    private static Stream<String> movedAmong(Collection<String> columns, PhysicalNames then, PhysicalNames now) {
        return then.equals(now) ? Stream.empty() : columns.stream().filter(column -> !now.finds(column, then));
    }

    /** Any engine's vacuum may have taken an overdue write's files for orphans. Ours also says so; see {@link Orphans}. */
    private static Optional<String> writeIsInTime(Change change, Instant now) {
        boolean overdue = now.isAfter(change.started.plus(MAX_WRITE_TIME));
        return overdue && !change.added.isEmpty()
                ? Optional.of("the write began at " + change.started + ", over " + MAX_WRITE_TIME.toHours()
                        + " hours ago, so a vacuum may have deleted its files; write again, in smaller transactions")
                : Optional.empty();
    }
}

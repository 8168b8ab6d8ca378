package io.ticklake.engine.internal.upkeep;

import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Maintenance;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Pruning;
import io.ticklake.engine.internal.scan.RowCounter;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Binder;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import io.ticklake.txlog.internal.LogState;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The removal of a table's old sessions, planned on one version.
 *
 * @param firstKept the first trading date that stays
 * @param rows how many rows go
 * @param filesAdded the files that keep some of their rows, and are written anew
 * @param filesRemoved the files that lose some or all
 * @param filesLeft the table's files afterwards, in arrival order. One that is written anew has its old name and size here.
 */
record Expiry(LocalDate firstKept, long rows, int filesAdded, int filesRemoved, List<FileEntry> filesLeft) {
    /** Without this wait, a file that holds many sessions would be rewritten every night to lose one. */
    private static final int DAYS_BETWEEN_REWRITES = 7;

    /** Empty if nothing is due. It opens only the files that it would rewrite. */
    static Optional<Expiry> plan(Maintainable table, LogState state, Duration keep, Instant now) {
        TableSpec spec = state.spec();
        TickTimes times = new TickTimes(spec, state.files());
        Optional<Instant> oldest = times.first();
        Optional<Instant> newest = times.lastPlausible(now);
        if (oldest.isEmpty()
                || newest.isEmpty()
                || Duration.between(oldest.get(), newest.get()).compareTo(keep) < 0) {
            return Optional.empty();
        }
        LocalDate firstKept = spec.session().dateOf(newest.get().minus(keep));
        Predicate old = Binder.bind(before(firstKept), spec);
        boolean rewrites = state.files().stream().anyMatch(file -> Pruning.verdict(file, old) == Verdict.SOME);
        if (rewrites && spec.session().dateOf(oldest.get()).isAfter(firstKept.minusDays(DAYS_BETWEEN_REWRITES))) {
            return Optional.empty();
        }
        return Optional.of(count(table, state, firstKept, old)).filter(expiry -> expiry.rows > 0);
    }

    /** An ordinary delete, so it is atomic, safe beside writers, and undone by a restore. */
    Commit commit(Table table) {
        try (Transaction transaction = table.begin()) {
            return transaction
                    .delete(before(firstKept))
                    .message("Expire the sessions before " + firstKept)
                    .metadata(Map.of(Maintenance.EXPIRED_BEFORE, firstKept.toString()))
                    .commit();
        }
    }

    private static Expiry count(Maintainable table, LogState state, LocalDate firstKept, Predicate old) {
        long rows = 0;
        int rewritten = 0;
        List<FileEntry> left = new ArrayList<>();
        for (FileEntry file : state.files()) {
            if (Pruning.verdict(file, old) == Verdict.NONE) {
                left.add(file);
                continue;
            }
            FileSet alone = table.fileSet(state.spec(), List.of(file));
            long going = RowCounter.count(alone, old);
            long staying = RowCounter.count(alone, Predicate.constant(true)) - going;
            rows += going;
            if (staying > 0) {
                left.add(file.rows(staying));
                rewritten += going > 0 ? 1 : 0;
            }
        }
        return new Expiry(firstKept, rows, rewritten, state.files().size() - left.size() + rewritten, left);
    }

    private static Filter before(LocalDate date) {
        return Filter.less(TableSpec.DATE, date);
    }
}

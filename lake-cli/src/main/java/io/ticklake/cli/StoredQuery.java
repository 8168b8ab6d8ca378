package io.ticklake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Commit;
import io.ticklake.Coverage;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TickSource;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.VersionDigested;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.RealPaths;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stores a query's rows in one commit, and never twice. The commit's batch id is {@code query:PLAN:INPUTS:RUN}, with
 * digests of the plan and of its inputs' versions, and the number of earlier runs of that plan. So runs that race agree on
 * the id, and only one lands. A later run is stored if the table holds none of its times.
 */
final class StoredQuery {
    private final TickSource rows;
    private final TableRef target;
    private final Console console;
    private final String planPrefix;
    private final String inputsPrefix;

    /** From the first to the last time of one symbol's rows. */
    private record Span(Instant first, Instant last) {
        Span including(Span other) {
            return new Span(
                    first.isBefore(other.first) ? first : other.first, last.isAfter(other.last) ? last : other.last);
        }

        boolean overlaps(@Nullable Span other) {
            return other != null && !first.isAfter(other.last) && !other.first.isAfter(last);
        }
    }

    /** The inputs are the scans that the rows are made from. */
    StoredQuery(TickSource rows, List<Scan> inputs, TableRef target, Console console) {
        this.rows = rows;
        this.target = target;
        this.console = console;
        String versions = inputs.stream()
                .map(scan -> ((VersionDigested) scan).versionDigest())
                .collect(Collectors.joining(" "));
        planPrefix = "query:" + digest(planWithoutVersions(rows)) + ":";
        inputsPrefix = planPrefix + digest(versions) + ":";
    }

    /** Tells what it did, and returns the number of rows that it added. */
    long storeIn(Lake lake) {
        Optional<Table> existing = lake.findTable(target.name());
        if (existing.isPresent()) {
            return appendOnce(existing.get());
        }
        requireOutsideInputs();
        try {
            return BulkAccess.of(lake).createTable(target.name(), rows, table -> commit(table, 0));
        } catch (AlreadyExistsException e) {
            // Another process may have made it just now.
            return appendOnce(lake.findTable(target.name()).orElseThrow(() -> e));
        }
    }

    /** A new table's files would be taken for part of the folder or table around it. */
    private void requireOutsideInputs() {
        for (String input : BulkAccess.locations(rows)) {
            if (asFolder(target.lake()).startsWith(asFolder(input))) {
                throw new InvalidInputException(
                        target.location() + " would become part of " + input + "; name a table outside that folder");
            }
        }
    }

    /** A location without links, and with one slash at its end. */
    private static String asFolder(String location) {
        return Locations.onDisk(location)
                .map(path -> RealPaths.of(path).toUri().toString())
                .orElse(location)
                .replaceFirst("/*$", "/");
    }

    private long appendOnce(Table table) {
        Snapshot latest = table.snapshot();
        SortedMap<String, Long> runs = latest.batches(planPrefix);
        // A key settles duplicates by itself.
        if (runs.isEmpty() || latest.spec().key() != null || !overlapsRowsOf(latest)) {
            return commit(table, runs.size());
        }
        long lastRun = Collections.max(runs.values());
        if (latest.batches(inputsPrefix).containsValue(lastRun)) {
            return tellRepeat(lastRun);
        }
        throw new InvalidInputException("Version " + lastRun + " of " + target.location()
                + " stored this query from another version of its input, and these rows would double those."
                + " First remove the old ones with 'ticklake delete', all or from the start of the first that has changed."
                + " Then choose the rows from that time on with --from");
    }

    private long commit(Table table, int earlierRuns) {
        Commit commit;
        try (Transaction transaction = table.begin()) {
            commit =
                    transaction.batchId(inputsPrefix + earlierRuns).append(rows).commit();
        }
        if (commit.repeat()) {
            return tellRepeat(commit.version());
        }
        console.tell("Stored " + Words.count(commit.rowsAdded(), "row") + " in " + target.location() + ", version "
                + commit.version()
                + (commit.rowsSkipped() == 0 ? "" : "; its key skipped " + Words.number(commit.rowsSkipped())));
        return commit.rowsAdded();
    }

    private long tellRepeat(long version) {
        console.tell("Stored nothing: version " + version + " of " + target.location()
                + " stored this query of the same input");
        return 0;
    }

    private boolean overlapsRowsOf(Snapshot table) {
        Map<String, Span> fresh = spansOf(rows);
        Optional<Span> all = fresh.values().stream().reduce(Span::including);
        if (all.isEmpty()) {
            return false;
        }
        Map<String, Span> stored = spansOf(table.scan()
                .from(all.get().first())
                .where(Filter.atMost(table.spec().timeColumn(), all.get().last())));
        return fresh.entrySet().stream().anyMatch(span -> span.getValue().overlaps(stored.get(span.getKey())));
    }

    private static Map<String, Span> spansOf(TickSource source) {
        return source.bySymbolAlone().coverage(Duration.ZERO).days().stream()
                .collect(Collectors.toMap(
                        Coverage.Day::symbol, day -> new Span(day.first(), day.last()), Span::including));
    }

    /** In replay order, as it is stored, so that a scan and a replay of one table are the same query. */
    private static String planWithoutVersions(TickSource rows) {
        String plan = (rows instanceof Scan scan ? scan.inTimeOrder() : rows).describe();
        for (String input : BulkAccess.inputs(rows)) {
            plan = plan.replace(input + " ", input.replaceFirst("@\\d+$", "") + " ");
        }
        return plan + rows.schema() + rows.session();
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}

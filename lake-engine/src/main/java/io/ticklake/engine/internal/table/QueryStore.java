package io.ticklake.engine.internal.table;

import io.ticklake.Commit;
import io.ticklake.Stored;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.internal.bulk.TableAccess;
import io.ticklake.engine.internal.stored.QueryMemory;
import io.ticklake.engine.internal.stored.Revision;
import io.ticklake.engine.internal.stored.StoredQuery;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.ConflictException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.BatchSink;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.RealPaths;
import io.ticklake.txlog.internal.Backoff;
import io.ticklake.txlog.internal.BatchIdentity;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.action.Remarks;
import java.util.List;
import java.util.Optional;

/** One {@link Lake#store}: it commits a {@link Revision}, and makes it anew if another writer overtakes it. */
final class QueryStore {
    private final EngineLake lake;
    private final String name;
    private final TickSource rows;
    private final SourceRows source;
    private final StoredQuery query;

    QueryStore(EngineLake lake, String name, TickSource rows) {
        this.lake = lake;
        this.name = name;
        this.rows = rows;
        source = new SourceRows(rows);
        query = new StoredQuery(rows, asFolder(lake.toString()));
    }

    Stored run() {
        Optional<Table> existing = lake.findTable(name);
        if (existing.isPresent()) {
            return storeIn(existing.get());
        }
        requireOutsideInputs();
        try {
            return lake.createTable(name, rows, this::storeIn);
        } catch (AlreadyExistsException e) {
            // Another process may have made it just now.
            return storeIn(lake.findTable(name).orElseThrow(() -> e));
        }
    }

    private Stored storeIn(Table target) {
        TableFiles table = new TableFiles(lake, name, TableAccess.of(target).log());
        LogState state = table.log().latest();
        requireFit(state.spec());
        requireOutsideInputs();
        Backoff backoff = new Backoff();
        for (int plans = 1; ; plans++) {
            QueryMemory memory = new QueryMemory(query, state);
            if (plans > 1 && memory.isAheadOf(query)) {
                return new Stored(state.version(), 0, 0, 0, 0, 0, List.of(), List.of(), List.of(), List.of());
            }
            try {
                return revise(table, state, memory);
            } catch (ConflictException e) {
                if (plans == ChangeCommitter.MAX_PLANS || table.log().latest().version() == state.version()) {
                    throw e;
                }
            }
            backoff.pause();
            state = table.log().latest();
        }
    }

    private Stored revise(TableFiles table, LogState state, QueryMemory memory) {
        TableSpec spec = state.spec();
        Revision revision = new Revision(
                query,
                memory,
                table.fileSet(spec, state.files()),
                (part, sink) -> new SourceRows(part).copyTo(spec, () -> sink));
        if (revision.hasWork()) {
            try (EngineTransaction transaction = new EngineTransaction(table, BatchIdentity.none())) {
                revision.deletion().ifPresent(transaction::delete);
                BatchSink write = transaction.batches();
                if (!table.log().known().spec().equals(spec)) {
                    throw overtaken();
                }
                revision.writeTo(write);
                if (revision.changesTable()) {
                    return commit(transaction, state, revision);
                }
            }
        }
        return revision.outcome(state.version(), null);
    }

    private Stored commit(EngineTransaction transaction, LogState state, Revision revision) {
        Lineage lineage = new Lineage();
        lineage.add(rows);
        transaction.metadata(lineage.addTo(Remarks.NONE).metadata());
        Commit commit = transaction.commitOn(state, revision.assumed(), revision::idsFor);
        if (commit.repeat()) {
            throw overtaken();
        }
        return revision.outcome(commit.version(), commit);
    }

    /** Days and symbols must mean the same on both sides. */
    private void requireFit(TableSpec table) {
        source.requireSameMeaning(table);
        TableSpec own = source.newSpec();
        for (String column : own.schema().names()) {
            if (table.schema().find(column).isEmpty()) {
                throw new InvalidInputException("The query has a column '" + column + "' that " + lake.locate(name)
                        + " lacks. Add it to that table, or select the other columns");
            }
        }
        if (!own.timeColumn().equalsIgnoreCase(table.timeColumn())
                || !own.symbolColumn().equalsIgnoreCase(table.symbolColumn())) {
            throw new InvalidInputException("The source's time and symbol are '" + own.timeColumn() + "' and '"
                    + own.symbolColumn() + "', and those of " + lake.locate(name) + " are '" + table.timeColumn()
                    + "' and '" + table.symbolColumn() + "'; write to a new table that is made from it");
        }
    }

    /** The rows would be part of the next run's input. */
    private void requireOutsideInputs() {
        String target = realFolder(lake.locate(name));
        for (String input : BulkAccess.locations(rows)) {
            if (target.equals(realFolder(input))) {
                throw new InvalidInputException("The query reads " + lake.locate(name)
                        + ", so each run would read the rows of the last; store it in another table");
            } else if (target.startsWith(realFolder(input))) {
                throw new InvalidInputException(
                        lake.locate(name) + " would become part of " + input + "; name a table outside that folder");
            }
        }
    }

    private ConflictException overtaken() {
        return new ConflictException(
                "Nothing was committed to " + lake.locate(name) + ": another writer changed it meanwhile; try again");
    }

    /** A location without links, as a folder. */
    private static String realFolder(String location) {
        return asFolder(Locations.onDisk(location)
                .map(path -> RealPaths.of(path).toUri().toString())
                .orElse(location));
    }

    private static String asFolder(String location) {
        return location.replaceFirst("/*$", "/");
    }
}

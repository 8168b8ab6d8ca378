package io.ticklake.engine.internal.bulk;

import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.SourceOptions;
import io.ticklake.Table;
import io.ticklake.TickSource;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.query.EngineScan;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.TableFacts;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BatchSink;
import io.ticklake.store.ObjectStore;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * The engine as imports and exports see it: rows go in and out as {@link Batch}es, and a load records in its own commit
 * what the next one needs to know. Tables, snapshots and sources must be a lake's own. Thread-safe.
 *
 * <pre>{@code
 * BulkAccess engine = BulkAccess.of(lake);
 * try (BulkAccess.Write write = BulkAccess.begin(table);
 *         BulkAccess.Batches rows = BulkAccess.read(engine.scan(store, "ticks.parquet", SourceOptions.DEFAULTS))) {
 *     BatchSink sink = write.batches();
 *     for (Batch batch; (batch = rows.next()) != null; ) {
 *         sink.add(convert(batch));
 *     }
 *     write.contentIds(receipts).rememberMappingIfAbsent(mapping).message("Import ticks.parquet").commit();
 * }
 * }</pre>
 */
public interface BulkAccess {
    static BulkAccess of(Lake lake) {
        return own(lake, BulkAccess.class);
    }

    /** Begins a transaction, as {@link Table#begin} does. */
    static Write begin(Table table) {
        return of(table.begin());
    }

    /** The bulk side of an open transaction. */
    static Write of(Transaction transaction) {
        return own(transaction, Write.class);
    }

    /** What earlier loads have recorded, as of a version. */
    static Loads loads(Snapshot snapshot) {
        return own(snapshot, Loads.class);
    }

    /**
     * The rows and columns of {@link TickSource#toArrow}, in the same order. A plain {@link Scan} gives file after file,
     * each in the order of its rows, and needs no time or symbol column. {@link Scan#inTimeOrder()}, bars, joins and
     * merges give replay order.
     */
    static Batches read(TickSource source) {
        return new BatchReader(PlannedSource.of(source).open(), source.schema());
    }

    /** The same, planned for no more than this much memory. */
    static Batches read(TickSource source, long maxBytes) {
        return new BatchReader(PlannedSource.of(source).open().cappedAt(maxBytes), source.schema());
    }

    /** As {@link TickSource#toArrow}, but never with dictionaries. */
    static ArrowReader readPlainArrow(TickSource source, BufferAllocator allocator) {
        return PlannedSource.of(source).toArrow(allocator, false);
    }

    /**
     * What is known of a source's selected columns. Empty for another tool's data, of which it would only be guessed, and
     * for a merge of several sessions.
     */
    static Optional<TableFacts> facts(TickSource source) {
        return Optional.of(PlannedSource.of(source).type())
                .filter(RowType::isStated)
                .map(type -> type.factsOf(source.schema()).within(source.schema()));
    }

    /**
     * What a source goes by, be it recorded, guessed or chosen by {@link SourceOptions}. A merge of several sessions has its first.
     * The time and symbol columns are named even if they are not selected.
     */
    static TableFacts assumedFacts(TickSource source) {
        return PlannedSource.of(source).type().factsOf(source.schema());
    }

    /** Each table that a source reads, as {@code location@version}; of a file or folder without a log, the location alone. */
    static List<String> inputs(TickSource source) {
        return PlannedSource.of(source).scans().map(TableScan::name).toList();
    }

    /** Each table, folder or file that a source reads, as its store locates it. */
    static List<String> locations(TickSource source) {
        return PlannedSource.of(source)
                .scans()
                .flatMap(scan -> scan.files().locations().stream())
                .toList();
    }

    /** A scan of a table over these data files, in order of arrival, in place of its version's. */
    static Scan ofFiles(Scan scan, List<FileEntry> files) {
        return own(scan, EngineScan.class).ofFiles(files);
    }

    /** The lake's threads and memory, for an importer to share. */
    Resources resources();

    /** Whether the lake was opened at a table's own folder, and not at the one above it. */
    boolean isTableItself();

    /** As {@link Lake#createTable(String, TickSource)}, with the caller's own write of the rows, whose result it returns. */
    <T> T createTable(String name, TickSource rows, Function<Table, T> firstWrite);

    /** The path or URI of the table of this name, which need not exist. */
    String locate(String table);

    /**
     * As {@link Lake#scan(String, SourceOptions)}, for a Parquet file, a folder of them or a Delta table in any store. It
     * uses this lake's threads and memory, and counts in its usage. The caller closes the store after the last read.
     */
    Scan scan(ObjectStore store, String key, SourceOptions options);

    /** A transaction that also takes batches. Like its rows, what it remembers is dropped if it is a {@link Commit#repeat() repeat}. */
    interface Write extends Transaction {
        /** Begins a write, as {@link #appender()} does. */
        BatchSink batches();

        /** Begins a write that takes the place of the rows which match, as {@link #replace(Filter)} does. */
        BatchSink batchesReplacing(Filter filter);

        /** As {@link #batchIds}, for ids that are made from the rows themselves, so that a repeat's rows need no comparing. */
        Write contentIds(Collection<String> ids);

        /** Makes this the table's {@link Loads#importMapping mapping}, in the commit of the rows. It conflicts with nothing. */
        Write rememberMapping(String mapping);

        /** As {@link #rememberMapping}, unless the table has one when the commit lands: of racing loads, the first wins. */
        Write rememberMappingIfAbsent(String mapping);
    }

    /** What a version of a table knows of the loads so far. */
    interface Loads {
        /**
         * The mapping that a load has remembered, as lines of {@code name = value}. The engine only stores and shows it. A
         * restore brings back the mapping of its version, or the lack of one.
         */
        Optional<String> importMapping();

        /**
         * Those of these {@link Snapshot#batches batch ids} whose commit a restore has undone, and no later restore has
         * brought back. A delete undoes nothing. Ask for all ids in one call.
         *
         * <p>It makes no request while each commit has a file left. Otherwise it reads the commits that no earlier call
         * has read; the next transaction on the same {@link Table} object records how far that was.
         *
         * <p>An undone id stays taken, since a later restore may bring its rows back. To load them again, use a new id
         * that racing loads agree on, such as the old one plus the version that took it, and count the rows as loaded
         * while any of their ids is not undone.
         */
        Set<String> undoneAmong(Collection<String> batchIds);
    }

    /** A read. It holds memory until it is closed. Not thread-safe. */
    interface Batches extends AutoCloseable {
        /**
         * The next rows, or null after the last. A batch has the source's schema and 1 to a few thousand rows. It is the
         * caller's to keep, change or hand to another thread, and no longer counts against the budget.
         */
        @Nullable
        Batch next();

        @Override
        void close();
    }

    private static <T> T own(Object given, Class<T> side) {
        if (!side.isInstance(given)) {
            throw new InvalidInputException("Only what TickLake.open gives can be used here, not a "
                    + given.getClass().getName());
        }
        return side.cast(given);
    }
}

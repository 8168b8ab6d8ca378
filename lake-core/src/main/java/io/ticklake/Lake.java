package io.ticklake;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnsupportedFeatureException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * A folder or bucket of tables. It owns the threads, the memory budget, the caches and the counters that they share.
 * Thread-safe.
 */
public interface Lake extends AutoCloseable {
    /**
     * Creates an empty table, as version 0, in the sub-folder of this name.
     *
     * @throws io.ticklake.error.AlreadyExistsException if there is one
     * @throws InvalidInputException unless the name is one folder, of 1 to 200 characters
     */
    Table createTable(String name, TableSpec spec);

    /**
     * Creates a table for a source's rows, and commits them as version 1; see {@link Transaction#append(TickSource)}. It has
     * the source's columns, session, sequence and series, its price, size and trade flag, and holds bars or looks ahead if
     * the source does. It is partitioned by day, and has no key. If the rows cannot be read or stored, the table is dropped again.
     *
     * @throws io.ticklake.error.AlreadyExistsException if there is one
     * @throws InvalidInputException if the source lacks its time, its symbol or a bar's {@code end}
     */
    Table createTable(String name, TickSource rows);

    /**
     * Brings a table up to date with a query, in one commit, and {@link #createTable(String, TickSource) creates} it if it is
     * new. Run again over later versions of its inputs, it adds the new days and redoes those that have changed, so that the
     * table has the rows which a first run would store. If none has changed it commits nothing. Runs may race or be killed.
     *
     * <p>It leaves alone the rows outside the query's range and symbols, those of other writers, and the days whose ticks have
     * been deleted from the start of an input. {@code docs/queries.md} has the rules.
     *
     * @throws InvalidInputException if the table cannot take the rows, as for {@link Transaction#append(TickSource)}; if the
     *     query reads the table; or if its rows would double or replace another writer's
     */
    Stored store(String name, TickSource rows);

    /**
     * Opens the table of this name, or creates it if there is none. Of any number of callers at once, one creates it and
     * all get it.
     *
     * @throws io.ticklake.error.AlreadyExistsException if the table differs from the spec in more than its file options,
     *     nullable columns that were added later, and a price, size or trade flag column where the spec names none
     */
    Table createTableIfAbsent(String name, TableSpec spec);

    /**
     * Deletes a table for good, with all its versions and tags. Its writers fail from here on. Files in its folder that
     * are no part of it stay. If this fails halfway the table no longer opens, and calling it again finishes the work.
     *
     * @throws NotFoundException if there is none of this name
     * @throws UnsupportedFeatureException if TickLake did not create it
     */
    void dropTable(String name);

    /**
     * Opens a table.
     *
     * @throws NotFoundException if there is none of this name
     */
    Table table(String name);

    /** Opens a table, if there is one of this name. */
    Optional<Table> findTable(String name);

    /** All rows of the latest version of anything in the lake; see {@link #scan(String, SourceOptions)}. */
    default Scan scan(String name) {
        return scan(name, SourceOptions.DEFAULTS);
    }

    /**
     * All rows of anything in the lake, whoever wrote it: a table, any Delta table, a Parquet file, or a folder of them
     * with Hive-style partitions. Nested columns are left out.
     *
     * @throws NotFoundException if there is none of these under this name
     * @throws UnsupportedFeatureException if it needs a feature that TickLake lacks, such as deletion vectors
     */
    Scan scan(String name, SourceOptions options);

    /**
     * Your own Arrow batches as a source, to be merged, joined or made into bars. They are checked as an append to a table of
     * this spec would check them, and must come in order of time; for bars, of their end.
     *
     * @param batches is called once or more for each read, and gives the same rows each time. The read closes the reader.
     */
    TickSource source(TableSpec spec, Callable<? extends ArrowReader> batches);

    /** The names of the lake's tables, sorted. */
    List<String> tableNames();

    /**
     * Tags every table as the lake stood at one instant during the call, and returns those versions by table name. Each
     * table takes a commit of its own. If one fails the others are undone; after a crash, {@link #untag} clears what is left.
     *
     * @throws io.ticklake.error.AlreadyExistsException if any table has this tag
     * @throws io.ticklake.error.ConflictException if several tables change so fast that no such instant can be seen
     */
    default SortedMap<String, Long> tag(String name) {
        return tag(name, Map.of());
    }

    /** As {@link #tag(String)}, with {@link Table#tagMetadata metadata} on each table's tag. */
    SortedMap<String, Long> tag(String name, Map<String, String> metadata);

    /**
     * Removes a tag from every table that has it, and returns their names.
     *
     * @throws NotFoundException if none has it
     */
    List<String> untag(String name);

    /**
     * For each table in turn: removes old sessions if asked to, merges small files, and vacuums. A step with nothing to do
     * commits nothing. It is safe beside readers and writers, and if the process is killed. Tagged versions stay whole, and
     * other engines' tables are left alone.
     *
     * @return a report for each table, sorted by name. A table's failure is in its report and is not thrown, so look there.
     * @throws NotFoundException if a table that is to be left out does not exist. Nothing is done then.
     */
    List<Maintenance.Report> maintain(Maintenance options);

    /**
     * Copies each table under its own name, as {@link Table#copyTo} does. With a tag, it takes the tables that have the tag.
     * One table's failure does not stop the others: the first is thrown at the end, with any others suppressed.
     *
     * @throws NotFoundException if there is no table, or none has the tag
     */
    default List<Copy.Report> copyTo(Lake destination, Copy options) {
        List<TickLakeException> failures = new ArrayList<>();
        List<Copy.Report> reports = copyTo(destination, options, (table, failure) -> failures.add(failure));
        if (!failures.isEmpty()) {
            failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
            throw failures.get(0);
        }
        return reports;
    }

    /** As {@link #copyTo(Lake, Copy)}, but a table that fails goes to the listener, with its name, and has no report. */
    List<Copy.Report> copyTo(Lake destination, Copy options, BiConsumer<String, TickLakeException> onFailure);

    /** Every request and byte since the lake was opened. */
    Usage usage();

    /**
     * Flushes the lake's live writers, stops its threads, and closes its store if it opened that itself. Close its
     * cursors, readers and transactions first: they fail from here on.
     */
    @Override
    void close();
}

package io.ticklake.bench;

import io.questdb.BuildInformationHolder;
import io.questdb.PropServerConfiguration;
import io.questdb.ServerConfigurationException;
import io.questdb.cairo.CairoEngine;
import io.questdb.cairo.ColumnType;
import io.questdb.cairo.TableWriter;
import io.questdb.cairo.security.AllowAllSecurityContext;
import io.questdb.cairo.sql.BindVariableService;
import io.questdb.cairo.sql.Record;
import io.questdb.cairo.sql.RecordCursor;
import io.questdb.cairo.sql.RecordCursorFactory;
import io.questdb.cairo.sql.RecordMetadata;
import io.questdb.cutlass.json.JsonException;
import io.questdb.griffin.SqlException;
import io.questdb.griffin.SqlExecutionContext;
import io.questdb.griffin.SqlExecutionContextImpl;
import io.questdb.griffin.engine.functions.bind.BindVariableServiceImpl;
import io.questdb.log.LogFactory;
import io.questdb.mp.WorkerPool;
import io.questdb.mp.WorkerPoolUtils;
import io.questdb.std.Numbers;
import io.ticklake.engine.LakeOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The peer, embedded: its engine alone, with no listener and no telemetry. It has the server's default settings, since those of
 * {@code DefaultCairoConfiguration} are made for its tests.
 */
public final class QuestDb implements AutoCloseable {
    static {
        System.setProperty(LogFactory.CONFIG_SYSTEM_PROPERTY, "/io/ticklake/bench/questdb-log.conf");
    }

    private final int threads = LakeOptions.defaults().threads();
    private final Map<String, RecordCursorFactory> compiled = new HashMap<>();
    private final CairoEngine engine;
    private final SqlExecutionContext context;
    private @Nullable WorkerPool workers;

    QuestDb(Path folder) throws IOException {
        Files.createDirectories(folder.resolve("db"));
        Properties settings = new Properties();
        settings.setProperty("http.enabled", "false");
        settings.setProperty("telemetry.enabled", "false");
        settings.setProperty("telemetry.disable.completely", "true");
        try {
            engine = new CairoEngine(new PropServerConfiguration(
                            folder.toString(),
                            settings,
                            Map.of(),
                            LogFactory.getLog(QuestDb.class),
                            new BuildInformationHolder())
                    .getCairoConfiguration());
        } catch (ServerConfigurationException | JsonException e) {
            throw new IOException(e);
        }
        context = new SqlExecutionContextImpl(engine, threads)
                .with(AllowAllSecurityContext.INSTANCE, new BindVariableServiceImpl(engine.getConfiguration()));
    }

    /** Starts a worker for each core. They spin while they wait, which would slow a query that has no work for them. */
    public QuestDb inParallel() {
        if (workers == null) {
            workers = new WorkerPool(() -> threads);
            WorkerPoolUtils.setupQueryJobs(workers, engine);
            workers.start();
        }
        return this;
    }

    /** Sets {@code $1} to a symbol, and {@code $2} and {@code $3} to the starts of two UTC days. */
    public void bind(String symbol, LocalDate from, LocalDate to) throws SQLException {
        BindVariableService variables = context.getBindVariableService();
        try {
            variables.setStr(0, symbol);
            variables.setTimestamp(1, TimeUnit.DAYS.toMicros(from.toEpochDay()));
            variables.setTimestamp(2, TimeUnit.DAYS.toMicros(to.toEpochDay()));
        } catch (SqlException e) {
            throw new SQLException(e);
        }
    }

    /** Runs a query, which is compiled only once, and lets a loop read its result. */
    public long read(String sql, ToLongFunction<RecordCursor> loop) throws SQLException {
        try (RecordCursor rows = compile(sql).getCursor(context)) {
            return loop.applyAsLong(rows);
        } catch (SqlException e) {
            throw new SQLException(e);
        }
    }

    /** As {@link Drain} does for Arrow. A timed run only counts the rows, so its query must compute all values by itself. */
    public long query(String sql, Drain drain) throws SQLException {
        RecordMetadata columns = compile(sql).getMetadata();
        int keys = columns.getColumnIndex("symbol") + 1;
        return read(sql, rows -> {
            long result = 0;
            for (long position = 0; rows.hasNext(); position++) {
                if (drain.isTimed()) {
                    result++;
                    continue;
                }
                result += hash(rows.getRecord(), columns, columns.getColumnCount());
                if (drain == Drain.ORDERED_CHECKSUM) {
                    result += Drain.mix(position, hash(rows.getRecord(), columns, keys));
                }
            }
            return result;
        });
    }

    @Override
    public void close() {
        if (workers != null) {
            workers.halt();
        }
        compiled.values().forEach(RecordCursorFactory::close);
        engine.close();
    }

    /** Creates a table, and opens its writer. */
    TableWriter create(String table, String definition) throws SQLException {
        try {
            engine.execute("CREATE TABLE " + table + " " + definition, context);
        } catch (SqlException e) {
            throw new SQLException(e);
        }
        return engine.getWriter(engine.verifyTableName(table), "load");
    }

    private RecordCursorFactory compile(String sql) throws SQLException {
        RecordCursorFactory query = compiled.get(sql);
        if (query == null) {
            try {
                query = engine.select(sql, context);
            } catch (SqlException e) {
                throw new SQLException(e);
            }
            compiled.put(sql, query);
        }
        return query;
    }

    private static long hash(Record row, RecordMetadata columns, int count) {
        long hash = 0;
        for (int column = 0; column < count; column++) {
            hash = Drain.mix(hash, valueOf(row, column, columns.getColumnType(column)));
        }
        return hash;
    }

    private static long valueOf(Record row, int column, int type) {
        return switch (ColumnType.tagOf(type)) {
            case ColumnType.SYMBOL -> Drain.hash(row.getSymA(column).toString());
            case ColumnType.TIMESTAMP -> row.getTimestamp(column);
            case ColumnType.DOUBLE ->
                Double.isNaN(row.getDouble(column)) ? Drain.NULL : Double.doubleToLongBits(row.getDouble(column));
            case ColumnType.BYTE -> row.getByte(column);
            case ColumnType.INT -> row.getInt(column) == Numbers.INT_NULL ? Drain.NULL : row.getInt(column);
            default -> row.getLong(column) == Numbers.LONG_NULL ? Drain.NULL : row.getLong(column);
        };
    }
}

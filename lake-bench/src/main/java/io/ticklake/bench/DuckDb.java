package io.ticklake.bench;

import io.ticklake.engine.LakeOptions;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;

/** The peer, set up as its documentation advises for repeated reads of Parquet. */
public final class DuckDb implements AutoCloseable {
    /** DuckDB's own row group size. */
    private static final int BATCH_ROWS = 122_880;

    private final Connection connection;
    private final List<ArrowArrayStream> streams = new ArrayList<>();

    /** What reads a result, such as a {@link Drain}. */
    public interface Sink {
        long of(ArrowReader result) throws IOException;
    }

    /** With as many threads as a lake has by default. */
    public DuckDb() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("threads", String.valueOf(LakeOptions.defaults().threads()));
        settings.setProperty("jdbc_stream_results", "true");
        connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        execute("SET parquet_metadata_cache = true");
    }

    public static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Makes a reader a table that one statement can read, which then closes it. */
    public void register(String name, ArrowReader reader, BufferAllocator allocator) throws SQLException {
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator);
        streams.add(stream);
        org.apache.arrow.c.Data.exportArrayStream(allocator, reader, stream);
        connection.unwrap(DuckDBConnection.class).registerArrowStream(name, stream);
    }

    /** Runs a query and drains its result as Arrow. */
    public long query(String sql, BufferAllocator allocator, Sink sink) throws SQLException, IOException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql);
                ArrowReader reader =
                        (ArrowReader) result.unwrap(DuckDBResultSet.class).arrowExportStream(allocator, BATCH_ROWS)) {
            return sink.of(reader);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        streams.forEach(ArrowArrayStream::close);
    }
}

package io.ticklake.it;

import io.ticklake.Snapshot;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;

/** DuckDB in this process, with no extension downloads. */
public final class DuckDb {
    private DuckDb() {}

    public static Connection connect() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        return DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    /** The table function that reads a version's files. */
    public static String filesOf(Snapshot snapshot) {
        return snapshot.files().stream()
                .map(file -> "'" + file.location().replace("'", "''") + "'")
                .collect(Collectors.joining(", ", "read_parquet([", "], hive_partitioning = false)"));
    }

    /** A query's result, in the form of {@link Rows}. */
    public static List<List<Object>> rows(Connection duck, String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(comparable(result.getObject(column)));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private static Object comparable(Object value) throws SQLException {
        if (value instanceof Byte
                || value instanceof Short
                || value instanceof Integer
                || value instanceof BigInteger) {
            return ((Number) value).longValue();
        } else if (value instanceof Blob blob) {
            return HexFormat.of().formatHex(blob.getBytes(1, (int) blob.length()));
        }
        return value instanceof OffsetDateTime time ? time.toInstant() : value;
    }
}

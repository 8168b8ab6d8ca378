package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.SourceOptions;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB's files, whose time and symbol may be nullable, become tables without the importer. */
class TableFromForeignFilesTest {
    private static final String EVENING = "TIMESTAMP '2025-03-14 23:30:00'";

    @TempDir
    Path folder;

    private Lake lake;

    @BeforeEach
    void open() {
        lake = TickLake.open(folder);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void theOptionsOfTheScanBecomeTheTables() throws SQLException {
        write("SELECT " + EVENING + " AS time, 'A' AS ric, DATE '2025-03-15' AS date, 1 AS size"
                + " UNION ALL SELECT NULL, NULL, NULL, NULL");
        assertThat(lake.scan("in.parquet").schema().columns()).allMatch(Column::nullable);
        SourceOptions named = SourceOptions.DEFAULTS.timeColumn("time").symbolColumn("ric");
        Session tokyo = Session.of("Asia/Tokyo");

        assertThatThrownBy(() -> lake.createTable("t", lake.scan("in.parquet")))
                .hasMessageContaining("SourceOptions.timeColumn");
        assertThatThrownBy(() ->
                        lake.createTable("t", lake.scan("in.parquet", named).where("size = 1")))
                .hasMessageContaining("Column 'date' has 2025-03-15");
        Table table = lake.createTable(
                "t",
                lake.scan("in.parquet", named.session(tokyo).zone(ZoneOffset.UTC))
                        .where("size = 1"));

        Schema schema = Schema.of(
                Column.required("time", ColumnType.TIMESTAMP_US),
                Column.required("ric", ColumnType.STRING),
                Column.optional("size", ColumnType.INT32));
        assertThat(table.snapshot().spec())
                .isEqualTo(TableSpec.of(schema, "time", "ric").session(tokyo));
        assertThat(table.scan().where("date = '2025-03-15' and size = 1").count())
                .isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL, 'B'", EVENING + ", NULL"})
    void aNullTimeOrSymbolIsRefusedAndLeavesNoTable(String row) throws SQLException {
        write("SELECT * FROM (VALUES (" + EVENING + ", 'A'), (" + row + ")) t(ts, symbol)");

        assertThatThrownBy(() -> lake.createTable("t", lake.scan("in.parquet")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("null", row.startsWith("NULL") ? "'ts'" : "'symbol'");
        assertThat(folder.resolve("t")).doesNotExist();
    }

    private void write(String query) throws SQLException {
        Properties offline = new Properties();
        offline.putAll(Map.of("autoinstall_known_extensions", "false", "autoload_known_extensions", "false"));
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement sql = duck.createStatement()) {
            sql.execute("COPY (" + query + ") TO '" + folder.resolve("in.parquet") + "'");
        }
    }
}

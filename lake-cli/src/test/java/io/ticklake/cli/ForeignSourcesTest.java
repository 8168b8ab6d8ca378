package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The query commands on Parquet that no table owns. */
class ForeignSourcesTest {
    @TempDir
    Path folder;

    @Test
    void aHiveFolderReplaysOnceItsColumnsAreNamed() throws SQLException {
        Path hive = folder.resolve("hive");
        Properties offline = new Properties();
        offline.putAll(Map.of("autoinstall_known_extensions", "false", "autoload_known_extensions", "false"));
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement sql = duck.createStatement()) {
            sql.execute(
                    "COPY (SELECT TIMESTAMP '2025-03-04 06:00:00' - to_hours(6 * i) AS at, (7200 + i % 2)::TEXT AS code, i FROM range(6) t(i)) TO '"
                            + hive + "' (FORMAT parquet, PARTITION_BY (code))");
        }
        List<String> named = List.of("--time", "at", "--symbol-column", "code", "--columns", "i", "--output", "csv");

        assertThat(Run.ok("scan", hive, "--where", "code = 7201", "--output", "none", "--stats")
                        .stats()
                        .get("rows")
                        .asInt())
                .isEqualTo(3);
        assertThat(Run.ok("replay", hive, named).out().lines()).containsExactly("i", "5", "4", "3", "2", "1", "0");
        assertThat(Run.ok("replay", hive, named, "--symbols", "7200", "--from", "2025-03-04", "--session", "UTC@17:00")
                        .out()
                        .lines())
                .containsExactly("i", "2", "0");
        assertThat(Run.ok("explain", hive, "--where", "code = 7201", "--output", "jsonl")
                        .out())
                .contains("\"filesSkipped\":1");
        List<String> tokyo = List.of(
                "--time",
                "at",
                "--session",
                "Asia/Tokyo",
                "--where",
                "i = 0",
                "--columns",
                "at,date",
                "--output",
                "csv");
        assertThat(Run.of("scan", hive, tokyo).err()).contains("--zone Asia/Tokyo");
        assertThat(Run.ok("scan", hive, tokyo, "--zone", "Asia/Tokyo").out())
                .contains("2025-03-03T21:00:00.000000Z,2025-03-04");
        assertThat(Run.of("scan", hive, "--session", "Asia/Tokyo").err()).contains("'at'", "have no zone");
        assertThat(Run.of("scan", hive, "--zone", "Mars").err()).contains("'Mars' is not a zone");
        assertThat(Run.of("replay", hive).err()).contains("--time");
        assertThat(Run.of("scan", hive + "@3").err()).contains("no versions");
    }
}

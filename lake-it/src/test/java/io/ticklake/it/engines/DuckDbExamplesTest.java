package io.ticklake.it.engines;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.it.Docs;
import io.ticklake.it.DuckDb;
import io.ticklake.it.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class DuckDbExamplesTest {
    @TempDir
    Path folder;

    @BeforeEach
    void createLake() throws IOException {
        DocumentedLake.create(folder);
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void sqlRunsOverAScanThroughTheArrowCStream() throws Exception {
        String source = DocumentedLake.example("java", "registerArrowStream", folder)
                .replace(
                        "jdbc:duckdb:",
                        "jdbc:duckdb:;autoinstall_known_extensions=false;autoload_known_extensions=false");
        String classPath = Docs.compile("Vwap", source, folder, System.getProperty("java.class.path"));
        assertThat(Programs.run(Programs.java("--add-opens=java.base/java.nio=ALL-UNNAMED", "-cp", classPath, "Vwap"))
                        .lines())
                .containsExactly("BAGO 101.0", "CELE 17.0");
    }

    @Test
    void sqlReadsTheFilesOfATaggedVersion() throws Exception {
        List<String> statements = DocumentedLake.statements(DocumentedLake.example("sql", "-- DuckDB", folder));
        try (Connection duck = DuckDb.connect();
                Statement setUp = duck.createStatement()) {
            setUp.execute(statements.get(0));
            assertThat(DuckDb.rows(duck, "SELECT epoch_ns(time), price FROM (" + statements.get(1) + ")"))
                    .containsExactlyInAnyOrder(
                            List.of(DocumentedLake.OPEN_NANOS, 100.0), List.of(DocumentedLake.OPEN_NANOS + 1, 104.0));
            assertThat(DuckDb.rows(duck, "SELECT DISTINCT date FROM (" + statements.get(1) + ")"))
                    .containsExactly(List.of(LocalDate.of(2025, 3, 14)));
        }
    }
}

package io.ticklake.bench.speed;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.bench.Data;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportSuiteTest {
    @Test
    void theSuitePassesOnBothEnginesAndNoticesAChangedRow(@TempDir Path folder) throws SQLException, IOException {
        System.setProperty("ticklake.benchData", folder.toString());
        String ticks = "ts,symbol,price,size,side,venue\n2025-01-02T14:30:00.000001Z,BAGO,1.5,2,-1,IEX\n";
        Path csv = Files.writeString(
                Files.createDirectories(Data.shared("input-10")).resolve("ticks.csv"), ticks);
        ImportSuite suite = new ImportSuite();
        suite.prepare();
        for (Engine engine : List.of(Engine.DUCKDB_PLAIN, Engine.TICKLAKE)) {
            suite.engine = engine;
            suite.time();
            suite.checkAndRemove();
        }
        Files.writeString(csv, ticks.replace("1.5", "1.6"));
        suite.time();
        assertThatThrownBy(suite::checkAndRemove).hasMessageContaining("checksum");
    }
}

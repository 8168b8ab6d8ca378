package io.ticklake.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.SourceOptions;
import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** Another tool's Parquet files. */
class ForeignCacheTest extends CacheFixture {
    private static final String SPARK_NAME = "part-00000-6f1c2a52-7d0e-4c57-9d55-0f6f0d1f8a11.c000.parquet";

    /** A hundred rows in no order, whose times have no zone. */
    private Path write(String name, String symbol, String price) throws IOException, SQLException {
        Path file = Files.createDirectories(folder.resolve("lake/t")).resolve(name);
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement sql = duck.createStatement()) {
            sql.execute("COPY (SELECT TIMESTAMP '2025-03-14 09:30:00' + to_seconds(i * 37 % 50) AS ts, " + symbol
                    + " AS symbol, 'V' || (9 - i % 7) AS venue, (" + price + ")::DOUBLE AS price FROM range(100) r(i))"
                    + " TO '" + file + "' (COMPRESSION uncompressed)");
        }
        return file;
    }

    @Test
    void aFileWhoseNameMayBeUsedAgainIsNotCached() throws Exception {
        Path file = write("part-0.parquet", "'A'", "i");
        FileTime modified = Files.getLastModifiedTime(file);
        long bytes = Files.size(file);
        Study.Run before = run(scan -> scan);

        Files.setLastModifiedTime(write("part-0.parquet", "'A'", "99 - i"), modified);

        assertThat(file).hasSize(bytes);
        assertThat(Study.run(openCached(LARGE).scan("t")).ticks()).isNotEqualTo(before.ticks());
        assertThat(cache.entries()).isEmpty();
    }

    @Test
    void filesWithUniqueNamesAreCachedForEachWayOfReadingThem() throws Exception {
        write(SPARK_NAME, "'S' || (i % 3)", "i");
        expect(0, 1);
        expect(1, 0);

        for (SourceOptions options : List.of(
                SourceOptions.DEFAULTS.zone(ZoneId.of("Etc/GMT")),
                SourceOptions.DEFAULTS.zone(ZoneId.of("America/New_York")),
                SourceOptions.DEFAULTS.symbolColumn("venue"))) {
            Study.Run run = Study.run(cached.scan("t", options));
            assertThat(run.ticks())
                    .isEqualTo(Study.run(plain.scan("t", options)).ticks());
            assertThat(run.misses()).isEqualTo(1);
        }
    }

    @Test
    void rowsWithoutASymbolAreRefusedAsEver() throws Exception {
        write(SPARK_NAME, "CASE WHEN i > 0 THEN 'A' END", "i");
        expect(0, 1, scan -> scan.where("symbol IS NOT NULL"));

        assertThatThrownBy(() -> Study.run(cached.scan("t")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("'symbol' is null in 1 of the rows");
    }
}

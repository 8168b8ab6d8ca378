package io.ticklake.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.error.StorageException;
import io.ticklake.it.Programs;
import io.ticklake.it.Rows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** zstd and Snappy unpack a native library into the JVM's temporary folder, and say so if they cannot. */
@EnabledIfSystemProperty(
        named = "ticklake.slow",
        matches = "true",
        disabledReason = "starts JVMs; run with -Dticklake.slow")
class NativeCodecsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"ZSTD,zstd", "SNAPPY,Snappy"})
    void anUnusableTemporaryFolderIsNamedEveryTimeAndAnotherSettlesIt(Compression compression, String codec)
            throws Exception {
        try (Lake lake = TickLake.open(folder)) {
            append(lake.createTable(
                    "trades", TableSpec.trades().fileOptions(FileOptions.DEFAULTS.compression(compression))));
        }
        Path unusable = Files.createFile(folder.resolve("a file")).resolve("tmp");

        assertThat(readAndWriteWith(unusable))
                .hasSize(2)
                .allSatisfy(line -> assertThat(line).contains(codec, unusable.toString(), "-Djava.io.tmpdir="));
        assertThat(readAndWriteWith(folder)).containsExactly("1000 rows", "version 2");
    }

    private List<String> readAndWriteWith(Path temporary) throws Exception {
        return Programs.run(Programs.java(
                        "-Djava.io.tmpdir=" + temporary,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ReadAndWrite.class.getName(),
                        folder.toString()))
                .lines()
                .toList();
    }

    private static long append(Table table) {
        return table.append(rows -> IntStream.range(0, 1000)
                        .forEach(row -> rows.tick(
                                        Instant.parse("2025-03-14T13:30:00Z").plusSeconds(row), "BAGO")
                                .set("price", row)
                                .set("size", 1)))
                .version();
    }

    /** Prints the result or the error of a replay, and then of an append. */
    static final class ReadAndWrite {
        public static void main(String[] args) {
            try (Lake lake = TickLake.open(args[0])) {
                Table table = lake.table("trades");
                attempt(() -> System.out.println(Rows.replayed(table.scan()).size() + " rows"));
                attempt(() -> System.out.println("version " + append(table)));
            }
        }

        private static void attempt(Runnable work) {
            try {
                work.run();
            } catch (StorageException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}

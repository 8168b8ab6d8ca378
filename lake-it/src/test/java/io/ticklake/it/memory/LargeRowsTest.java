package io.ticklake.it.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Importer;
import io.ticklake.it.Programs;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text and wide rows in JVMs whose heap would not hold them, with default options. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class LargeRowsTest {
    private static final boolean FULL_SIZE = Boolean.getBoolean("ticklake.fullSize");

    /** The data and the heap are this many times smaller than at full size. */
    private static final int SCALE = FULL_SIZE ? 1 : 4;

    private static final Instant OPEN = Instant.parse("2025-03-10T13:30:00Z");
    private static final List<Column> KEYS =
            List.of(Column.required("ts", ColumnType.TIMESTAMP_US), Column.required("symbol", ColumnType.STRING));

    @TempDir
    Path folder;

    @Test
    void distinctTextIsImported() throws IOException, InterruptedException {
        int rows = 400_000 / SCALE;
        Random random = new Random(1);
        try (BufferedWriter csv = Files.newBufferedWriter(folder.resolve("news.csv"))) {
            csv.write("ts,symbol,price,text\n");
            for (int row = 0; row < rows; row++) {
                csv.write(OPEN.plusMillis(row) + ",S" + row % 50 + ",1.5," + letters(random, 300) + "\n");
            }
        }

        assertThat(run(256 / SCALE, Importing.class, folder.resolve("news.csv")))
                .isEqualTo("" + rows);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20})
    void longStringsAreAppendedAndCompacted(int writes) throws IOException, InterruptedException {
        assertThat(run(256 / SCALE, LongStrings.class, writes, 100_000 / SCALE / writes))
                .isEqualTo("" + 100_000 / SCALE);
    }

    /** Each file's footer takes most of a megabyte, and all the files overlap in time. */
    @Test
    void aThousandColumnsAreCompacted() throws IOException, InterruptedException {
        int writes = 240 / SCALE;

        assertThat(run(FULL_SIZE ? 128 : 56, WideRows.class, writes, 100)).isEqualTo("" + writes * 100);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aProcessThatIsEndedWhileItSpillsLeavesNothing() throws IOException, InterruptedException {
        Process spilling = command(64, Spilling.class)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader printed = spilling.inputReader(UTF_8)) {
            assertThat(printed.readLine()).isEqualTo("spilled");
        } finally {
            spilling.destroy();
            spilling.waitFor();
        }

        assertThat(folder.resolve("temp")).isEmptyDirectory();
    }

    private String run(int heapMebibytes, Class<?> program, Object... arguments)
            throws IOException, InterruptedException {
        return Programs.run(command(heapMebibytes, program, arguments)).strip();
    }

    private ProcessBuilder command(int heapMebibytes, Class<?> program, Object... arguments) {
        ProcessBuilder java = Programs.java(
                "-Xmx" + heapMebibytes + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                program.getName(),
                folder.toString());
        Arrays.stream(arguments).map(String::valueOf).forEach(java.command()::add);
        return java;
    }

    private static Lake open(String folder) {
        return TickLake.open(Path.of(folder, "lake"), LakeOptions.defaults().tempDir(Path.of(folder, "temp")));
    }

    private static String letters(Random random, int length) {
        char[] letters = new char[length];
        for (int i = 0; i < length; i++) {
            letters[i] = (char) ('a' + random.nextInt(26));
        }
        return new String(letters);
    }

    /** Commits rows at random times of one day, compacts them, and prints how many replay. */
    private static void writeAndCompact(String[] args, List<Column> values, Function<Random, Object> value) {
        Random random = new Random(1);
        try (Lake lake = open(args[0])) {
            Table table = lake.createTable(
                    "t",
                    TableSpec.of(new Schema(
                            Stream.concat(KEYS.stream(), values.stream()).toList())));
            for (int write = 0; write < Integer.parseInt(args[1]); write++) {
                table.append(rows -> {
                    for (int row = 0; row < Integer.parseInt(args[2]); row++) {
                        rows.tick(OPEN.plusMillis(random.nextInt(20_000_000)), "S" + row % 50);
                        values.forEach(column -> rows.set(column.name(), value.apply(random)));
                    }
                });
            }
            table.compact();
            assertThat(table.compact()).isEmpty();
            System.out.println(Replay.of(table.scan()).run(tick -> {}));
        }
    }

    static final class Importing {
        public static void main(String[] args) {
            try (Lake lake = open(args[0])) {
                Importer.into(lake, "t").load(args[1]);
                System.out.println(Replay.of(lake.table("t").scan()).run(tick -> {}));
            }
        }
    }

    static final class LongStrings {
        public static void main(String[] args) {
            writeAndCompact(args, List.of(Column.required("text", ColumnType.STRING)), random -> letters(random, 1000));
        }
    }

    static final class WideRows {
        public static void main(String[] args) {
            List<Column> columns = IntStream.range(0, 1000)
                    .mapToObj(i -> Column.optional("c" + i, ColumnType.DOUBLE))
                    .toList();
            writeAndCompact(args, columns, random -> random.nextInt(10_000) / 100.0);
        }
    }

    /** Says when it has spilled, and then stays in the midst of its write. */
    static final class Spilling {
        public static void main(String[] args) {
            try (Lake lake = open(args[0])) {
                lake.createTable("t", TableSpec.trades()).append(rows -> {
                    for (int row = 0; row < 500_000; row++) {
                        rows.tick(OPEN.minusMillis(row), "A").set("price", row).set("size", 1);
                    }
                    System.out.println("spilled");
                    new CompletableFuture<>().join();
                });
            }
        }
    }
}

package io.ticklake.it.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.WritableGroup;
import io.ticklake.Lake;
import io.ticklake.TickCursor;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.ImportResult;
import io.ticklake.importer.Importer;
import io.ticklake.importer.Mapping;
import io.ticklake.it.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Loads that are larger than the heap, each in a JVM of its own. {@code -Dticklake.slow} runs them small, and
 * {@code -Dticklake.fullSize} with 2,200 files and 5 GB.
 */
@EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux tells a process its peak memory")
@EnabledIf(value = "isWanted", disabledReason = "takes a minute or two; run with -Dticklake.slow")
class LargeLoadTest {
    private static final boolean FULL_SIZE = Boolean.getBoolean("ticklake.fullSize");
    private static final int FILES = FULL_SIZE ? 2200 : 220;
    private static final long BYTES = FULL_SIZE ? 5_000_000_000L : 300_000_000L;
    private static final int HEAP_MIB = FULL_SIZE ? 512 : 64;
    private static final int KILLED = 128 + 9;

    @TempDir
    Path root;

    /** What a load printed at its end. */
    private record Report(long rows, long files, long skipped, long peakMib, long millis) {}

    static boolean isWanted() {
        return FULL_SIZE || Boolean.getBoolean("ticklake.slow");
    }

    @Test
    void manyFilesLoadInFlatMemoryAndReplayAlikeAfterAKillOrOnOtherThreads() throws Exception {
        Path in = root.resolve("in");
        long tenthRows = Feeds.write(in, FILES, BYTES);
        try (Stream<Path> files = Files.walk(in).filter(Files::isRegularFile)) {
            var sizes = files.mapToLong(file -> file.toFile().length()).summaryStatistics();
            System.out.println("input: " + sizes);
            assertThat(sizes.getSum()).isGreaterThanOrEqualTo(BYTES);
        }

        Report tenth = load("tenth", in.resolve("0"), 2);
        Report whole = load("whole", in, 2);
        assertThat(tenth.rows).isEqualTo(tenthRows);
        assertThat(whole.rows).isEqualTo(tenthRows * Feeds.FOLDERS);
        assertThat(whole.files).isEqualTo(FILES);
        assertThat(whole.peakMib).isLessThan(tenth.peakMib * 5 / 4);

        killHalfway("killed", in);
        Report rerun = load("killed", in, 2);
        assertThat(rerun.skipped).isBetween(FILES / 4L, FILES * 3 / 4L);
        assertThat(rerun.skipped + rerun.files).isEqualTo(FILES);
        load("threads", in, 7);

        try (Lake lake = TickLake.open(root)) {
            Replay.Fingerprint expected = Replay.of(lake.scan("whole")).fingerprint();
            assertThat(expected.ticks()).isEqualTo(whole.rows);
            assertThat(Replay.of(lake.scan("killed")).fingerprint()).isEqualTo(expected);
            assertThat(Replay.of(lake.scan("threads")).fingerprint()).isEqualTo(expected);
        }
    }

    @Test
    void anHdf5FileLargerThanTheHeapLoads() throws Exception {
        Path file = root.resolve("frame.h5");
        int rows = (HEAP_MIB << 20) / 2 * 3 / Frame.ROW_BYTES;
        Programs.run(java(HEAP_MIB * 6, Frame.class, file, rows));
        assertThat(Files.size(file)).isGreaterThan((long) HEAP_MIB << 20);

        load("frame", file, 2);

        try (Lake lake = TickLake.open(root);
                TickCursor ticks = lake.scan("frame").select("ask").replay()) {
            TickCursor.DoubleField ask = ticks.doubleField("ask");
            int row = 0;
            while (ticks.next() && ticks.timeNanos() == Frame.time(row) && ask.get() == Frame.value(row, 1)) {
                row++;
            }
            assertThat(row).isEqualTo(rows);
        }
    }

    private Report load(String table, Path input, int threads) throws IOException, InterruptedException {
        List<String> lines = Programs.run(loader(table, input, threads)).lines().toList();
        long[] figures = Stream.of(lines.get(lines.size() - 1).split(" "))
                .mapToLong(Long::parseLong)
                .toArray();
        Report report = new Report(figures[0], figures[1], figures[2], figures[3], figures[4]);
        System.out.println(table + ": " + report);
        return report;
    }

    private void killHalfway(String table, Path input) throws IOException, InterruptedException {
        Process process = loader(table, input, 2).redirectErrorStream(true).start();
        try (BufferedReader out = process.inputReader(UTF_8)) {
            assertThat(out.lines().anyMatch(Loader.HALFWAY::equals)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.waitFor()).isEqualTo(KILLED);
    }

    private ProcessBuilder loader(String table, Path input, int threads) {
        ProcessBuilder loader = java(HEAP_MIB, Loader.class, root, table, input, threads, (long) HEAP_MIB << 20);
        if (!FULL_SIZE) {
            // A short load ends before the heap has grown and the optimising compiler has taken its memory.
            loader.command().add(1, "-Xms" + HEAP_MIB + "m");
            loader.command().addAll(1, List.of("-XX:+AlwaysPreTouch", "-XX:TieredStopAtLevel=1"));
        }
        return loader;
    }

    private static ProcessBuilder java(int heapMib, Class<?> main, Object... arguments) {
        ProcessBuilder java = Programs.java(
                "-Xmx" + heapMib + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
        Stream.of(arguments).map(String::valueOf).forEach(java.command()::add);
        return java;
    }

    /** Takes the lake, the table, the input, the threads and the bytes of a commit. */
    static final class Loader {
        static final String HALFWAY = "halfway";

        public static void main(String[] args) throws IOException {
            long start = System.nanoTime();
            LakeOptions options =
                    LakeOptions.defaults().threads(Integer.parseInt(args[3])).tempDir(Path.of(args[0]));
            try (Lake lake = TickLake.open(args[0], options)) {
                ImportResult result = Importer.into(lake, args[1])
                        .mapping(args[2].endsWith(".h5") ? Mapping.automatic().symbol("X") : Mapping.automatic())
                        .commitEvery(Long.parseLong(args[4]))
                        .onProgress(progress -> System.out.print(progress.fraction() > 0.5 ? HALFWAY + "\n" : ""))
                        .load(args[2]);
                System.out.println(result.rows() + " " + result.filesLoaded() + " "
                        + result.skipped().size() + " " + peakMib() + " " + (System.nanoTime() - start) / 1_000_000);
            }
        }

        private static long peakMib() throws IOException {
            String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(each -> each.startsWith("VmHWM"))
                    .findFirst()
                    .orElseThrow();
            return Long.parseLong(line.replaceAll("\\D", "")) >> 10;
        }
    }

    /** Writes a frame of so many rows in pandas' fixed format. */
    static final class Frame {
        private static final String[] COLUMNS = {"bid", "ask", "bid_size", "ask_size", "last", "volume", "vwap"};
        static final int ROW_BYTES = Long.BYTES + COLUMNS.length * Double.BYTES;

        public static void main(String[] args) {
            double[][] values = new double[Integer.parseInt(args[1])][COLUMNS.length];
            for (int row = 0; row < values.length; row++) {
                for (int column = 0; column < COLUMNS.length; column++) {
                    values[row][column] = value(row, column);
                }
            }
            try (WritableHdfFile file = HdfFile.write(Path.of(args[0]))) {
                WritableGroup frame = file.putGroup("ticks");
                frame.putAttribute("pandas_type", "frame");
                frame.putDataset("axis0", COLUMNS);
                frame.putDataset(
                                "axis1",
                                LongStream.range(0, values.length)
                                        .map(Frame::time)
                                        .toArray())
                        .putAttribute("kind", "datetime64");
                frame.putDataset("block0_items", COLUMNS);
                frame.putDataset("block0_values", values);
            }
        }

        static long time(long row) {
            return 1_741_959_000_000_000_000L + row * 1_000_001;
        }

        static double value(int row, int column) {
            return row + column / 8.0;
        }
    }
}

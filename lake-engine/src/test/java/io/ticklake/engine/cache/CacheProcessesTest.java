package io.ticklake.engine.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;

/** Processes that share a cache, die in it, or find its disk full. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs a shell's ulimit")
class CacheProcessesTest extends CacheFixture {
    private static final long LIMIT = 1 << 20;
    private static final int DAYS = 4;
    private static final int QUERIES = 16;

    private final List<Process> processes = new ArrayList<>();

    @AfterEach
    void endProcesses() {
        processes.forEach(Process::destroyForcibly);
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void processesThatEvictEachOthersEntriesSeeTheSameTicks() throws Exception {
        days(DAYS);
        List<Process> others = List.of(start("unlimited", "1"), start("unlimited", "2"));
        List<String> expected = List.of(study(plain, 1), study(plain, 2));
        String own = study(plain, 3);
        cached = openCached(LIMIT);

        do {
            assertThat(study(cached, 3)).isEqualTo(own);
        } while (others.stream().anyMatch(Process::isAlive));

        assertThat(List.of(outputOf(others.get(0)), outputOf(others.get(1)))).isEqualTo(expected);
        assertThat(cached.usage().replayCacheHits()).isPositive();
        assertThat(cache.bytes()).isBetween(LIMIT / 4, LIMIT);
    }

    @Test
    void aWritersDraftStaysWhileItLivesAndGoesOnceItIsKilled() throws Exception {
        days(1);
        Process writer = start("unlimited", "stall");
        assertThat(writer.inputReader(UTF_8).readLine()).isEqualTo("writing");
        expect(0, 1, scan -> scan.select("size"));
        assertThat(cache.drafts()).hasSize(1);

        writer.destroyForcibly().waitFor();
        expect(0, 1, scan -> scan.select("price"));
        assertThat(cache.drafts()).isEmpty();
        expect(0, 1);
        expect(1, 0);
    }

    /** A limit on the size of files fails a write as a full disk does. */
    @Test
    void aFullDiskOnlyCostsTime() throws Exception {
        // Without compression, as the limit would also keep zstd from unpacking its native library.
        plain.createTable("t", TableSpec.trades().fileOptions(FileOptions.DEFAULTS.compression(Compression.NONE)))
                .append(rows -> Study.addDays(rows, 0, DAYS));
        Process limited = start("200", "1");

        assertThat(outputOf(limited)).isEqualTo(study(plain, 1));
        assertThat(cache.entries())
                .isNotEmpty()
                .allSatisfy(entry -> assertThat(entry.toFile().length()).isLessThanOrEqualTo(200 << 10));
        assertThat(study(cached, 1)).isEqualTo(study(plain, 1));
        assertThat(cache.entries())
                .anySatisfy(entry -> assertThat(entry.toFile().length()).isGreaterThan(200 << 10));
    }

    /** The other process: a lake, a cache, and a seed or "stall". */
    public static void main(String[] args) throws IOException {
        try (Lake lake = TickLake.open(args[0], LakeOptions.defaults().replayCache(Path.of(args[1]), LIMIT))) {
            if (!args[2].equals("stall")) {
                System.out.println(study(lake, Long.parseLong(args[2])));
                return;
            }
            try (TickCursor ticks = lake.scan("t").replay()) {
                System.out.println(ticks.next() ? "writing" : "empty");
                System.out.println(System.in.read());
            }
        }
    }

    /** The fingerprints of some replays, which together need more than the limit. */
    private static String study(Lake lake, long seed) {
        Random random = new Random(seed);
        StringBuilder prints = new StringBuilder();
        for (int query = 0; query < QUERIES; query++) {
            int first = random.nextInt(DAYS);
            Scan days = lake.scan("t").between(Study.open(first), Study.open(first + 1 + random.nextInt(2)));
            Scan scan = List.of(days, days.select("size"), days.symbols("S1")).get(random.nextInt(3));
            prints.append(Study.run(scan).ticks().digest(), 0, 16);
        }
        return prints.toString();
    }

    private Process start(String maxFileBlocks, String task) throws IOException {
        Process process = new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -f " + maxFileBlocks + " && exec \"$@\"",
                        "sh",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        CacheProcessesTest.class.getName(),
                        folder.resolve("lake").toString(),
                        cache.folder().toString(),
                        task)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        processes.add(process);
        return process;
    }

    private static String outputOf(Process process) throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.waitFor()).isZero();
        return output;
    }
}

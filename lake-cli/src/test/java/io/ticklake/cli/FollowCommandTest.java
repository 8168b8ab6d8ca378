package io.ticklake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class FollowCommandTest {
    @TempDir
    Path folder;

    private Path trades;
    private Path quotes;
    private Path position;
    private int files;

    @BeforeEach
    void write() throws IOException {
        trades = folder.resolve("lake/trades");
        quotes = folder.resolve("lake/quotes");
        position = folder.resolve("position");
        add(trades, "2025-03-10T14:00:01Z,A,1.5", "2025-03-10T14:00:01Z,B,2.5", "2200-01-01T00:00:00Z,A,9.5");
        add(quotes, "2025-03-10T14:00:01Z,B,3.5", "2025-03-10T14:00:02Z,A,4.5");
    }

    @Test
    void itPrintsWhatAReplayPrintsUpToTheClock() {
        for (String form : List.of("table", "csv", "jsonl")) {
            List<Object> replay = List.of(
                    "replay",
                    quotes,
                    trades,
                    "--with",
                    "twice=2*price",
                    "--display-zone",
                    "Asia/Tokyo",
                    "--output",
                    form);
            String expected = Run.ok(replay, "--to", "2026-01-01").out();
            assertThat(Run.ok(replay, "--follow", "--idle", "0").out()).isEqualTo(expected);
            assertThat(Run.ok(replay, "--follow", "--to", "2025-04-01").out()).isEqualTo(expected);
        }
    }

    @Test
    void itResumesFromItsPositionAndTellsOfLateTicks() throws IOException {
        assertThat(prices(follow("--limit", 2))).containsExactly(3.5, 1.5);
        assertThat(prices(follow())).containsExactly(2.5, 4.5);
        add(trades, "2025-03-10T14:00:03Z,A,5.5");

        Run failed = follow();
        assertThat(failed.exit()).isEqualTo(1);
        assertThat(failed.err()).contains("Version 2 of trades", "2025-03-10T14:00:03Z", "--allow-late");
        Run told = follow("--allow-late");
        assertThat(prices(told)).isEmpty();
        assertThat(told.err()).contains("adds late ticks");
        assertThat(follow().err()).isEmpty();

        assertThat(follow("--symbols", "A").err()).contains("other tables, filters or steps");
        Files.writeString(position, "2025");
        assertThat(follow().err()).contains("Cannot resume from " + position);
    }

    @Test
    void rowsAreFlushedBeforeItWaitsUntilItIsInterrupted() {
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                if (toString(UTF_8).contains("2.5")) {
                    Thread.currentThread().interrupt();
                }
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Main.run(out, err, "replay", trades.toString(), "--follow");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(err.toString(UTF_8)).contains("interrupted");
    }

    @Test
    void optionsThatMakeNoSenseAreRefused() {
        assertThat(Run.of("replay", trades, "--idle", "1s").err()).contains("need --follow");
        assertThat(Run.of("replay", trades + "@1", "--follow").err()).contains("newest version");
        assertThat(follow("--fingerprint").err()).contains("leave out --fingerprint");
    }

    @Test
    void tailGivesEachRowsVersion() throws IOException {
        add(quotes, "2025-03-10T14:00:03Z,A,5.5");
        List<Object> tail = List.of("tail", quotes, "--version", 0, "--idle", "0", "--output", "csv");
        assertThat(Run.ok(tail).out()).startsWith("ts,symbol,price,version\n");
        assertThat(Run.ok(tail, "--columns", "version,price").out().lines())
                .containsExactly("version,price", "1,3.5", "1,4.5", "2,5.5");
    }

    private Run follow(Object... options) {
        return Run.of(
                List.of("replay", quotes, trades, "--follow", "--idle", "0", "--position", position),
                List.of("--output", "jsonl"),
                List.of(options));
    }

    private static Stream<Double> prices(Run run) {
        assertThat(run.exit()).as(run.err()).isZero();
        return run.rows().stream().map(row -> row.get("price").asDouble());
    }

    private void add(Path table, String... rows) throws IOException {
        Path file = folder.resolve("ticks" + files++ + ".csv");
        Run.ok("import", table, Files.writeString(file, "ts,symbol,price\n" + String.join("\n", rows) + "\n"));
    }
}

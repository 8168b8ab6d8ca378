package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.bulk.BulkAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands show and use what a table records of its columns. */
class TableFactsCommandsTest {
    private static final Instant OPEN = Instant.parse("2025-03-14T23:58:00Z");

    @TempDir
    Path folder;

    @BeforeEach
    void fill() {
        try (Lake lake = TickLake.open(folder)) {
            Table ticks = lake.createTable(
                    "ticks",
                    TableSpec.of(Schema.of(
                                    Column.required("ts", ColumnType.TIMESTAMP_US),
                                    Column.required("symbol", ColumnType.STRING),
                                    Column.required("last", ColumnType.DOUBLE),
                                    Column.required("amount", ColumnType.INT64)))
                            .priceColumn("last")
                            .sizeColumn("amount"));
            BulkAccess.begin(ticks)
                    .rememberMapping("zone = UTC\ntime = Stamp")
                    .append(rows -> rows.tick(OPEN, "A").set("last", 2.5).set("amount", 7))
                    .commit();
            lake.createTable(
                            "bars", TableSpec.of(ticks.scan().bars(Bars.daily()).schema()))
                    .append(rows -> List.of(0, 60).forEach(second -> {
                        rows.tick(OPEN.plusSeconds(second), "A").set("end", OPEN.plusSeconds(60 + 2L * second));
                        List.of("open", "high", "low", "close", "volume", "ticks")
                                .forEach(column -> rows.set(column, 1));
                    }));
        }
    }

    @Test
    void describeShowsTheFactsAndTheMapping() {
        assertThat(Run.ok("describe", folder.resolve("ticks")).out())
                .containsPattern("bars +false\\Rprice column +last\\Rsize column +amount\\Rtrade flag column +none")
                .containsPattern("import mapping\\R  zone = UTC\\R  time = Stamp");
        assertThat(Run.ok("describe", folder.resolve("ticks"), "--output", "jsonl")
                        .rows()
                        .get(0)
                        .get("importMapping")
                        .asText())
                .isEqualTo("zone = UTC\ntime = Stamp");
    }

    @Test
    void importAndGenerateGiveANewTableItsSeries() throws IOException {
        Path csv = Files.writeString(folder.resolve("a.csv"), "ts,symbol,Venue,feed,price\n" + OPEN + ",A,X,1,2.5\n");
        Run.ok("import", folder.resolve("imported"), csv, "--series", "feed,venue");
        Run.ok("generate", folder.resolve("made"), "--sessions", "1", "--series", "venue");

        assertThat(Run.ok("describe", folder.resolve("imported")).out())
                .containsPattern("series columns +Venue,feed\\Rlooks ahead +false");
        assertThat(Run.ok("describe", folder.resolve("made")).out()).containsPattern("series columns +venue\\R");
        assertThat(Run.of("generate", folder.resolve("made"), "--series", "side")
                        .err())
                .contains("only for a new table");
    }

    @Test
    void barsNeedNoOption() {
        Run run = Run.ok("bars", folder.resolve("ticks"), "--columns", "close,volume", "--output", "csv");
        assertThat(run.out().lines()).containsExactly("close,volume", "2.5,7");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void aStoredBarThatEndsAfterTheLastDateIsLeftOut() {
        Run run = Run.ok(
                "bars",
                folder.resolve("bars"),
                "--every",
                "1d",
                "--to",
                "2025-03-15",
                "--columns",
                "volume",
                "--output",
                "csv");
        assertThat(run.out().lines()).containsExactly("volume", "1");
        assertThat(run.err()).isEmpty();
        assertThat(Run.of("bars", folder.resolve("bars"), "--every", "1d").err())
                .contains("would be split");
    }
}

package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** An export or a reject file never lands on an input or in a table. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links")
class OutputsTest extends ImportTestBase {
    private Lake local;
    private Path csv;
    private Table table;
    private Path dataFile;

    @BeforeEach
    void load() {
        local = TickLake.open(folder);
        csv = write("in/a.csv", tiedTicks(0, 5));
        Importer.into(local, "trades").load(csv);
        table = local.table("trades");
        dataFile = Path.of(table.snapshot().files().get(0).location());
    }

    @AfterEach
    void theTableIsUnharmed() {
        assertThat(table.verify().problems()).isEmpty();
        local.close();
    }

    @Test
    void anExportNeverReplacesItsInputUnderAnyName() throws IOException {
        Path input = export("x.parquet");
        for (Path output : List.of(
                input,
                folder.resolve("in/../x.parquet"),
                folder.resolve("missing/../x.parquet"),
                Path.of("").toAbsolutePath().relativize(input),
                link("soft.parquet", input),
                folder.resolve("missing/../soft.parquet"),
                link("in/up", folder).resolve("x.parquet"),
                link("in/deep", folder.resolve("in")).resolve("../x.parquet"),
                Files.createLink(folder.resolve("hard.parquet"), input))) {
            assertRefused(local.scan("x.parquet").limit(1), output, "it is the input");
        }
        assertRefused(local.scan("soft.parquet").limit(1), input, "it is the input");
        assertThat(local.scan("x.parquet").count()).isEqualTo(5);
    }

    @Test
    void everyInputOfAComputedSourceCounts() {
        Path input = export("x.parquet");
        Scan file = local.scan("x.parquet");
        for (TickSource source : List.of(
                file.bars(Bars.every(Duration.ofMinutes(1))).select("close").limit(1),
                file.lastBefore(Instant.MAX),
                table.scan().asOf(file, AsOf.inclusive()),
                Replay.of(table.scan(), file).asRows())) {
            assertRefused(source, input, "it is the input");
        }
    }

    @Test
    void anExportNeverLandsInATableEvenOneThatItDoesNotRead() throws IOException {
        Scan other = load(csv, Mapping.automatic()).scan();
        for (Path output : List.of(
                dataFile,
                folder.resolve("trades/new/x.csv"),
                folder.resolve("trades/_delta_log/x.jsonl"),
                link("soft.parquet", dataFile),
                link("dangling.csv", folder.resolve("trades/x.csv")),
                link("day", dataFile.getParent()).resolve("x.parquet"))) {
            assertRefused(other, output, "lies in the table");
        }
        assertRefused(other, folder.resolve("in/_delta_log/x.csv"), "a table's log");
        assertRefused(table.scan(), Files.createLink(folder.resolve("hard.parquet"), dataFile), "part of");
        assertThat(Export.of(table.scan()).to(folder.resolve("trades/../trades.csv")))
                .isEqualTo(5);
    }

    @Test
    void anExportNeverJoinsTheFolderThatItReads() throws IOException {
        Path member = export("hive/day=1/a.parquet");
        Path linked = export("elsewhere/b.parquet");
        link("hive/b.parquet", linked);
        link("hive/more", Files.createDirectory(folder.resolve("more")));
        link("hive/later.parquet", folder.resolve("later.parquet"));
        for (Path output : List.of(
                member,
                linked,
                folder.resolve("hive/day=2/all.parquet"),
                folder.resolve("more/all.parquet"),
                folder.resolve("later.parquet"))) {
            assertRefused(local.scan("hive"), output, "part of");
        }
        assertThat(Export.of(local.scan("hive")).to(folder.resolve("elsewhere/all.parquet")))
                .isEqualTo(10);
    }

    @Test
    void aRejectFileIsNeverAnInput() throws IOException {
        Path empty = write("in/b.csv", "");
        for (Path rejects :
                List.of(csv, empty, link("soft.csv", empty), Files.createLink(folder.resolve("hard.csv"), empty))) {
            Importer importer = importer().rejectsTo(rejects);
            assertThatThrownBy(() -> importer.load(folder.resolve("in"))).hasMessageContaining("it is the input");
            assertThatThrownBy(() -> importer.preview(List.of(folder + "/in/*.csv"), 1))
                    .hasMessageContaining("it is the input");
        }
        assertThat(empty).isEmptyFile();
        assertThat(lake.tableNames()).isEmpty();
    }

    @Test
    void aRejectFileNeverLiesInATableOrInTheOneToBeMade() throws IOException {
        for (Path rejects : List.of(
                folder.resolve("trades/bad.csv"),
                link("bad.csv", folder.resolve("trades/_delta_log/00000000000000000002.json")),
                folder.resolve("new/bad.csv"))) {
            assertThatThrownBy(
                            () -> Importer.into(local, "new").rejectsTo(rejects).load(csv))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("outside that folder");
        }
        assertThat(folder.resolve("new")).doesNotExist();
    }

    @Test
    void aLaterImportLeavesOutAnEarlierRejectFile() {
        Path in = folder.resolve("in");
        write("in/b.csv", tiedTicks(5, 1) + "2025-03-14T13:30:00Z,BAGO,oops,6\n" + "2025-03-14T13:30:00Z,BAGO,1,7\n");
        importer().load(csv);
        assertThat(importer().rejectsTo(in.resolve("monday.csv")).load(in).rejectedRows())
                .isOne();

        assertThat(importer().load(in).notes()).anyMatch(note -> note.contains("monday.csv"));
        assertThat(rows()).isEqualTo(7);
    }

    private Path export(String name) {
        Export.of(table.scan()).to(folder.resolve(name));
        return folder.resolve(name);
    }

    private Path link(String name, Path target) throws IOException {
        return Files.createSymbolicLink(folder.resolve(name), target);
    }

    private static void assertRefused(TickSource source, Path output, String cause) {
        assertThatThrownBy(() -> Export.of(source).to(output), "%s", output)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }
}

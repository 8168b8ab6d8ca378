package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyCommandTest {
    @TempDir
    Path folder;

    private Path lake;
    private Path trades;
    private Path backup;

    @BeforeEach
    void importTwoDays() throws IOException {
        lake = folder.resolve("lake");
        trades = lake.resolve("trades");
        backup = folder.resolve("backup");
        Run.ok("import", trades, day(13));
        Run.ok("import", trades, day(14));
    }

    private Path day(int day) throws IOException {
        String csv = "ts,symbol,price\nDAY:00Z,BAGO,1.5\nDAY:00Z,CELE,2.5\nDAY:01Z,BAGO,3.5\n";
        return Files.writeString(folder.resolve(day + ".csv"), csv.replace("DAY", "2025-03-" + day + "T13:30"));
    }

    private static String fingerprint(Object... query) {
        return Run.ok("replay", List.of(query), "--fingerprint").out();
    }

    @Test
    void aRestoredTableDoesNotImportItsFilesAgain() throws IOException {
        Run.ok("import", trades, day(13), "--again");
        Run.ok("dedupe", trades, "--key-columns", "price");
        Run.ok("compact", trades);
        Run.ok("vacuum", trades, "--retain", "0s", "--force");
        Run.ok("iceberg", trades);
        String before = fingerprint(trades);

        JsonNode first =
                Run.ok("copy", lake, backup, "--output", "jsonl").rows().get(0);
        assertThat(first.fieldNames())
                .toIterable()
                .contains("table", "version", "filesCopied", "bytesCopied", "filesSkipped", "filesRemoved");
        assertThat(first.get("filesCopied").asInt()).isEqualTo(2);
        assertThat(backup.resolve("trades/_ticklake")).doesNotExist();
        Run.ok("drop", trades, "--force");
        Run.ok("copy", backup.resolve("trades"), trades);

        assertThat(Run.ok("import", trades, day(13), day(14)).err()).contains("already loaded");
        assertThat(fingerprint(trades)).isEqualTo(before);
        Run.ok("import", trades, day(17));
        Run.ok("iceberg", trades);
        assertThat(Run.ok("tags", trades, "--output", "jsonl").rows())
                .as("the old export's pin is released")
                .hasSize(1);
        JsonNode next = Run.ok("copy", lake, backup, "--output", "jsonl").rows().get(0);
        assertThat(List.of(
                        next.get("filesCopied").asInt(),
                        next.get("filesSkipped").asInt()))
                .containsExactly(1, 2);
        assertThat(fingerprint(backup.resolve("trades"))).isEqualTo(fingerprint(trades));
    }

    @Test
    void aPartOfATagReplaysAsTheSameQueryOfTheSource() throws IOException {
        Run.ok("tag", trades, "study");
        Run.ok("import", trades, day(17));
        Run.ok("import", lake.resolve("later"), day(17));
        List<String> part = List.of("--symbols", "BAGO", "--from", "2025-03-13T13:30:01Z", "--to", "2025-03-15");

        assertThat(Run.ok("copy", lake + "@study", backup, part).err())
                .contains("trades: copied 2 files")
                .doesNotContain("later");

        assertThat(fingerprint(backup.resolve("trades") + "@study"))
                .isEqualTo(Run.ok("replay", trades + "@study", part, "--fingerprint")
                        .out());
        assertThat(Run.ok("copy", trades + "@1", folder.resolve("none"), "--symbols", "BAG0")
                        .err())
                .contains("No tick of trades matches");
    }

    @Test
    void aLakeGoesOnAfterOneTableFailsAndExitsWithOne() throws IOException {
        Run.ok("import", lake.resolve("quotes"), day(13));
        Run.ok("import", backup.resolve("quotes"), day(14));

        Run run = Run.of("copy", lake, backup, "--output", "jsonl");

        assertThat(run.exit()).isEqualTo(Main.FAILURE);
        assertThat(run.rows().get(0).get("problem").asText()).contains("another table");
        assertThat(run.rows().get(1).get("rows").asInt()).isEqualTo(6);
        assertThat(run.err()).contains("quotes: Cannot copy");
    }

    @Test
    void placesThatOverlapOrAreMissingAreRefused() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), trades);
        Run.ok("copy", lake, backup);

        assertThat(Run.of("copy", trades, link.resolve("inner")).err()).contains("lies inside it");
        assertThat(Run.of("copy", lake, lake.resolve("backup")).err()).contains("lies inside it");
        assertThat(Run.of("copy", trades, lake).err()).contains("the source lies inside");
        assertThat(Run.of("copy", lake, backup.resolve("trades")).err()).contains("inside the table");
        assertThat(Run.of("copy", trades, backup).err()).contains("it is no table, and holds trades/");
        assertThat(Run.of("copy", folder.resolve("typo"), backup).err()).contains("There is no table");
        assertThat(Run.of("copy", trades, backup + "/x@1").exit()).isEqualTo(Main.BAD_USAGE);
    }
}

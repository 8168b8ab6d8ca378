package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands on a table in which another engine has used deletion vectors or column mapping. */
class DeltaFeaturesTest {
    @TempDir
    Path folder;

    private Path source;
    private Path target;

    @BeforeEach
    void importThirtyTicks() {
        source = folder.resolve("source");
        target = folder.resolve("target");
        try (Lake lake = TickLake.open(folder)) {
            append(lake.createTable("source", TableSpec.trades()), 30);
        }
        Run.ok("import", target, source);
    }

    @Test
    void aVectorIsAChangeToALoadedTableAndHidesItsFilesUntilCompaction() throws IOException {
        String add = action(1, "add");
        commit(2, add.replace("{\"add\"", "{\"remove\""), add.replace("\"path\"", """
                "deletionVector":{"storageType":"i","pathOrInlineDv":"wi5b=000010000siXQKl0rr91000f55c8Xg0@@D72lkbi5=-{L",\
                "sizeInBytes":40,"cardinality":6},"path\""""));

        assertThat(Run.of("import", target, source).err()).contains("lost or changed rows");
        Run.ok("import", target, source, "--replace", "ts IS NOT NULL");
        assertThat(Run.ok("scan", target, "--output", "jsonl").rows()).hasSize(24);

        assertThat(Run.of("files", source).err()).contains("deletion vectors", "compact");
        Run.ok("compact", source);
        assertThat(Run.ok("files", source, "--output", "jsonl")
                        .rows()
                        .get(0)
                        .get("rows")
                        .asInt())
                .isEqualTo(24);
    }

    @Test
    void rowsThatCameBeforeARenameAreImportedUnderTheNewName() throws IOException {
        try (Lake lake = TickLake.open(folder)) {
            append(lake.table("source"), 5);
        }
        AtomicInteger ids = new AtomicInteger();
        String mapped = Pattern.compile("\\\\\"name\\\\\":\\\\\"(\\w+)([^{]*\\{)")
                .matcher(action(0, "metaData"))
                .replaceAll(field -> Matcher.quoteReplacement(
                        "\\\"name\\\":\\\"" + field.group(1).replace("venue", "place") + field.group(2)
                                + "\\\"delta.columnMapping.id\\\":" + ids.incrementAndGet()
                                + ",\\\"delta.columnMapping.physicalName\\\":\\\"" + field.group(1) + "\\\""))
                .replace("\"configuration\":{", "\"configuration\":{\"delta.columnMapping.mode\":\"name\",");
        commit(3, "{\"protocol\":{\"minReaderVersion\":2,\"minWriterVersion\":5}}", mapped);

        Run.ok("import", target, source, "--add-columns");
        assertThat(Run.ok("scan", target, "--where", "place = 'X'", "--output", "jsonl")
                        .rows())
                .hasSize(5);

        commit(4, mapped.replace("physicalName\\\":\\\"venue", "physicalName\\\":\\\"col-7"));
        assertThat(Run.of("import", target, source).err()).contains("lost or changed rows");
    }

    private static void append(Table table, int ticks) {
        table.append(rows -> IntStream.range(0, ticks)
                .forEach(i -> rows.tick(Instant.parse("2025-03-14T13:30:00Z").plusSeconds(i), "BAGO")
                        .set("price", 1.5)
                        .set("size", i)
                        .set("venue", "X")));
    }

    private String action(int version, String kind) throws IOException {
        return Files.readAllLines(commitFile(version)).stream()
                .filter(line -> line.startsWith("{\"" + kind + "\""))
                .findFirst()
                .orElseThrow();
    }

    private void commit(int version, String... lines) throws IOException {
        Files.write(commitFile(version), List.of(lines));
    }

    private Path commitFile(int version) {
        return source.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", version));
    }
}

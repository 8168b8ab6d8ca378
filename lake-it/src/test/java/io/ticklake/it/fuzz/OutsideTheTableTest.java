package io.ticklake.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Vacuum;
import io.ticklake.engine.TickLake;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.Export;
import io.ticklake.it.Programs;
import io.ticklake.it.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log names a sound data file beside its table, which a scan could read and a vacuum would take for an orphan. */
class OutsideTheTableTest {
    private static final String NAME = "part-00000000-0000-4000-8000-000000000000.parquet";
    private static final Vacuum ALL = Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true);

    @TempDir
    Path temp;

    private Path root;
    private Path table;
    private Path victim;

    @BeforeEach
    void createTableAndVictim() throws IOException {
        root = temp.resolve("lake");
        table = root.resolve("t");
        victim = Files.createDirectories(root.resolve("t2")).resolve(NAME);
        Files.write(victim, Samples.dataFiles(Samples.trades()).get(0));
        Files.setLastModifiedTime(victim, FileTime.from(Instant.EPOCH));
        try (Lake lake = TickLake.open(root)) {
            lake.createTable("t", TableSpec.trades());
        }
    }

    @Test
    void theSameFileInsideTheTableIsReadAndDeleted() throws IOException {
        Path inside = Files.copy(victim, table.resolve(NAME));
        commit(1, "add", NAME);
        assertThat(rows("t")).hasSize(12);

        commit(2, "remove", NAME);
        vacuum("t");
        assertThat(inside).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../t2/",
                "./../t2/",
                "date=2025-03-10/../../t2/",
                "%2E%2E/t2/",
                "..%2Ft2%2F",
                "%252E%252E/t2/",
                "..%5Ct2%5C",
                "%00/../../t2/",
                "ROOT/t2/",
                "%2FROOT/t2/",
                "ROOT/t/../t2/",
                "file:ROOT/t2/",
                "file://ROOT/t/%2E%2E/t2/",
                "file:../t2/",
                "other://bucketROOT/t2/"
            })
    void noSpellingOfAPathLeadsOut(String folder) throws IOException {
        String uri = folder.replace("ROOT", root.toUri().getRawPath().replaceFirst("/$", "")) + NAME;
        commit(1, "add", uri);
        assertThatThrownBy(() -> rows("t"))
                .isInstanceOf(TickLakeException.class)
                .hasMessageContaining(NAME);

        commit(2, "remove", uri);
        vacuum("t");
        assertThat(victim).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"date=2025-03-10", NAME})
    void aLinkInsideTheTableIsRefusedByName(String name) throws IOException {
        boolean toFile = name.equals(NAME);
        Path link = Files.createSymbolicLink(table.resolve(name), toFile ? victim : victim.getParent());
        String uri = toFile ? NAME : name + "/" + NAME;
        commit(1, "add", uri);
        assertRefusesLink(link, () -> rows("t"));

        commit(2, "remove", uri);
        assertRefusesLink(link, () -> vacuum("t"));
        assertThat(victim).exists();
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aPipeIsRefusedAndNotWaitedFor() throws IOException, InterruptedException {
        Programs.run(new ProcessBuilder("mkfifo", table.resolve(NAME).toString()));
        commit(1, "add", NAME);
        assertThatThrownBy(() -> rows("t")).hasMessageContaining(NAME + " is a special file");
    }

    @Test
    void nothingIsWrittenThroughALink() throws IOException {
        Path link = Files.createSymbolicLink(table.resolve("date=1970-01-01"), victim.getParent());
        try (Lake lake = TickLake.open(root)) {
            assertRefusesLink(link, () -> append(lake.table("t")));
        }
        assertThat(victim.getParent().toFile().list()).containsExactly(NAME);
    }

    @ParameterizedTest
    @ValueSource(strings = {"_delta_log", "_delta_log/00000000000000000000.json"})
    void aLogBehindALinkIsRefused(String name) throws IOException {
        Path link = table.resolve(name);
        Files.createSymbolicLink(link, Files.move(link, temp.resolve("moved")));
        assertRefusesLink(link, () -> rows("t"));
    }

    @Test
    void linksToATableAndToLooseFilesAreFollowed() throws IOException {
        Path export = temp.resolve("export.parquet");
        try (Lake lake = TickLake.open(victim.getParent())) {
            Export.of(lake.scan(NAME)).to(export);
        }
        Files.createSymbolicLink(Files.createDirectory(root.resolve("loose")).resolve("f.parquet"), export);
        assertThat(rows("loose")).hasSize(12);

        Files.createSymbolicLink(root.resolve("alias"), table);
        try (Lake lake = TickLake.open(root)) {
            Table alias = lake.table("alias");
            append(alias);
            assertThat(rows("t")).hasSize(1);
            alias.delete(Filter.all());
            assertThat(alias.vacuum(ALL).files()).hasSize(1);
        }
    }

    private static void assertRefusesLink(Path link, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining(link + " is a symbolic link");
    }

    private static void append(Table target) {
        target.append(rows -> rows.tick(Instant.EPOCH, "BAGO").set("price", 1.0).set("size", 1));
    }

    private void commit(int version, String kind, String uri) throws IOException {
        Files.writeString(
                table.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", version)),
                "{\"" + kind + "\":{\"path\":\"" + uri + "\",\"size\":" + Files.size(victim)
                        + ",\"modificationTime\":1}}");
    }

    private List<List<Object>> rows(String name) {
        try (Lake lake = TickLake.open(root)) {
            return Rows.scanned(lake.scan(name));
        }
    }

    private void vacuum(String name) {
        try (Lake lake = TickLake.open(root)) {
            lake.table(name).vacuum(ALL);
        }
    }
}

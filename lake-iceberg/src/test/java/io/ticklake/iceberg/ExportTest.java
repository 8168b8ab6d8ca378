package io.ticklake.iceberg;

import static io.ticklake.iceberg.JavaReader.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Usage;
import io.ticklake.engine.TickLake;
import io.ticklake.error.ConflictException;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.hadoop.HadoopTables;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Snapshots, tags and pins, as a table changes. */
class ExportTest {
    @TempDir
    Path folder;

    private Lake lake;
    private Ticks ticks;
    private JavaReader reader;
    private Path metadata;

    @BeforeEach
    void create() {
        lake = TickLake.open(folder);
        ticks = new Ticks(lake, Ticks.FEW_COLUMNS).append(5);
        reader = new JavaReader(Stores.local(folder));
        metadata = folder.resolve("ticks/_ticklake/iceberg/metadata");
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void eachChangeAddsASnapshotOverTheSameFiles() {
        List<List<String>> before = ticks.expected();
        Iceberg.Export first = Iceberg.export(ticks.table);
        assertThat(first.metadataLocation())
                .isEqualTo(metadata.resolve("v1.metadata.json").toString());
        assertThat(first.version()).isOne();

        ticks.append(5);
        Table exported = export();
        assertThat(exported.history()).hasSize(2);
        assertRows(rowsOf(exported), ticks.expected());
        assertRows(rowsOf(exported, exported.history().get(0).snapshotId()), before);
        assertRows(rowsOf(reader.open(first)), before);
        assertThat(JavaReader.filesOf(exported.newScan()).stream().map(file -> file.location()))
                .containsExactlyInAnyOrderElementsOf(ticks.table.snapshot().files().stream()
                        .map(file -> file.location())
                        .toList());
        assertThat(exported.properties()).containsEntry("gc.enabled", "false");
    }

    @Test
    void withoutAChangeNothingIsWritten() {
        ticks.table.snapshot().tag("study");
        Iceberg.Export first = Iceberg.export(ticks.table);
        ticks.vacuum();
        Usage before = lake.usage();

        Iceberg.Export second = Iceberg.export(ticks.table);
        assertThat(first.changed()).isTrue();
        assertThat(second.changed()).isFalse();
        assertThat(second.metadataLocation()).isEqualTo(first.metadataLocation());
        assertThat(lake.usage().bytesWritten()).isEqualTo(before.bytesWritten());
    }

    @Test
    void anEmptyTableHasASnapshotWithoutRows() {
        ticks.deleteIdsBelow(5);
        assertThat(rowsOf(export())).isEmpty();
    }

    @Test
    void tagsComeMoveAndGo() {
        List<List<String>> early = ticks.expected();
        ticks.table.snapshot().tag("study");
        ticks.table.snapshot().tag("main");
        ticks.deleteIdsBelow(2);
        ticks.table.addColumn("venue", ColumnType.STRING);
        ticks.append(3);

        Iceberg.Export first = Iceberg.export(ticks.table);
        assertThat(first.tagsLeftOut()).containsOnlyKeys("main");
        assertThat(reader.open(first).refs().get("study").isTag()).isTrue();
        assertRows(rowsOf(reader.open(first), "study"), early);
        assertRows(rowsOf(reader.open(first)), ticks.expected());
        assertThat(reader.open(first).schema().columns()).hasSize(4);
        assertThat(reader.open(first).history()).hasSize(1);

        ticks.table.untag("main");
        ticks.table.untag("study");
        assertThat(ticks.vacuum().files()).isEmpty();
        assertRows(rowsOf(reader.open(first), "study"), early);

        ticks.table.snapshot().tag("study");
        assertRows(rowsOf(export(), "study"), ticks.expected());
        assertThat(ticks.vacuum().files()).hasSize(1);

        ticks.table.untag("study");
        assertThat(export().refs()).containsOnlyKeys("main");
        assertThat(ticks.table.tags()).hasSize(1);
    }

    @Test
    void vacuumKeepsASnapshotsFilesUntilAnExportHasExpiredIt() throws IOException {
        Iceberg.Export first = Iceberg.export(ticks.table);
        ticks.deleteIdsBelow(2);
        Snapshot replaced = reader.open(first).currentSnapshot();
        assertThat(ticks.vacuum().files()).isEmpty();
        assertThat(export().snapshots()).hasSize(2);
        assertThat(ticks.vacuum().files()).isEmpty();

        ticks.table.setRetention(Duration.ZERO);
        Table exported = export();
        assertThat(exported.snapshots()).hasSize(1);
        assertThat(Path.of(first.metadataLocation())).doesNotExist();
        assertThat(Path.of(replaced.manifestListLocation())).doesNotExist();
        assertThat(ticks.vacuum().files()).hasSize(1);
        assertRows(rowsOf(exported), ticks.expected());
        assertThat(avroFiles())
                .hasSize(1
                        + exported.currentSnapshot().allManifests(exported.io()).size());
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = ".*")
    void frequentExportsKeepAHundredSnapshots() throws IOException {
        for (int round = 0; round < 103; round++) {
            Iceberg.export(ticks.append(1).table);
        }
        Table exported = reader.openByHint("ticks");
        assertThat(exported.snapshots()).hasSize(100);
        assertThat(ticks.table.tags()).hasSize(100);
        assertThat(metadata.toFile().list((parent, name) -> name.endsWith(".json")))
                .hasSize(100);
        assertRows(rowsOf(exported), ticks.expected());
    }

    @Test
    void aSnapshotWhosePinWasTakenAwayIsDropped() {
        export();
        ticks.deleteIdsBelow(2);
        export();
        ticks.table.untag("iceberg-export-1-version-1");
        assertThat(ticks.vacuum().files()).hasSize(1);
        JavaReader.assertEverySnapshotHasItsFiles(export());

        ticks.table.untag(ticks.table.tags().firstKey());
        Table exported = export();
        ticks.deleteIdsBelow(4);
        ticks.vacuum();
        JavaReader.assertEverySnapshotHasItsFiles(exported);
    }

    @Test
    void anotherColumnInARestoredAwayOnesPlaceStartsTheMetadataAnew() {
        List<List<String>> original = ticks.expected();
        ticks.table.addColumn("bid", ColumnType.DOUBLE);
        ticks.append(3).table.snapshot().tag("bids");
        List<List<String>> withBids = ticks.expected();
        export();

        ticks.table.restore(1);
        ticks.rows.subList(5, 8).clear();
        Table restored = export();
        assertRows(rowsOf(restored), original);
        assertRows(rowsOf(restored, "bids"), withBids);
        assertThat(restored.properties().get("schema.name-mapping.default")).contains("bid");

        ticks.table.addColumn("ask", ColumnType.DOUBLE);
        Iceberg.Export anew = Iceberg.export(ticks.append(3).table);
        assertThat(anew.tagsLeftOut()).containsOnlyKeys("bids");
        assertThat(reader.open(anew).uuid()).isNotEqualTo(restored.uuid());
        assertThat(reader.open(anew).snapshots()).hasSize(1);
        assertRows(rowsOf(reader.open(anew)), ticks.expected());
    }

    @Test
    void aCopyGetsMetadataOfItsOwnAndLeavesTheOriginalAlone() throws IOException {
        Table original = export();
        copy(folder.resolve("ticks"), folder.resolve("copy"));

        Table copy = reader.open(Iceberg.export(lake.table("copy")));
        assertThat(lake.table("copy").tags()).hasSize(1);
        assertRows(rowsOf(original), ticks.expected());
        List<List<String>> expected = ticks.expected();
        lake.dropTable("ticks");
        assertRows(rowsOf(copy), expected);
    }

    @Test
    void aTableThatIsMadeAgainInheritsNothing() throws IOException {
        export();
        copy(metadata, folder.resolve("saved"));
        lake.dropTable("ticks");
        assertThat(metadata).doesNotExist();

        // As if an export had still been writing during the drop.
        ticks = new Ticks(lake, Ticks.FEW_COLUMNS).append(2);
        ticks.table.snapshot().tag("iceberg-export-1-version-1");
        copy(folder.resolve("saved"), metadata);
        Table exported = export();
        assertThat(exported.snapshots()).hasSize(1);
        assertRows(rowsOf(exported), ticks.expected());
    }

    @Test
    void removingTheMetadataFreesItsFiles() {
        ticks.table.at(0).tag("start");
        export();
        ticks.deleteIdsBelow(2);
        assertThat(Iceberg.remove(ticks.table)).isTrue();
        assertThat(metadata).isEmptyDirectory();
        assertThat(ticks.table.tags()).containsOnlyKeys("start");
        assertThat(ticks.vacuum().files()).hasSize(1);
        assertThat(Iceberg.remove(ticks.table)).isFalse();
    }

    @Test
    void damagedMetadataIsNamedWithTheRemedy() throws IOException {
        export();
        for (Path file : Stream.concat(avroFiles().stream(), Stream.of(metadata.resolve("v1.metadata.json")))
                .toList()) {
            byte[] sound = Files.readAllBytes(file);
            Files.writeString(file, "{");
            assertThatThrownBy(this::export)
                    .isInstanceOf(CorruptDataException.class)
                    .hasMessageContainingAll(file.toString(), "remove the Iceberg metadata");
            Files.write(file, sound);
        }
        Files.delete(avroFiles().get(0));
        assertThatThrownBy(this::export)
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining("remove the Iceberg metadata");

        Iceberg.remove(ticks.table);
        assertRows(rowsOf(export()), ticks.expected());
    }

    @Test
    void metadataFromAClockThatWasAheadIsNamed() throws IOException {
        Path file = Path.of(Iceberg.export(ticks.table).metadataLocation());
        Files.writeString(file, Files.readString(file).replace("\"last-updated-ms\":", "\"last-updated-ms\":1"));
        assertThatThrownBy(this::export).isInstanceOf(ConflictException.class).hasMessageContaining("clock");
    }

    @Test
    void hadoopOpensTheFolderAndItsCommitsAreNotDiscardedInSilence() {
        export();
        Table theirs =
                new HadoopTables(new Configuration()).load(metadata.getParent().toString());
        assertRows(rowsOf(theirs), ticks.expected());

        theirs.newDelete()
                .deleteFile(JavaReader.filesOf(theirs.newScan()).get(0))
                .commit();
        assertThatThrownBy(this::export).isInstanceOf(ConflictException.class).hasMessageContaining("Another program");
        Iceberg.remove(ticks.table);
        assertThat(metadata).isEmptyDirectory();
    }

    @Test
    void theReleasesTablesAreReadAtEachTag() throws IOException {
        copy(Path.of("../lake-it/compat/format-1"), folder.resolve("release"));
        try (Lake release = TickLake.open(folder.resolve("release"))) {
            assertThat(release.tableNames()).isNotEmpty().allSatisfy(name -> {
                io.ticklake.Table table = release.table(name);
                var tags = table.tags().keySet();
                Table exported = reader.open(Iceberg.export(table));
                assertRows(rowsOf(exported), Ticks.replay(table.snapshot()));
                tags.forEach(tag -> assertRows(rowsOf(exported, tag), Ticks.replay(table.at(tag))));
            });
        }
    }

    private Table export() {
        return reader.open(Iceberg.export(ticks.table));
    }

    private List<Path> avroFiles() throws IOException {
        try (Stream<Path> files = Files.list(metadata)) {
            return files.filter(file -> file.toString().endsWith(".avro")).toList();
        }
    }

    private static void assertRows(List<List<String>> actual, List<List<String>> expected) {
        assertThat(actual).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = to.resolve(from.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
    }
}

package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Table;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.DataFileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** After a compaction a table's folders hold each tick twice, so its data files count only through its log. */
class DataFilesWithoutLogTest extends ImportTestBase {
    private Lake local;

    @BeforeEach
    void open() {
        local = TickLake.open(folder);
    }

    @AfterEach
    void close() {
        local.close();
    }

    @ParameterizedTest
    @EnumSource
    void aCopyWithoutTheLogIsRefusedAndTheAdviceWorks(Partitioning partitioning) throws IOException {
        Table table = compacted(partitioning);
        List<String> ticks = replay(table);
        Path live = Path.of(table.snapshot().files().get(0).location());
        Files.move(folder.resolve("trades/_delta_log"), folder.resolve("log"));
        Path copy = folder.resolve("trades");

        assertRefused(() -> local.scan("trades"));
        assertRefused(() -> importer().load(copy));
        assertRefused(() -> importer().skipBrokenFiles(true).load(copy + "/**/*.parquet"));
        assertRefused(() -> importer().load(parquetFilesIn(copy)));
        assertThat(lake.tableNames()).isEmpty();

        try (Lake beside = TickLake.open(live.getParent())) {
            assertThat(beside.scan(live.getFileName().toString()).count()).isEqualTo(18);
        }
        assertThat(replay(load(live, Mapping.automatic()))).isEqualTo(ticks);

        Files.move(folder.resolve("log"), folder.resolve("trades/_delta_log"));
        assertThat(local.scan("trades").count()).isEqualTo(18);
    }

    @Test
    void theFooterTellsADataFileFromAnExportWhateverTheirNames() throws IOException {
        Table table = compacted(Partitioning.DAY);
        Path mixed = folder.resolve("mixed");
        Export.of(table.scan()).to(mixed.resolve("a.parquet"));
        Export.of(table.scan()).to(mixed.resolve(DataFileNames.newName()));
        assertThat(local.scan("mixed").count()).isEqualTo(36);
        assertThat(Importer.into(lake, "exports").load(mixed).rows()).isEqualTo(18);

        Files.copy(Path.of(table.snapshot().files().get(0).location()), mixed.resolve("middle.parquet"));
        assertRefused(() -> local.scan("mixed").count());
        assertRefused(() -> Export.of(local.scan("mixed").inTimeOrder()).to(folder.resolve("x.csv")));
        assertRefused(() -> importer().load(mixed));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links")
    void aFolderDeepInAnotherWritersTableIsRefusedThroughALinkToo() throws IOException {
        Path month = folder.resolve("theirs/2025/03");
        Export.of(compacted(Partitioning.DAY).scan()).to(month.resolve("a.parquet"));
        Files.createDirectory(folder.resolve("theirs/_delta_log"));
        Path link = Files.createSymbolicLink(folder.resolve("march"), month);

        try (Lake year = TickLake.open(month.getParent())) {
            assertThatThrownBy(() -> year.scan("03")).hasMessageContaining("theirs/_delta_log");
        }
        assertThatThrownBy(() -> local.scan("march")).hasMessageContaining("theirs/_delta_log");
        assertThatThrownBy(() -> importer().load(link)).hasMessageContaining("leads into the Delta table");
    }

    private Table compacted(Partitioning partitioning) {
        Importer importer = Importer.into(local, "trades").partitioning(partitioning);
        importer.load(write("a.csv", tiedTicks(0, 9)));
        importer.load(write("b.csv", tiedTicks(9, 9)));
        Table table = local.table("trades");
        assertThat(table.compact()).isPresent();
        return table;
    }

    private static Path[] parquetFilesIn(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.toString().endsWith(".parquet")).toArray(Path[]::new);
        }
    }

    private static void assertRefused(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("data file of a TickLake table", "_delta_log");
    }
}

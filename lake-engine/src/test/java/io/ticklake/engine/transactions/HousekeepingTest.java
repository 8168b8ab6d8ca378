package io.ticklake.engine.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.LiveWriter;
import io.ticklake.Meter;
import io.ticklake.OnDuplicate;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.Vacuum;
import io.ticklake.engine.TickLake;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.DataFileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HousekeepingTest extends TableFixture {
    @Test
    void ofManyWhoCreateATableIfAbsentOneDoesAndAllGetIt() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(6);
        for (int round = 0; round < 10; round++) {
            String name = "new" + round;
            Callable<Commit> createAndWrite = () -> otherLake
                    .createTableIfAbsent(name, Tick.SPEC)
                    .append(Tick.rows(List.of(new Tick(Tick.at(0, 0), "A", 1, 1))));
            for (Future<Commit> done : threads.invokeAll(Collections.nCopies(6, createAndWrite))) {
                done.get();
            }
            assertThat(lake.table(name).scan().count()).isEqualTo(6);
        }
        threads.shutdown();
    }

    @Test
    void anExistingTableMustFitTheSpec() {
        table.addColumn("later", ColumnType.INT8);
        assertThat(lake.createTableIfAbsent("t", Tick.SPEC.layout(Layout.BY_TIME))
                        .snapshot()
                        .version())
                .isOne();
        Map.of(
                        "its key is none", Tick.SPEC.key(List.of("id"), OnDuplicate.SKIP),
                        "its session is", Tick.SPEC.session(Session.of("Asia/Tokyo")),
                        "its columns are", TableSpec.trades())
                .forEach((difference, spec) -> assertThatThrownBy(() -> lake.createTableIfAbsent("t", spec))
                        .isInstanceOf(AlreadyExistsException.class)
                        .hasMessageContaining(difference));
    }

    @Test
    void noTableIsMadeOverDataFilesThatHaveLostTheirLog() {
        append(0, 3);
        memory.delete(keys("t/_delta_log/"), new Meter());
        assertThatThrownBy(() -> lake.createTableIfAbsent("t", Tick.SPEC))
                .isInstanceOf(AlreadyExistsException.class)
                .hasMessageContaining("without its log");
    }

    @Test
    void aDropTakesTheTableAloneAndStopsItsWriters() {
        IntStream.range(0, 12).forEach(day -> append(day % 3, 2));
        table.snapshot().tag("study");
        table.compact();
        List<String> others = List.of(
                "t/k=v/_delta_log/00000000000000000000.json", "t/k=v/" + DataFileNames.newName(), "t/notes.txt");
        others.forEach(key -> put(key, new byte[1]));
        lake.createTable("t2", Tick.SPEC);
        Table writer = other();

        lake.dropTable("t");

        assertThatThrownBy(() -> writer.append(Tick.rows(ticks(0, 1)))).isInstanceOf(NotFoundException.class);
        assertThat(keys("t/")).isEqualTo(others);
        assertThat(lake.tableNames()).containsExactly("t2");
        assertThatThrownBy(() -> lake.dropTable("t")).isInstanceOf(NotFoundException.class);
    }

    @Test
    void aDropThatFailsAtAnyRequestLeavesTheWholeTableOrNoneAndCanBeFinished() {
        IntStream.range(0, 12).forEach(day -> append(day % 3, 2));
        FolderCopy whole = FolderCopy.of(memory, "t/");
        long requests = requests(() -> lake.dropTable("t"));
        for (int failing = 0; failing < requests; failing++) {
            whole.putBack();
            AtomicInteger left = new AtomicInteger(failing);
            store.beforeEach((kind, key) -> {
                if (left.getAndDecrement() <= 0) {
                    throw new StorageException("cut off", true, null);
                }
            });
            assertThatThrownBy(() -> lake.dropTable("t")).isInstanceOf(StorageException.class);

            if (otherLake.findTable("t").isPresent()) {
                assertRows();
            }
            assertThatThrownBy(() -> otherLake.createTable("t", Tick.SPEC)).isInstanceOf(AlreadyExistsException.class);
            otherLake.dropTable("t");
            assertThat(keys("t/")).isEmpty();
        }
    }

    @Test
    void aDropLeavesNoFolderOnDiskAndRefusesAnotherEnginesTable(@TempDir Path folder) throws IOException {
        try (Lake local = TickLake.open(folder)) {
            try (LiveWriter writer = local.createTable("t", Tick.SPEC).liveWriter("recorder", Duration.ofDays(1), 10)) {
                writer.write(Tick.rows(ticks(0, 2)));
            }
            local.dropTable("t");
            assertThat(folder).isEmptyDirectory();
        }
        put(
                commitKey(1),
                actionIn(0, "metaData")
                        .replace("ticklake.formatVersion", "other")
                        .getBytes(UTF_8));
        assertThatThrownBy(() -> lake.dropTable("t")).isInstanceOf(UnsupportedFeatureException.class);
        assertThat(keys("t/")).hasSize(2);
    }

    @Test
    void vacuumKeepsATablesOwnRetentionWhichNoRestoreShortens() {
        append(0, 2);
        table.delete(Filter.all());
        table.setRetention(Duration.ofDays(30));
        table.restore(2);
        clock.advance(Duration.ofDays(29));

        assertThat(other().snapshot().retention()).isEqualTo(Duration.ofDays(30));
        assertThat(other().vacuum(Vacuum.DEFAULTS).files()).isEmpty();
        assertThatThrownBy(() -> table.vacuum(Vacuum.DEFAULTS.retention(Duration.ofDays(7))))
                .hasMessageContaining("30d");
        clock.advance(Duration.ofDays(2));
        assertThat(other().vacuum(Vacuum.DEFAULTS).files()).hasSize(1);
        assertThatThrownBy(() -> table.setRetention(Duration.ofDays(-1))).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void historyGivesTheLastCommitsUpToAVersion() {
        IntStream.range(0, 5).forEach(i -> append(0, 1));
        assertThat(table.history(2)).isEqualTo(table.history().subList(4, 6));
        assertThat(table.at(1).history(9)).isEqualTo(table.history().subList(0, 2));
        assertThat(table.history(0)).isEmpty();
    }

    @Test
    void commitsAndTagsKeepTheirMetadata() {
        Map<String, String> notes = Map.of("git", "4f2a", "é \"q\"\n", "");
        try (Transaction transaction = table.begin()) {
            assertThat(transaction
                            .metadata(Map.of("git", "old"))
                            .metadata(notes)
                            .commit()
                            .metadata())
                    .isEqualTo(notes);
        }
        table.at(1).tag("study", notes);
        table.at(1).tag("study", notes);
        lake.tag("all", Map.of("run", "7"));
        IntStream.range(0, 10).forEach(i -> append(0, 1));
        table.vacuum(ALL);

        assertThat(other().history().get(1).metadata()).isEqualTo(notes);
        assertThat(other().tagMetadata("study")).isEqualTo(notes);
        assertThat(other().tagMetadata("all")).isEqualTo(Map.of("run", "7"));
        assertThatThrownBy(() -> table.at(1).tag("study", Map.of("git", "other")))
                .isInstanceOf(AlreadyExistsException.class);
        table.untag("study");
        assertThatThrownBy(() -> table.tagMetadata("study")).isInstanceOf(NotFoundException.class);
        table.snapshot().tag("study");
        assertThat(table.tagMetadata("study")).isEmpty();
        for (Map<String, String> bad :
                List.of(Map.of(" ", "x"), Map.of("k", "\uD83D"), Map.of("k", "x".repeat(1 << 16)))) {
            assertThatThrownBy(() -> table.snapshot().tag("bad", bad)).isInstanceOf(InvalidInputException.class);
        }
    }
}

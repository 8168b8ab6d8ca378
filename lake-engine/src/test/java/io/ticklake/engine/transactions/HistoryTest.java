package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Diff;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Table;
import io.ticklake.engine.TickLake;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest extends TableFixture {
    @Test
    void aTaggedVersionReplaysTheSameAfterCorrectionCompactionAndAnotherProcesssVacuum() {
        List.of(0, 0, 1).forEach(day -> append(day, 30));
        table.snapshot().tag("study-7");
        List<Tick> studied = Tick.inReplayOrder(expected);
        table.replace(Tick.onDay(1), Tick.rows(ticks(1, 5)));
        append(1, 5);
        table.compact();
        other().vacuum(ALL);

        assertThat(Tick.replay(other().at("study-7"))).isEqualTo(studied);
        assertThat(table.tags()).isEqualTo(Map.of("study-7", 3L));
        assertThat(storedFiles()).hasSize(5).containsAll(liveFiles()).containsAll(locations(table.at(3)));
        assertThatThrownBy(() -> table.at(5))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContainingAll("expired", "left is 7");

        table.restore(3);
        table.untag("study-7");
        table.vacuum(ALL);
        assertThat(Tick.replay(other().snapshot())).isEqualTo(studied);
        assertThat(storedFiles()).containsExactlyInAnyOrderElementsOf(liveFiles());
    }

    @Test
    void historySaysWhatACommitWithoutAMessageWasAskedToDo() {
        append(0, 3);
        table.snapshot().tag("study");
        table.delete(Filter.parse("size = 1"));
        table.replace(Filter.parse("id > 9"), rows -> {
            rows.tick(Tick.at(0, 0), "A").set("id", 10).set("size", 1);
        });
        table.addColumn("flag", ColumnType.BOOLEAN);
        table.untag("study");

        assertThat(other().history())
                .extracting(Commit::message)
                .containsExactly(
                        "",
                        "",
                        "Tag version 1 as study",
                        "Delete where size = 1",
                        "Replace where id > 9",
                        "Add flag boolean",
                        "Remove the tag study from version 1");
    }

    @Test
    void aTailStartsAtTheOldestVersionThatVacuumKept() {
        append(0, 3);
        append(0, 4);
        long oldest = table.vacuum(ALL).oldestVersion();

        assertThat(table.tail(oldest).poll().orElseThrow().commit().rowsAdded()).isEqualTo(4);
        assertThatThrownBy(() -> table.tail(oldest - 1))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining("Version 1 ");
    }

    @Test
    void oneNameTagsEveryTableOrNone() {
        append(0, 3);
        Table quotes = lake.createTable("quotes", Tick.SPEC);
        assertThat(lake.tag("friday")).isEqualTo(Map.of("quotes", 0L, "t", 1L));
        assertThat(quotes.at("friday").version()).isZero();
        assertThatThrownBy(() -> lake.tag("friday")).isInstanceOf(AlreadyExistsException.class);
        assertThat(lake.untag("friday")).containsExactly("quotes", "t");
        assertThatThrownBy(() -> lake.untag("friday")).isInstanceOf(NotFoundException.class);

        store.beforeEach((kind, key) -> {
            if (kind == InterceptedStore.Kind.COMMIT && key.startsWith("t/")) {
                throw new StorageException("denied", false, null);
            }
        });
        assertThatThrownBy(() -> lake.tag("monday")).isInstanceOf(StorageException.class);
        assertThat(quotes.tags()).isEmpty();
    }

    @Test
    void aDiffCountsRowsByValueAndNamesTheirDates() {
        List.of(0, 0, 1).forEach(day -> append(day, 30));
        List<Tick> corrected = new ArrayList<>(expected.subList(60, 90));
        Tick wrong = corrected.remove(0);
        corrected.add(new Tick(wrong.time(), wrong.symbol(), wrong.id(), 99));
        corrected.add(corrected.get(0));
        table.replace(Tick.onDay(1), Tick.rows(corrected));
        table.addColumn("flag", ColumnType.BOOLEAN);
        table.compact();
        append(2, 7);

        Diff diff = table.diff(3, 7);
        assertThat(diff.dates())
                .containsExactly(
                        new Diff.DateChange(Tick.FIRST_DAY.plusDays(1), 2, 1, 0),
                        new Diff.DateChange(Tick.FIRST_DAY.plusDays(2), 7, 0, 0));
        assertThat(diff.columnsAdded()).containsExactly(Column.optional("flag", ColumnType.BOOLEAN));
        assertThat(diff.filesRemoved()).isEqualTo(table.at(3).files());
        assertThat(diff.filesAdded()).isEqualTo(table.at(7).files());
        assertThat(table.diff(7, 3))
                .extracting(Diff::rowsAdded, Diff::rowsRemoved, Diff::columnsRemoved)
                .containsExactly(1L, 9L, diff.columnsAdded());
        assertThat(table.diff(3, table.restore(3).version()))
                .isEqualTo(new Diff(3, 8, List.of(), List.of(), List.of(), List.of(), List.of()));
    }

    @Test
    void aDiffOfAppendedDatesOpensNoDataFile() {
        List.of(0, 1, 1).forEach(day -> append(day, 30));
        store.beforeEach((kind, key) -> assertThat(key).doesNotContain("part-"));
        assertThat(table.diff(1, 3).dates()).containsExactly(new Diff.DateChange(Tick.FIRST_DAY.plusDays(1), 60, 0, 0));
    }

    @Test
    void vacuumThroughAnySpellingOfTheRootTakesOnlyThatTablesDeadFiles(@TempDir Path temp) throws IOException {
        Path root = Files.createDirectory(temp.resolve("my lake%20"));
        List<String> spellings = List.of(
                root.toString(),
                root + "/",
                root + "/t/../.",
                root.toUri().toString(),
                Files.createSymbolicLink(temp.resolve("link"), root).toString());
        List<Tick> rows = Stream.of("BTC/USD", "a%2Fb", "..", "M&M é")
                .map(symbol -> new Tick(Tick.at(0, 0), symbol, 0, 1))
                .toList();
        try (Lake local = TickLake.open(root)) {
            Table own = local.createTable("t", Tick.SPEC.partitioning(Partitioning.DAY_AND_SYMBOL));
            Table sibling = local.createTable("t2", Tick.SPEC);
            sibling.append(Tick.rows(rows));
            sibling.delete(Filter.all());
            own.append(Tick.rows(rows));
            Path foreign = Files.writeString(root.resolve("t/date=2025-03-10/mine.parquet"), "kept");

            for (String spelling : spellings) {
                List<String> dead = locations(own.snapshot());
                own.replace(Filter.all(), Tick.rows(rows));
                try (Lake respelled = TickLake.open(spelling)) {
                    List<String> planned =
                            respelled.table("t").vacuum(ALL.dryRun(true)).files();
                    assertThat(planned)
                            .map(path -> root.resolve("t").resolve(path).toString())
                            .containsExactlyInAnyOrderElementsOf(dead);
                    assertThat(dead).allMatch(location -> Files.exists(Path.of(location)));
                    assertThat(respelled.table("t").vacuum(ALL).files()).isEqualTo(planned);
                }
                assertThat(dead).noneMatch(location -> Files.exists(Path.of(location)));
                assertThat(own.verify().problems()).isEmpty();
            }
            assertThat(foreign).exists();
            assertThat(Tick.replay(sibling.at(1))).hasSize(4);
        }
    }
}

package io.ticklake.engine.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Commit;
import io.ticklake.Compaction;
import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Layout;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.transactions.InterceptedStore.Kind;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.TableLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompactionTest extends TableFixture {
    private void useTable(TableSpec spec) {
        table = lake.createTable("u", spec);
    }

    @ParameterizedTest
    @EnumSource(Layout.class)
    void overlappingFilesFullOfTiesReplayAsBeforeAndASecondRunCommitsNothing(Layout layout) {
        useTable(Tick.SPEC.fileOptions(FileOptions.DEFAULTS.layout(layout).sliceRows(16)));
        assertThat(table.compact()).isEmpty();
        append(0, 40);
        String lone = liveFiles().get(0);
        List<Tick> twice = ticks(2, 30);
        List.of(twice, ticks(2, 30), twice, ticks(3, 1), ticks(3, 1)).forEach(ticks -> append(table, ticks));

        assertThat(table.compact().orElseThrow())
                .extracting(Commit::filesRemoved, Commit::filesAdded, Commit::rowsAdded)
                .containsExactly(5L, 2L, 0L);
        assertRows();
        assertThat(liveFiles()).hasSize(3).contains(lone);
        assertThat(table.compact()).isEmpty();
        assertThat(table.snapshot().version()).isEqualTo(7);
    }

    @Test
    void outputsAreCutByTimeSoARecentQueryOpensNoMoreFiles() {
        useTable(Tick.SPEC.partitioning(Partitioning.NONE).fileOptions(FileOptions.DEFAULTS.sliceRows(100)));
        for (int write = 0; write < 6; write++) {
            long first = write * 1000L;
            append(
                    table,
                    LongStream.range(0, 240)
                            .mapToObj(i -> new Tick(Tick.at(0, i * 360), "S" + i % 3, first + i, 1))
                            .toList());
        }
        Compaction options = Compaction.DEFAULTS.targetFileBytes(
                table.snapshot().files().get(0).bytes() * 2);

        table.compact(options);

        assertRows();
        assertThat(liveFiles()).hasSizeBetween(2, 5);
        Set<String> opened = ConcurrentHashMap.newKeySet();
        store.beforeEach((kind, key) -> opened.add(key));
        assertThat(table.scan().from(Tick.at(0, 23 * 3600)).count()).isEqualTo(60);
        assertThat(opened.stream().filter(key -> key.contains("part-"))).hasSizeBetween(1, 2);
        assertThat(table.compact(options)).isEmpty();
        assertThat(table.compact().orElseThrow().filesAdded())
                .as("to a larger target")
                .isEqualTo(1);
    }

    @Test
    void aLargeWriteIsLeftAloneAndNothingMergesAcrossIt() {
        List.of(3, 3, 5000, 3, 3).forEach(count -> append(0, count));
        Snapshot.DataFile large = table.snapshot().files().get(2);
        table.compact(Compaction.DEFAULTS.targetFileBytes(large.bytes()));
        assertRows();
        assertThat(table.snapshot().files()).hasSize(3).element(1).isEqualTo(large);
    }

    @Test
    void onlyChosenDatesAreTouchedAndALayoutIsAppliedEvenToALoneFile() {
        List.of(0, 0, 1, 1, 2).forEach(day -> append(day, 30));
        Compaction options = Compaction.DEFAULTS
                .dates(Tick.FIRST_DAY.plusDays(1), Tick.FIRST_DAY.plusDays(2))
                .layout(Layout.BY_TIME);
        table.compact(options);

        assertRows();
        assertThat(TableLog.open(memory, "t", clock, new Meter())
                        .orElseThrow()
                        .known()
                        .files())
                .extracting(FileEntry::layout)
                .containsExactly(Layout.SLICED, Layout.SLICED, Layout.BY_TIME, Layout.BY_TIME);
        assertThat(table.compact(options)).isEmpty();
        assertThatThrownBy(() -> table.compact(Compaction.DEFAULTS.targetFileBytes(0)))
                .isInstanceOf(InvalidInputException.class);
    }

    @Test
    void anyTwoRacingOperationsGiveTheirSerialOrder() {
        Map<String, Consumer<Table>> operations = new TreeMap<>();
        operations.put("append", to -> append(to, ticks(0, 10)));
        operations.put("compact", Table::compact);
        operations.put("replace", to -> {
            List<Tick> rows =
                    ticks(0, 20).stream().filter(tick -> tick.size() == 1).toList();
            to.replace(Filter.equal("size", 1), Tick.rows(rows));
            expected.removeIf(tick -> tick.size() == 1);
            expected.addAll(rows);
        });
        operations
                .values()
                .forEach(loser -> operations.values().forEach(winner -> {
                    append(0, 20);
                    append(0, 20);
                    store.beforeNext(Kind.COMMIT, () -> winner.accept(other()));
                    loser.accept(table);
                    assertRows();
                    table.vacuum(ALL);
                    assertThat(storedFiles())
                            .as("the loser left nothing behind")
                            .containsExactlyInAnyOrderElementsOf(liveFiles());
                }));
    }

    @Test
    void anotherEnginesFilesComeFirstAndKeepTheirOrderThroughDeleteAndRepair() {
        append(0, 20);
        Table scratch = lake.createTable(
                "scratch", Tick.SPEC.partitioning(Partitioning.NONE).layout(Layout.BY_SYMBOL));
        StringBuilder adds = new StringBuilder();
        List<Tick> foreign = new ArrayList<>();
        // Two share a modification time, and each holds two dates under a null partition value.
        for (String name : List.of("z1.parquet", "a2.parquet", "b2.parquet", "c3.parquet")) {
            List<Tick> rows =
                    Stream.concat(ticks(0, 15).stream(), ticks(1, 15).stream()).toList();
            foreign.addAll(rows);
            scratch.replace(Filter.all(), Tick.rows(rows));
            String location = locations(scratch.snapshot()).get(0);
            byte[] content = memory.get(location.substring(location.indexOf("scratch/")), new Meter());
            put("t/" + name, content);
            adds.append("{\"add\":{\"path\":\"" + name + "\",\"partitionValues\":{\"date\":null},\"size\":"
                    + content.length + ",\"modificationTime\":" + name.charAt(1) + ",\"dataChange\":true}}\n");
        }
        put("t/_delta_log/00000000000000000002.json", adds.toString().getBytes(UTF_8));
        expected.addAll(0, foreign);
        assertRows();

        long doomed = foreign.get(65).id();
        assertThat(table.delete(Filter.equal("id", doomed)).rowsRemoved()).isEqualTo(1);
        expected.removeIf(tick -> tick.id() == doomed);
        assertRows();

        table.compact();
        assertRows();
        assertThat(liveFiles()).hasSize(2).allMatch(location -> location.contains("/date=2025-03-1"));
        assertThat(table.compact()).isEmpty();
        table.vacuum(ALL);
        assertThat(storedFiles()).containsExactlyInAnyOrderElementsOf(liveFiles());
    }
}

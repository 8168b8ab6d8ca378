package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Meter;
import io.ticklake.OnDuplicate;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Tail;
import io.ticklake.error.ConflictException;
import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KeyTest extends TableFixture {
    private static final Instant T0 = Tick.at(0, 0);

    private Table keyed(OnDuplicate rule) {
        return lake.createTable("keyed", Tick.SPEC.key(List.of("ID"), rule));
    }

    private static Tick tick(int second, long id, long size) {
        return new Tick(Tick.at(0, second), "A", id, size);
    }

    private static Commit write(Table to, Tick... ticks) {
        return to.append(Tick.rows(List.of(ticks)));
    }

    @Test
    void aKeyHasOneSpellingAndOnlyItNeedsFormatTwo() {
        assertThat(Tick.SPEC
                        .key(List.of("size", "TS", "id", "id"), OnDuplicate.SKIP)
                        .key()
                        .columns())
                .containsExactly("ts", "symbol", "id", "size");
        assertThatThrownBy(() -> Tick.SPEC.key(List.of("date"), OnDuplicate.SKIP))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("'date'");

        table.setRetention(Duration.ofDays(30));
        assertThat(actionIn(1, "metaData")).contains("formatVersion\":\"1");
        table.dedupe(List.of(), OnDuplicate.REPLACE);
        assertThat(actionIn(2, "metaData")).contains("formatVersion\":\"2");
        assertThat(other().snapshot().spec()).isEqualTo(Tick.SPEC.key(List.of(), OnDuplicate.REPLACE));
        table.restore(1);
        assertThat(other().snapshot().spec()).isEqualTo(Tick.SPEC);
    }

    @Test
    void skipKeepsTheFirstAndCountsTheRest() {
        Table keyed = keyed(OnDuplicate.SKIP);
        write(keyed, tick(0, 1, 10), tick(0, 2, 10));
        Commit commit = write(keyed, tick(0, 1, 20), tick(0, 3, 20), tick(0, 3, 30), tick(1, 1, 20));

        assertThat(Tick.replay(keyed.snapshot()))
                .containsExactly(tick(0, 1, 10), tick(0, 2, 10), tick(0, 3, 20), tick(1, 1, 20));
        assertThat(commit)
                .extracting(Commit::rowsAdded, Commit::rowsSkipped, Commit::rowsRemoved)
                .containsExactly(2L, 2L, 0L);
    }

    @Test
    void aReplacementIsANewArrivalAndOneThatChangesNothingRewritesNothing() {
        Table keyed = keyed(OnDuplicate.REPLACE);
        write(keyed, tick(0, 1, 10), tick(0, 2, 10), tick(0, 3, 10));
        Tail tail = keyed.tail(2);

        assertThat(write(keyed, tick(0, 2, 10), tick(0, 1, 10)))
                .extracting(Commit::filesAdded, Commit::filesRemoved, Commit::rowsSkipped)
                .containsExactly(0L, 0L, 2L);
        assertThat(write(keyed, tick(0, 1, 20), tick(0, 2, 10)))
                .extracting(Commit::rowsAdded, Commit::rowsRemoved, Commit::rowsSkipped)
                .containsExactly(1L, 1L, 1L);

        assertThat(Tick.replay(keyed.snapshot())).containsExactly(tick(0, 2, 10), tick(0, 3, 10), tick(0, 1, 20));
        Tail.Update update = tail.poll().orElseThrow();
        assertThat(update.corrected()).isTrue();
        assertThat(update.newTicks().count()).isOne();
    }

    @Test
    void nullsEqualEachOtherAndSoDoZerosAndNaNs() {
        Schema schema = Schema.of(
                Tick.SPEC.schema().column("ts"),
                Tick.SPEC.schema().column("symbol"),
                Column.optional("x", ColumnType.DOUBLE),
                Column.optional("text", ColumnType.STRING));
        Table keyed = lake.createTable("keyed", TableSpec.of(schema).key(List.of("x", "text"), OnDuplicate.SKIP));
        List<List<Object>> distinct = List.of(
                row(null, null),
                row(0.0, null),
                row(0.0, ""),
                row(Double.NaN, "a long text, 1"),
                row(Double.NaN, "a long text, 2"));
        List<List<Object>> again =
                List.of(row(null, null), row(-0.0, null), row(Double.longBitsToDouble(-1L), "a long text, 2"));
        for (List<List<Object>> rows :
                List.of(Stream.concat(distinct.stream(), again.stream()).toList(), again)) {
            keyed.append(to ->
                    rows.forEach(row -> to.tick(T0, "A").set("x", row.get(0)).set("text", row.get(1))));
            assertThat(keyed.scan().count()).isEqualTo(distinct.size());
        }
    }

    @Test
    void onlyFilesThatOverlapAreRead() {
        Table keyed = keyed(OnDuplicate.REPLACE);
        IntStream.range(0, 5).forEach(second -> write(keyed, tick(second, 1, 10)));
        String overlapping = locations(keyed.snapshot()).get(2);
        Set<String> read = ConcurrentHashMap.newKeySet();
        store.beforeEach((kind, key) -> {
            if (kind == InterceptedStore.Kind.GET && key.contains("part-")) {
                read.add(memory.locate(key));
            }
        });

        write(keyed, tick(9, 1, 10));
        write(keyed, new Tick(Tick.at(0, 2), "B", 1, 10));
        assertThat(read).isEmpty();

        write(keyed, tick(2, 1, 10));
        assertThat(read).hasSize(2).contains(overlapping);
    }

    @ParameterizedTest
    @EnumSource
    void writersThatRaceWithTheSameTicksStoreEachOnce(OnDuplicate rule) throws Exception {
        keyed(rule);
        List<Callable<Object>> writers = Collections.nCopies(4, () -> {
            Table own = otherLake.table("keyed");
            IntStream.range(0, 25).forEach(second -> write(own, tick(second, 1, 10), tick(second + 1, 1, 10)));
            return true;
        });
        ExecutorService threads = Executors.newFixedThreadPool(4);
        for (Future<Object> writer : threads.invokeAll(writers)) {
            writer.get();
        }
        threads.shutdown();
        assertThat(Tick.replay(lake.table("keyed").snapshot()))
                .isEqualTo(IntStream.rangeClosed(0, 25)
                        .mapToObj(second -> tick(second, 1, 10))
                        .toList());
    }

    @Test
    void aTickWhoseTwinIsDeletedMeanwhileIsStoredAfterAll() {
        Table keyed = keyed(OnDuplicate.SKIP);
        write(keyed, tick(0, 1, 10));
        store.beforeNext(
                InterceptedStore.Kind.COMMIT, () -> otherLake.table("keyed").delete(Filter.all()));
        write(keyed, tick(0, 1, 20));
        assertThat(Tick.replay(keyed.snapshot())).containsExactly(tick(0, 1, 20));
    }

    @Test
    void aWriteThatKnewOfNoKeyIsRefusedOnce() {
        write(table, tick(0, 1, 10));
        other().dedupe(List.of("id"), OnDuplicate.SKIP);

        assertThatThrownBy(() -> write(table, tick(0, 1, 10)))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("its key is");
        assertThat(write(table, tick(0, 1, 10)).rowsSkipped()).isOne();
    }

    @Test
    void verifyReportsAnotherEnginesDuplicatesAndDedupeRemovesThem() {
        append(0, 20);
        append(1, 20);
        table.dedupe(List.of("id"), OnDuplicate.SKIP);
        String add = actionIn(1, "add");
        String key = dataKeys().stream()
                .filter(stored -> add.contains(stored.substring(2)))
                .findFirst()
                .orElseThrow();
        put("t/theirs.parquet", memory.get(key, new Meter()));
        commitForeign(add.replace(key.substring(2), "theirs.parquet").replaceFirst(",\"stats\":.*", "}}"));
        assertThat(table.verify().problems()).singleElement().asString().contains("20 duplicates", "dedupe");

        assertThat(table.dedupe(List.of("id"), OnDuplicate.SKIP))
                .extracting(Commit::rowsRemoved, Commit::filesRemoved, Commit::filesAdded)
                .containsExactly(20L, 1L, 0L);
        assertThat(table.verify().problems()).isEmpty();
        assertRows();
    }

    private static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }
}

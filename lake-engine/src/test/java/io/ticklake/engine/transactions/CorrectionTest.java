package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Table;
import io.ticklake.Transaction;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.transactions.InterceptedStore.Kind;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;

class CorrectionTest extends TableFixture {
    private static final Filter SIZE_ONE = Filter.equal("size", 1);

    @Test
    void aDeleteRewritesOnlyFilesWithMatchingRowsAndKeepsTheOrderOfTheRest() {
        append(0, 50);
        append(1, 50);
        append(table, List.of(new Tick(Tick.at(1, 0), "S0", 900, 0), new Tick(Tick.at(1, 0), "S0", 901, 2)));
        List<String> before = liveFiles();
        long matching = expected.stream()
                .filter(tick -> tick.isOnDay(1) && tick.size() == 1)
                .count();

        Commit commit = table.delete(Tick.onDay(1).and(SIZE_ONE));

        assertThat(Tick.replay(table.at(3))).isEqualTo(Tick.inReplayOrder(expected));
        expected.removeIf(tick -> tick.isOnDay(1) && tick.size() == 1);
        assertRows();
        assertThat(liveFiles())
                .hasSize(3)
                .contains(before.get(0), before.get(2))
                .doesNotContain(before.get(1));
        assertThat(commit)
                .isEqualTo(new Commit(
                        4, commit.time(), "DELETE", commit.message(), Map.of(), 0, matching, 0, 1, 1, false));
    }

    @Test
    void aFileThatMatchesWhollyIsDroppedUnreadEvenWithATickInTheLastMicrosecond() {
        append(
                table,
                List.of(
                        new Tick(Tick.at(0, 0), "A", 1, 1),
                        new Tick(Tick.at(1, 0).minusNanos(1000), "A", 2, 1)));
        store.beforeEach((kind, key) -> assertThat(key).doesNotContain("part-"));
        assertThat(table.delete(Tick.onDay(0)).rowsRemoved()).isEqualTo(2);
        assertThat(liveFiles()).isEmpty();
    }

    @Test
    void aDeleteKeepsTheRowsForWhichItsFilterIsNull() {
        table.append(rows -> {
            new Tick(Tick.at(0, 0), "A", 1, 1).addTo(rows).set("note", "bad");
            new Tick(Tick.at(0, 0), "A", 2, 1).addTo(rows);
        });
        table.delete(Filter.notEqual("note", "good"));
        assertThat(Tick.replay(table.snapshot())).extracting(Tick::id).containsExactly(2L);
    }

    @Test
    void aComputedDeleteTakesOnlyTheRowsForWhichItIsTrue() {
        append(0, 50);
        append(1, 50);
        String untouched = liveFiles().get(0);
        // Statistics show that all of the second file has this date. A size of 0 makes the rest null.
        table.delete(Filter.parse("date = '2025-03-11' AND id % size = 0"));
        assertThat(expected.removeIf(tick -> tick.isOnDay(1) && tick.size() != 0 && tick.id() % tick.size() == 0))
                .isTrue();
        assertRows();
        assertThat(liveFiles()).hasSize(2).contains(untouched);
        assertThat(table.delete(Filter.parse("size < size")).filesRemoved()).isZero();
    }

    @Test
    void computedAndPlainDeletesCoverWhatWasWrittenBeforeThem() {
        append(0, 30);
        List<Tick> earlier = ticks(1, 30);
        List<Tick> later = ticks(1, 30);
        try (Transaction tx = table.begin()) {
            tx.delete(Filter.parse("id % 3 = 0")).append(Tick.rows(earlier));
            tx.delete(SIZE_ONE).delete(Filter.parse("id & 7 = 1")).append(Tick.rows(later));
            tx.commit();
        }
        expected.removeIf(tick -> tick.id() % 3 == 0);
        expected.addAll(earlier);
        expected.removeIf(tick -> tick.size() == 1 || tick.id() % 8 == 1);
        expected.addAll(later);
        assertRows();
    }

    @Test
    void aComputedReplaceChecksItsRowsAndIsGuardedByWhatPrunes() {
        Tick huge = new Tick(Tick.at(0, 0), "A", Long.MAX_VALUE, 1);
        append(table, List.of(huge, new Tick(Tick.at(0, 1), "A", 3, 2)));
        assertThatThrownBy(() -> table.delete(Filter.parse("id * 2 > size"))).hasMessageContaining("id * 2");
        Filter guarded = Filter.parse("id < 100 AND id * 2 > size");
        Tick corrected = new Tick(Tick.at(0, 1), "A", 3, 5);
        assertThatThrownBy(() -> table.replace(guarded, Tick.rows(List.of(corrected, huge))))
                .hasMessageContainingAll("row 2", "size 1");
        assertRows();
        table.replace(guarded, Tick.rows(List.of(corrected)));
        assertThat(Tick.replay(table.snapshot())).containsExactly(huge, corrected);
    }

    @Test
    void aDeleteCannotLookBack() {
        assertThatThrownBy(() -> table.delete(Filter.parse("size = prev(size)")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("delete", "prev(size)");
    }

    @Test
    void aReplaceIsOneCommitAndCanBeRunAgain() {
        append(0, 20);
        append(1, 20);
        List<Tick> corrected = ticks(1, 7);
        expected.removeIf(tick -> tick.isOnDay(1));
        expected.addAll(corrected);

        assertThat(table.replace(Tick.onDay(1), Tick.rows(corrected)))
                .extracting(Commit::version, Commit::rowsAdded, Commit::rowsRemoved)
                .containsExactly(3L, 7L, 20L);
        assertRows();
        table.replace(Tick.onDay(1), Tick.rows(corrected));
        assertRows();
    }

    @Test
    void aReplacementRowOutsideTheFilterIsNamedAndNothingIsLeft() {
        append(1, 20);
        List<Tick> rows =
                Stream.concat(ticks(1, 2).stream(), ticks(2, 1).stream()).toList();
        assertThatThrownBy(() -> table.replace(Tick.onDay(1), Tick.rows(rows)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("row 3", "2025-03-12", "2025-03-11");
        assertRows();
        assertThat(storedFiles()).isEqualTo(liveFiles());
    }

    @Test
    void aTransactionsStepsApplyInOrderAsOneVersion() {
        append(0, 20);
        List<Tick> early = ticks(0, 20);
        List<Tick> late = ticks(0, 20);
        try (Transaction transaction = table.begin()) {
            Tick.rows(early).accept(transaction.appender());
            transaction.delete(SIZE_ONE);
            Tick.rows(late).accept(transaction.appender());
            assertRows();
            assertThat(transaction.message("tidy up").commit())
                    .extracting(Commit::version, Commit::message)
                    .containsExactly(2L, "tidy up");
        }
        expected.addAll(early);
        expected.removeIf(tick -> tick.size() == 1);
        expected.addAll(late);
        assertRows();
        assertThat(storedFiles()).as("the first copy of the early rows is gone").hasSize(4);
    }

    @Test
    void aDeleteCoversAnAppendThatLandsFirstAndRedoesOnlyThat() {
        append(0, 30);
        store.beforeNext(Kind.COMMIT, () -> append(other(), ticks(0, 30)));
        long putsBefore = lake.usage().puts();
        table.delete(SIZE_ONE);
        expected.removeIf(tick -> tick.size() == 1);
        assertRows();
        assertThat(lake.usage().puts() - putsBefore)
                .as("two files and two attempts")
                .isEqualTo(4);
    }

    @Test
    void aDeleteWhoseFilesAreCompactedAndVacuumedUnderItStartsOver() {
        append(0, 30);
        append(0, 30);
        AtomicBoolean due = new AtomicBoolean(true);
        store.beforeEach((kind, key) -> {
            if (key.contains("part-") && due.getAndSet(false)) {
                other().compact();
                other().vacuum(ALL);
            }
        });
        table.delete(SIZE_ONE);
        expected.removeIf(tick -> tick.size() == 1);
        assertRows();
    }

    @Test
    void aBatchSentAgainIsARepeatAndLeavesNoFiles() {
        List<Tick> batch = ticks(0, 10);
        Function<Table, Commit> send = to -> {
            try (Transaction transaction = to.begin().batchId("vendor/2025-03-10")) {
                Tick.rows(batch).accept(transaction.replace(Tick.onDay(0)));
                return transaction.commit();
            }
        };
        store.beforeNext(Kind.COMMIT, () -> send.apply(other()));
        Commit raced = send.apply(table);
        expected.addAll(batch);
        append(0, 5);

        assertThat(raced)
                .usingRecursiveComparison()
                .ignoringFields("repeat")
                .isEqualTo(table.history().get(1));
        assertThat(raced).matches(Commit::repeat).isEqualTo(send.apply(table)).isEqualTo(send.apply(other()));
        assertThat(table.snapshot().batches("vendor/")).isEqualTo(Map.of("vendor/2025-03-10", 1L));
        assertThat(table.at(0).batchVersion("vendor/2025-03-10")).isEmpty();
        assertRows();
        assertThat(storedFiles()).containsExactlyInAnyOrderElementsOf(liveFiles());
    }

    @Test
    void aCommitOfUnknownOutcomeKeepsItsFilesForWhenItLands() {
        List<Runnable> inFlight = new ArrayList<>();
        ObjectStore slow = new InterceptedStore(memory) {
            @Override
            public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
                inFlight.add(() -> memory.putIfAbsent(key, content, meter));
                return PutOutcome.UNKNOWN;
            }
        };
        List<Tick> batch = ticks(0, 10);
        try (Lake timingOut = TickLake.open(slow, LakeOptions.defaults().clock(clock))) {
            assertThatThrownBy(() -> timingOut.table("t").append(Tick.rows(batch)))
                    .isInstanceOf(UnknownOutcomeException.class);
        }
        assertRows();
        inFlight.forEach(Runnable::run);
        expected.addAll(batch);
        assertRows();
    }

    @Test
    void aColumnAddedElsewhereCanBeWrittenAndIsNullInOlderRows() throws IOException {
        append(0, 10);
        other().addColumn("Sale Condition", ColumnType.STRING);
        Table source = otherLake.createTable("source", other().snapshot().spec());
        source.append(rows -> ticks(0, 1).get(0).addTo(rows).set("Sale Condition", "@ T"));
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader rows = source.scan().toArrow(allocator)) {
            table.append(rows);
        }
        table.compact();
        assertThat(table.scan().where(Filter.isNull("Sale Condition")).count()).isEqualTo(10);
        assertThat(table.scan().where(Filter.equal("Sale Condition", "@ T")).count())
                .isEqualTo(1);
        assertThat(table.at(1).spec()).isEqualTo(Tick.SPEC);
    }
}

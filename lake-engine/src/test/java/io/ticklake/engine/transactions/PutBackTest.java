package io.ticklake.engine.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Filter;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.Tail;
import io.ticklake.Transaction;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table's folder is put back from a copy while a process that has seen later versions still has it open. */
class PutBackTest extends TableFixture {
    private FolderCopy copy;

    /** Copies the folder at version 3, and commits versions that are about to be lost. */
    private void copyThenCommit(int lostCommits) {
        IntStream.range(0, 3).forEach(i -> append(0, 2));
        copy = FolderCopy.of(memory, "t/");
        IntStream.range(0, lostCommits).forEach(i -> table.append(Tick.rows(ticks(0, 2))));
    }

    private static void assertRefused(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOf(NotFoundException.class)
                .hasMessageContainingAll("put back from a copy", "Open the table again");
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 0", "4, 0", "4, 2", "1, 5", "1, 30", "12, 12"})
    void aWriterOnALostVersionIsRefusedAndTheLogStaysSound(int lostCommits, int newCommits) {
        copyThenCommit(lostCommits);
        copy.putBack();
        Table second = other();
        IntStream.range(0, newCommits).forEach(i -> append(second, ticks(0, 2)));

        for (int attempt = 0; attempt < 7; attempt++) {
            assertRefused(() -> table.append(Tick.rows(ticks(0, 1))));
        }

        assertRows();
        assertThat(other().verify().problems()).isEmpty();
        assertThat(storedFiles()).containsExactlyInAnyOrderElementsOf(locations(other().snapshot()));
        assertThat(append(lake.table("t"), ticks(0, 1)).version()).isEqualTo(4 + newCommits);
    }

    @Test
    void aWriterThatNeverSawTheLostVersionsCarriesOn() {
        copyThenCommit(0);
        other().append(Tick.rows(ticks(0, 2)));
        copy.putBack();
        assertThat(append(0, 2).version()).isEqualTo(4);
        assertRows();
    }

    @Test
    void nothingElseActsOnALostVersion() {
        copyThenCommit(1);
        List<Table> stale = Stream.generate(() -> lake.table("t")).limit(6).toList();
        Snapshot lost = stale.get(0).snapshot();
        copy.putBack();
        append(other(), ticks(0, 2));

        assertRefused(() -> lost.tag("study"));
        assertRefused(() -> stale.get(1).vacuum(ALL));
        assertRefused(() -> stale.get(2).compact());
        assertRefused(() -> stale.get(3).restore(1));
        assertRefused(() -> stale.get(4).verify());
        assertRefused(() -> stale.get(5).delete(Filter.equal("size", 1)));
        assertRows();
    }

    @Test
    void aBatchThatWasLostIsNotTakenForARepeat() {
        copyThenCommit(0);
        List<Tick> batch = ticks(0, 2);
        Consumer<Table> send = to -> {
            try (Transaction transaction = to.begin()) {
                transaction.batchId("late").append(Tick.rows(batch)).commit();
            }
        };
        send.accept(table);
        copy.putBack();

        assertRefused(() -> send.accept(table));
        send.accept(lake.table("t"));
        expected.addAll(batch);
        assertRows();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aCommitThatWasOnItsWayIsTakenBack(int newCommits) {
        copyThenCommit(1);
        store.beforeNext(InterceptedStore.Kind.COMMIT, () -> {
            copy.putBack();
            IntStream.range(0, newCommits).forEach(i -> append(other(), ticks(0, 2)));
            clock.advance(Duration.ofSeconds(2));
        });

        assertRefused(() -> table.append(Tick.rows(ticks(0, 1))));
        assertRows();
        assertThat(other().snapshot().version()).isEqualTo(3 + newCommits);
    }

    @Test
    void commitsOfTwoHistoriesAreNeverReadAsOne() {
        copyThenCommit(2);
        String lostFifth = commitText(5);
        copy.putBack();
        append(other(), ticks(0, 2));
        put(commitKey(5), lostFifth.getBytes(UTF_8));

        assertThatThrownBy(() -> other().snapshot())
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContainingAll(commitKey(5), "another version 4");
        assertThat(Tick.replay(other().at(4))).isEqualTo(Tick.inReplayOrder(expected));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void aTailAndAReaderNoticeAtTheNextCommitOrWithinAMinute(int newCommits) {
        copyThenCommit(1);
        Tail tail = lake.table("t").tail(5);
        copy.putBack();
        IntStream.range(0, newCommits).forEach(i -> append(other(), ticks(0, 2)));
        clock.advance(Duration.ofMinutes(newCommits == 0 ? 1 : 0));

        assertRefused(tail::poll);
        assertRefused(table::snapshot);
    }
}

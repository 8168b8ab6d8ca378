package io.ticklake.txlog.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Commit;
import io.ticklake.error.ConflictException;
import io.ticklake.error.InvalidInputException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchTest extends LogFixture {
    private final TableLog log = create();

    private Commit send(TableLog to, BatchIdentity identity) {
        LogState base = to.known();
        return to.commit(change(base).add(List.of(upload()), base.spec()).identifiedBy(identity, null));
    }

    private static BatchIdentity ids(String... ids) {
        return BatchIdentity.none().withIds(List.of(ids));
    }

    private static BatchIdentity feed(long number) {
        return BatchIdentity.none().withStream("feed", number);
    }

    @Test
    void aBatchLandsOnceHoweverItIsSentAgain() {
        store.beforeNextPut(() -> assertThat(send(reopen(), ids("b")).repeat()).isFalse());
        Commit raced = send(log, ids("b"));
        assertRepeats(raced, history(log).get(1));
        assertThat(send(log, ids("b"))).isEqualTo(raced);
        assertThat(log.known().files()).hasSize(1);

        log.restore(0);
        IntStream.range(0, 10).forEach(i -> append(log));
        assertThat(keys(checkpointKey(10))).hasSize(1);
        assertThat(send(reopen(), ids("b"))).isEqualTo(raced);
        assertThat(log.latest().files()).isEmpty();
    }

    @Test
    void idsAreMatchedExactlyAndListedByPrefix() {
        send(log, ids("import/a", "import/b"));
        send(log, ids("import/A", "import/a ", "other"));
        Marks marks = reopen().known().marks();
        assertThat(marks.batches("import/"))
                .isEqualTo(Map.of("import/a", 1L, "import/b", 1L, "import/A", 2L, "import/a ", 2L));
        assertThat(marks.batchVersion("import")).isEmpty();
    }

    @Test
    void aTransactionOfWhichOnlySomeIdsHaveLandedIsRefused() {
        send(log, ids("a"));
        assertThatThrownBy(() -> send(log, ids("b", "a")))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("'a'");
        assertThat(log.latest().marks().batchVersion("b")).isEmpty();
    }

    @Test
    void aStreamRefusesAGapSoThatALateBatchIsNotTakenForARepeat() {
        assertThatThrownBy(() -> send(log, feed(2)))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("batch 1 next");
        send(reopen(), feed(1));
        assertThat(send(log, feed(2)).repeat()).isFalse();
    }

    @Test
    void aStreamTakesOneEntryYetEachRepeatNamesItsVersion() {
        for (int number = 1; number <= 12; number++) {
            send(log, feed(number));
            append(log);
        }
        assertThat(log.known().marks().actions()).hasSize(1);
        for (int number = 1; number <= 12; number++) {
            assertRepeats(send(reopen(), feed(number)), history(log).get(2 * number - 1));
        }
    }

    @Test
    void badNamesAndNumbersAreRefused() {
        for (String id : List.of("", "x".repeat(1025), "half \uD83D")) {
            assertThatThrownBy(() -> ids(id)).isInstanceOf(InvalidInputException.class);
        }
        assertThatThrownBy(() -> feed(0))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("from 1");
        assertThatThrownBy(() -> feed(1).withIds(List.of("a"))).isInstanceOf(InvalidInputException.class);
    }

    private static void assertRepeats(Commit answer, Commit earlier) {
        assertThat(answer)
                .matches(Commit::repeat)
                .usingRecursiveComparison()
                .ignoringFields("repeat")
                .isEqualTo(earlier);
    }
}

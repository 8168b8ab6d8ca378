package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Transaction;
import io.ticklake.error.ConflictException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A batch that is sent again under its identity. */
class RepeatTest extends TableFixture {
    static Stream<Named<UnaryOperator<Transaction>>> identities() {
        return Stream.of(Named.of("id", to -> to.batchId("a")), Named.of("stream", to -> to.streamBatch("rec", 1)));
    }

    private Commit commit(UnaryOperator<Transaction> steps) {
        try (Transaction transaction = lake.table("t").begin()) {
            return steps.apply(transaction).commit();
        }
    }

    private void assertConflict(UnaryOperator<Transaction> steps) {
        assertThatThrownBy(() -> commit(steps))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("other rows");
    }

    @ParameterizedTest
    @MethodSource("identities")
    void theSameRowsAreARepeatAndOthersAConflict(UnaryOperator<Transaction> identify) {
        List<Tick> ticks = ticks(0, 3);
        commit(to -> identify.apply(to).append(Tick.rows(ticks)));
        expected.addAll(ticks);
        commit(to -> to.streamBatch("rec", lake.table("t").snapshot().streamPosition("rec") + 1));
        table.addColumn("extra", ColumnType.INT8);
        append(0, 2);
        table.compact();
        table.vacuum(ALL);

        // Neither the place of the identity, nor the split into writes, nor a new column makes them other rows.
        assertThat(commit(to -> identify.apply(to.append(Tick.rows(ticks.subList(0, 1))))
                        .append(Tick.rows(ticks.subList(1, 3)))))
                .extracting(Commit::repeat, Commit::version)
                .containsExactly(true, 1L);
        assertConflict(to -> identify.apply(to).append(Tick.rows(ticks(0, 3))));
        assertConflict(to -> identify.apply(to.append(Tick.rows(ticks.subList(0, 2)))));
        assertConflict(to -> identify.apply(to).append(Tick.rows(ticks).andThen(rows -> rows.set("note", ""))));
        assertConflict(to -> identify.apply(to).delete(Tick.onDay(0)).append(Tick.rows(ticks)));

        assertRows();
        assertThat(storedFiles()).isEqualTo(liveFiles());
    }

    @ParameterizedTest
    @MethodSource("identities")
    void theLoserOfARaceIsComparedToo(UnaryOperator<Transaction> identify) {
        store.beforeNext(
                InterceptedStore.Kind.COMMIT,
                () -> commit(to -> identify.apply(to).append(Tick.rows(ticks(0, 1)))));
        assertConflict(to -> identify.apply(to).append(Tick.rows(ticks(0, 1))));
    }

    @Test
    void idsThatLandedApartAreComparedTogetherAndAPartOfOneCommitCannotBe() {
        List<Tick> a = ticks(0, 2);
        List<Tick> b = ticks(0, 2);
        commit(to -> to.batchId("a").append(Tick.rows(a)));
        commit(to -> to.batchIds(List.of("b", "c")).append(Tick.rows(b)));

        assertThat(commit(to -> to.batchIds(List.of("a", "b", "c"))
                                .append(Tick.rows(a))
                                .append(Tick.rows(b)))
                        .repeat())
                .isTrue();
        assertConflict(to -> to.batchIds(List.of("a", "b", "c")).append(Tick.rows(a)));
        assertThat(commit(to -> to.batchId("b").append(Tick.rows(b.subList(0, 1))))
                        .repeat())
                .isTrue();
    }
}

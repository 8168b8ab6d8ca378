package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Meter;
import io.ticklake.SourceOptions;
import io.ticklake.Table;
import io.ticklake.error.CorruptDataException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DamagedCommitTest extends TableFixture {
    private List<Tick> ofVersionTwo;

    @BeforeEach
    void commitFourVersions() {
        append(0, 3);
        append(0, 3);
        ofVersionTwo = Tick.inReplayOrder(expected);
        table.snapshot().tag("study");
        table.append(Tick.rows(ticks(0, 3)));
    }

    @Test
    void theVersionsBeforeAnEmptiedCommitOpenAndItsRemedyWorks() {
        Instant second = table.at(2).time();
        put(commitKey(4), new byte[0]);

        assertThat(Tick.replay(other().at(2))).isEqualTo(ofVersionTwo);
        assertThat(Tick.replay(other().at("study"))).isEqualTo(ofVersionTwo);
        assertThat(other().at(second).version()).isEqualTo(2);
        assertThat(otherLake.scan("t", SourceOptions.DEFAULTS.version(3)).count())
                .isEqualTo(6);
        assertThat(other().verify().problems())
                .singleElement()
                .asString()
                .contains(commitKey(4), "is empty", "from a copy", "version 4 or later out of _delta_log");

        Table waiting = other();
        memory.delete(List.of(commitKey(4)), new Meter());
        assertThat(append(waiting, ticks(0, 1)).version()).isEqualTo(4);
        assertRows();
    }

    @Test
    void nothingPretendsThatTheVersionBeforeTheDamageIsTheLatest() {
        put(commitKey(4), new byte[0]);
        List<String> before = keys("t/");

        for (ThrowingCallable call : List.<ThrowingCallable>of(
                () -> other().snapshot(),
                () -> otherLake.scan("t"),
                () -> other().at(clock.instant().plusSeconds(5)),
                () -> other().restore(2),
                () -> other().vacuum(ALL),
                () -> other().append(Tick.rows(ticks(0, 1))),
                () -> table.append(Tick.rows(ticks(0, 1))))) {
            assertThatThrownBy(call)
                    .isInstanceOf(CorruptDataException.class)
                    .hasMessageContainingAll(commitKey(4), "up to 3 can still be read");
        }
        assertThat(keys("t/")).isEqualTo(before);
    }

    @Test
    void aGapIsNeverFilledAndACopyOfTheCommitMendsIt() {
        byte[] second = memory.get(commitKey(2), new Meter());
        memory.delete(List.of(commitKey(2)), new Meter());
        Table damaged = other();

        assertThat(Tick.replay(damaged.at(1))).hasSize(3);
        assertThatThrownBy(damaged::snapshot).hasMessageContaining("gap");
        assertThatThrownBy(() -> damaged.at("study")).hasMessageContaining("gap");
        assertThatThrownBy(() -> damaged.addColumn("x", ColumnType.INT8)).hasMessageContaining("gap");
        assertThat(damaged.verify().problems()).singleElement().asString().contains(commitKey(2));

        put(commitKey(2), second);
        assertThat(damaged.snapshot().version()).isEqualTo(4);
    }

    @Test
    void aCheckpointStandsInForItsOwnCommit() {
        IntStream.range(0, 6).forEach(i -> table.append(Tick.rows(ticks(0, 1))));
        put(commitKey(10), new byte[0]);

        assertThat(other().append(Tick.rows(ticks(0, 1))).version()).isEqualTo(11);
        assertThat(other().scan().count()).isEqualTo(16);
        assertThat(other().verify().problems()).singleElement().asString().contains(commitKey(10));
    }
}

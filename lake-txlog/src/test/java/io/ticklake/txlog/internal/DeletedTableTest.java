package io.ticklake.txlog.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.NotFoundException;
import java.time.Duration;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Someone deletes a table's folder, and perhaps makes the table anew, while another process has it open. */
class DeletedTableTest extends LogFixture {
    private final TableLog stale = create();

    private void deleteAtVersionThree() {
        IntStream.range(0, 3).forEach(i -> append(stale, "old" + i));
        memory.delete(keys("t/"), meter);
        clock.advance(Duration.ofSeconds(1));
    }

    private static void assertSaysDeleted(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(NotFoundException.class).hasMessageContaining("was deleted");
    }

    @Test
    void aWriteToADeletedTableFailsAndLeavesNoLog() {
        deleteAtVersionThree();

        assertSaysDeleted(() -> append(stale, "late"));
        assertThat(keys("t/")).isEmpty();
    }

    @Test
    void aStaleWriterLeavesNoGapInTheNewTable() {
        deleteAtVersionThree();
        append(create(), "new");

        assertSaysDeleted(() -> append(stale, "late"));
        assertThat(paths(reopen().known())).containsExactly("new");
    }

    @Test
    void nothingIsCommittedOnTopOfTheNewTable() {
        deleteAtVersionThree();
        TableLog fresh = create();
        IntStream.range(0, 9).forEach(i -> append(fresh, "new" + i));

        assertSaysDeleted(() -> append(stale, "late"));
        assertSaysDeleted(() -> append(stale, "later"));
        assertThat(paths(reopen().known())).hasSize(9).allMatch(path -> path.startsWith("new"));
    }

    @Test
    void aReaderNoticesWithinAMinute() {
        deleteAtVersionThree();
        create();
        clock.advance(Duration.ofMinutes(1));

        assertSaysDeleted(stale::latest);
    }

    @Test
    void aNewIdFromAnotherEngineIsStillTheSameTable() {
        String id = stale.known().definition().metadata().id();
        clock.advance(Duration.ofSeconds(1));
        put(commitKey(1), ("{\"metaData\":" + actions(0, "metaData").get(0) + "}").replace(id, "another"));

        assertThat(append(reopen(), "a").version()).isEqualTo(2);
        assertThat(append(stale, "b").version()).isEqualTo(3);
    }
}

package io.ticklake.txlog.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Commit;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimeTravelTest extends LogFixture {
    @Test
    void travelByTimeIgnoresFileTimesAndAClockThatStepsBack() {
        TableLog log = create();
        for (int i = 1; i <= 25; i++) {
            clock.advance(Duration.ofMinutes(i % 4 == 0 ? -90 : i % 3 * 40));
            append(log, "f" + i);
        }
        List<Commit> history = history(log);
        List<String> keys = new ArrayList<>(keys("t/"));
        Collections.shuffle(keys, new Random(12));
        for (String key : keys) {
            clock.advance(Duration.ofDays(1));
            store.putIfAbsent("copy" + key.substring(1), memory.get(key, meter), meter);
        }

        TableLog copy = TableLog.open(store, "copy", clock, meter).orElseThrow();
        assertThat(history(copy)).hasSize(26).isEqualTo(history);
        for (Commit commit : history.subList(1, history.size())) {
            assertThat(copy.at(commit.time()).version()).isEqualTo(commit.version());
            assertThat(copy.at(commit.time().minusNanos(1)).files()).hasSize((int) commit.version() - 1);
        }
    }

    @Test
    void aVersionThatNeverWasNamesThoseThereAre() {
        TableLog log = create();
        append(log, "a");
        assertThatThrownBy(() -> log.at(2))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining("latest is 1");
        assertThatThrownBy(() -> log.at(-1)).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> log.at(Instant.MIN))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining("2025-03-14T12:00:00Z");
        assertThat(log.at(Instant.MAX).version()).isEqualTo(1);
    }

    @Test
    void aGapOrADamagedCommitIsNamed() {
        TableLog log = create();
        append(log, "a");
        append(log, "b");
        for (String damage : List.of("", "{\"add\":{\"path\":\"a\"", "{\"add\":{\"path\":\"a\"}}", "[]")) {
            put(commitKey(1), damage);
            assertThatThrownBy(() -> reopen().latest())
                    .isInstanceOf(CorruptDataException.class)
                    .hasMessageContaining(commitKey(1));
        }
        memory.delete(List.of(commitKey(1)), meter);
        assertThatThrownBy(() -> reopen().latest())
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining(commitKey(1));
    }

    @Test
    void unknownActionsFieldsAndFilesAreIgnored() {
        create();
        put(commitKey(1), "{\"cdc\":{\"path\":\"x\"},\"future\":null}\r\n\r\n" + foreignAdd("a", "{}"));
        put("t/_delta_log/00000000000000000007.crc", "");
        put("t/_delta_log/00000000000000000002.00000000000000000009.compacted.json", "");
        put("t/_delta_log/_staged_commits/00000000000000000009.json", "");
        assertThat(paths(reopen().known())).containsExactly("a");
        assertThat(reopen().known().time()).isEqualTo(clock.instant());
    }
}

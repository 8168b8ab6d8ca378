package io.ticklake.engine.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.ticklake.Meter;
import io.ticklake.Snapshot;
import io.ticklake.TableStatus;
import io.ticklake.Vacuum;
import io.ticklake.engine.transactions.InterceptedStore.Kind;
import io.ticklake.store.ObjectInfo;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How fresh a table is, and what holds its bytes. */
class StatusTest extends TableFixture {
    private static final Duration HOUR = Duration.ofHours(1);

    @Test
    void onlyANewTickMakesATableFresh() {
        assertThat(table.status().isStale(HOUR)).as("while empty").isTrue();
        Tick last = new Tick(clock.instant().minusSeconds(60), "A", 0, 1);
        append(table, List.of(last));
        assertThat(table.status().age()).isEqualTo(Duration.ofMinutes(1));
        assertThat(table.status().isStale(HOUR)).isFalse();

        clock.advance(HOUR);
        Stream.of(0, 0).forEach(day -> append(day, 3));
        assertThat(table.status().smallFiles()).isEqualTo(2);
        table.compact();
        table.snapshot().tag("study");

        TableStatus status = table.status();
        assertThat(status.lastCommit()).isEqualTo(table.history(1).get(0).time());
        assertThat(status.lastTick()).isEqualTo(last.time());
        assertThat(status.smallFiles()).isZero();
        assertThat(status.isStale(HOUR)).isTrue();
    }

    @Test
    void aTickFromTheFutureDoesNotKeepATableFresh() {
        append(table, List.of(new Tick(Tick.at(9000, 0), "A", 0, 1)));
        clock.advance(HOUR);

        assertThat(table.status().lastTick()).isEqualTo(Tick.at(9000, 0));
        assertThat(table.status().age()).isEqualTo(HOUR);
    }

    @Test
    void eachStoredByteCountsOnceAndNoDataFileIsOpened() {
        long first = bytesOfNewDay(0);
        table.snapshot().tag("one");
        long second = bytesOfNewDay(1);
        long live = bytesOfNewDay(2);
        table.snapshot().tag("three");
        long expired = bytesOfNewDay(3);
        long old = bytesOfNewDay(4);
        table.delete(Tick.onDay(0).or(Tick.onDay(1)).or(Tick.onDay(3)));
        clock.advance(Duration.ofDays(8));
        table.delete(Tick.onDay(4));
        store.beforeEach(
                (kind, key) -> assertThat(kind == Kind.LIST || (kind == Kind.GET && key.contains("_delta_log")))
                        .as("%s %s", kind, key)
                        .isTrue());

        TableStatus status = lake.table("t").status();

        assertThat(List.of(status.liveBytes(), status.taggedBytes(), status.oldBytes(), status.expiredBytes()))
                .containsExactly(live, first + second, old, expired);
        assertThat(status.bytesByTag()).containsExactly(entry("one", first), entry("three", first + second));
        assertThat(other().vacuum(Vacuum.DEFAULTS).bytes()).isEqualTo(expired);
        assertThat(memory.list("t/date=", "", new Meter())
                        .mapToLong(ObjectInfo::bytes)
                        .sum())
                .isEqualTo(live + first + second + old);
        other().untag("three");
        assertThat(table.status().expiredBytes()).isEqualTo(second);
    }

    @Test
    void tagsCostNoRequest() {
        IntStream.range(0, 12).forEach(day -> {
            append(0, 2);
            table.snapshot().tag("night-" + day);
            table.compact();
        });
        table.status();

        assertThat(requests(table::status)).isLessThan(8);
        assertThat(table.status().bytesByTag())
                .hasSize(12)
                .allSatisfy((tag, bytes) -> assertThat(bytes).isEqualTo(bytesOf(table.at(tag))));
    }

    @Test
    void aFileThatIsGoneIsNamed() {
        Stream.of(0, 1).forEach(day -> append(day, 3));
        assertThat(table.status().missingFiles()).isEmpty();
        String key = dataKeys().get(1);
        memory.delete(List.of(key), new Meter());

        assertThat(table.status().missingFiles()).containsExactly(key.substring("t/".length()));
    }

    @Test
    void anotherEnginesTableHasASizeButNoTicks() {
        append(0, 3);
        put(
                "spark/_delta_log/00000000000000000000.json",
                commitText(0).replace("ticklake.", "other.").getBytes(UTF_8));
        put(
                "spark/_delta_log/00000000000000000001.json",
                commitText(1).replace("ticklake.", "other.").getBytes(UTF_8));

        TableStatus status = lake.table("spark").status();

        assertThat(status.kind()).isEqualTo(TableStatus.Kind.FOREIGN);
        assertThat(status.liveBytes()).isEqualTo(bytesOf(table.snapshot()));
        assertThat(status.lastTick()).isNull();
    }

    /** Each day has another size. */
    private long bytesOfNewDay(int day) {
        long before = bytesOf(table.snapshot());
        append(day, 10 << day);
        return bytesOf(table.snapshot()) - before;
    }

    private static long bytesOf(Snapshot snapshot) {
        return snapshot.files().stream().mapToLong(Snapshot.DataFile::bytes).sum();
    }
}

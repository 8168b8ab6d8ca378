package io.ticklake.engine.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.Verification;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.transactions.InterceptedStore.Kind;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest extends TableFixture {
    private final Meter meter = new Meter();

    @Test
    void verifyNamesEachFileThatIsMissingCutShortOrFailsAChecksum() {
        IntStream.range(0, 5).forEach(day -> append(day, 200));
        table.delete(Tick.onDay(0));
        assertThat(table.verify())
                .extracting(Verification::isSound, Verification::version, Verification::files)
                .containsExactly(true, 6L, 5L);
        Tick.replay(table.snapshot());

        List<String> keys = dataKeys();
        memory.delete(List.of(keys.get(0)), meter);
        put(keys.get(1), new byte[0]);
        byte[] page = memory.get(keys.get(2), meter);
        page[40] ^= 1;
        put(keys.get(2), page);
        byte[] footer = memory.get(keys.get(3), meter);
        footer[footer.length - 1] = 0;
        put(keys.get(3), footer);

        assertThat(table.verify().problems())
                .satisfiesExactly(
                        problem -> assertThat(problem).contains(keys.get(0), "missing"),
                        problem -> assertThat(problem).contains(keys.get(1), "has 0 bytes"),
                        problem -> assertThat(problem).contains(keys.get(2)).containsIgnoringCase("checksum"),
                        problem -> assertThat(problem).contains(keys.get(3)));
    }

    @Test
    void verifyFindsDamageBehindACheckpoint() {
        IntStream.range(0, 11).forEach(i -> append(0, 1));
        memory.delete(List.of("t/_delta_log/00000000000000000002.json"), meter);
        put("t/_delta_log/00000000000000000005.json", "{\"add\":".getBytes(UTF_8));
        assertRows();
        assertThat(other().verify().problems())
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("002.json is missing"),
                        problem -> assertThat(problem).contains("005.json is damaged"));
    }

    @Test
    void whatAVacuumDeletesDuringAVerifyIsNoDamage() {
        append(0, 10);
        table.delete(Filter.equal("size", 1));
        AtomicBoolean due = new AtomicBoolean(true);
        store.beforeEach((kind, key) -> {
            if (key.contains("part-") && due.getAndSet(false)) {
                assertThat(other().vacuum(ALL).files()).hasSize(1);
            }
        });
        assertThat(table.verify().problems()).isEmpty();
        assertThat(due).isFalse();
    }

    /** Only what the store has acknowledged survives: an upload that was not finished is lost whole. */
    @ParameterizedTest
    @ValueSource(strings = {"append", "replace", "compact", "vacuum"})
    void losingPowerAtAnyStepLeavesTheOldVersionOrTheNew(String operation) {
        // The tenth commit also writes a checkpoint.
        IntStream.range(0, 8).forEach(i -> append(i % 2, 8));
        table.delete(Filter.equal("size", 2));
        expected.removeIf(tick -> tick.size() == 2);
        List<Tick> more = Stream.of(0, 1)
                .flatMap(day -> ticks(day, 20).stream())
                .filter(tick -> tick.size() == 1)
                .toList();
        List<Tick> after = new ArrayList<>(expected);
        Consumer<Table> work = switch (operation) {
            case "append" -> to -> to.append(Tick.rows(more));
            case "replace" -> to -> to.replace(Filter.equal("size", 1), Tick.rows(more));
            case "compact" -> Table::compact;
            default -> to -> to.vacuum(ALL);
        };
        after.removeIf(tick -> operation.equals("replace") && tick.size() == 1);
        after.addAll(Set.of("append", "replace").contains(operation) ? more : List.of());

        Set<Long> versions = new HashSet<>();
        for (int step = 0; ; step++) {
            ObjectStore disk = Stores.memory(clock);
            memory.list("", "", meter)
                    .forEach(object -> disk.putIfAbsent(object.key(), memory.get(object.key(), meter), meter));
            boolean finished = runUntilPowerFails(disk, step, work);
            try (Lake rebooted =
                    TickLake.open(disk, LakeOptions.defaults().clock(clock).threads(1))) {
                Snapshot snapshot = rebooted.table("t").snapshot();
                versions.add(snapshot.version());
                assertThat(Tick.replay(snapshot))
                        .isEqualTo(Tick.inReplayOrder(snapshot.version() == 9 ? expected : after));
                assertThat(rebooted.table("t").verify().problems()).isEmpty();
            }
            if (finished) {
                break;
            }
        }
        assertThat(versions).containsExactlyInAnyOrder(9L, 10L);
    }

    /** Lets this many changes reach the store, and says whether that was all of them. */
    private boolean runUntilPowerFails(ObjectStore disk, int changes, Consumer<Table> work) {
        InterceptedStore failing = new InterceptedStore(disk);
        AtomicInteger left = new AtomicInteger(changes);
        failing.beforeEach((kind, key) -> {
            if (kind != Kind.GET && kind != Kind.LIST && left.getAndDecrement() <= 0) {
                throw new FaultyStore.Crash();
            }
        });
        try (Lake doomed =
                TickLake.open(failing, LakeOptions.defaults().clock(clock).threads(2))) {
            work.accept(doomed.table("t"));
            return true;
        } catch (FaultyStore.Crash e) {
            return false;
        }
    }
}

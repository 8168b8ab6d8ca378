package io.ticklake.market;

import static io.ticklake.market.RandomCompanies.HOURS;
import static io.ticklake.market.RandomCompanies.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.store.Stores;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UniverseTest {
    private final Lake lake = TickLake.open(Stores.memory(), LakeOptions.defaults());
    private final Table changes = lake.createTable("universe", Universe.spec());

    private record Change(int hour, String symbol, boolean member) {}

    @AfterEach
    void close() {
        lake.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void keepsTheMembersOfEachTimeWhateverComesLater(long seed) {
        Random random = new Random(seed);
        Scan trades = new RandomCompanies(seed, HOURS, 0).trades(lake, "trades");
        List<Change> known = new ArrayList<>();
        int fork = HOURS / 2;
        for (int hour = 0; hour < fork; hour += 1 + random.nextInt(60)) {
            known.add(change(hour, random));
        }
        List<List<Object>> before =
                Rows.of(Universe.of(changes.scan()).filter(trades).until(at(fork)));
        for (int hour = fork; hour < HOURS; hour += 1 + random.nextInt(60)) {
            known.add(change(hour, random));
        }
        TickSource members = Universe.of(changes.scan()).filter(trades);
        Instant from = at(random.nextInt(HOURS));

        for (Instant start : List.of(at(0), from)) {
            assertThat(Rows.of(members.from(start)))
                    .isEqualTo(Rows.of(PlannedSource.of(members.from(start)).plannedBy(new Planner(Set.of()))))
                    .isEqualTo(Rows.of(trades.from(start)).stream()
                            .filter(row -> known.stream()
                                    .filter(change -> change.symbol.equals(row.get(1)))
                                    .filter(change -> !at(change.hour).isAfter((Instant) row.get(0)))
                                    .reduce(false, (member, change) -> change.member, (left, right) -> right))
                            .toList());
        }
        assertThat(Rows.of(members.until(at(fork)))).isNotEmpty().isEqualTo(before);
        assertThat(members.count()).isEqualTo(Rows.of(members).size());
    }

    @Test
    void readsOnlyTheSymbolsThatAreMembersInItsRange() {
        Table trades = lake.createTable("trades", TableSpec.trades().partitioning(Partitioning.DAY_AND_SYMBOL));
        trades.append(rows -> Stream.of("DELISTED", "LATER", "MEMBER", "NEVER")
                .forEach(symbol -> rows.tick(at(5), symbol).set("price", 1).set("size", 1)));
        changes.append(rows -> {
            rows.tick(at(0), "DELISTED").set("member", true);
            rows.tick(at(2), "DELISTED").set("member", false);
            rows.tick(at(1), "MEMBER").set("member", true);
            rows.tick(at(9), "LATER").set("member", true);
        });
        Meter meter = new Meter();

        assertThat(Rows.of(Universe.of(changes.scan())
                        .filter(trades.scan().meteredBy(meter))
                        .between(at(3), at(8))
                        .select("symbol")))
                .containsExactly(List.of("MEMBER"));
        assertThat(meter.usage().gets()).isBetween(1L, 2L);
    }

    @Test
    void aUniverseChangesNoAdjustedPrice() {
        RandomCompanies market = new RandomCompanies(3, HOURS, 0);
        Scan trades = market.trades(lake, "trades").from(at(0));
        Actions actions = market.actions(lake, "actions");
        changes.append(rows -> Stream.of("A", "B", "C", "D", "E", "F")
                .forEach(symbol -> rows.tick(at(HOURS / 2), symbol).set("member", true)));

        assertThat(Rows.of(actions.adjust(Universe.of(changes.scan()).filter(trades))))
                .isEqualTo(Rows.of(actions.adjust(trades).from(at(HOURS / 2))));
    }

    @Test
    void refusesRowsThatDoNotSayWhoIsAMember() {
        Scan trades = new RandomCompanies(1, HOURS, 0).trades(lake, "trades");

        assertThatThrownBy(() -> Universe.of(trades)).hasMessageContaining("the column member");
        assertThatThrownBy(Universe.of(trades.with("member", "'yes'")).filter(trades)::count)
                .hasMessageContaining("is yes, but must be true or false");
    }

    private Change change(int hour, Random random) {
        Change change = new Change(hour, String.valueOf((char) ('A' + random.nextInt(6))), random.nextInt(3) > 0);
        changes.append(rows -> rows.tick(at(hour), change.symbol).set("member", change.member));
        return change;
    }
}

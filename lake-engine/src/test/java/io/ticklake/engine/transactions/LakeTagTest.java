package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.ConflictException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A writer commits a quote and then its trade, to two tables, while another process tags the lake. */
class LakeTagTest extends TableFixture {
    private final Table quotes = otherLake.createTable("quotes", Tick.SPEC);
    private final Table trades = otherLake.createTable("trades", Tick.SPEC);

    @Test
    void noTradeLacksItsQuoteWhicheverRequestTheWriterOvertakes() {
        int overtaken = 0;
        while (tagWhileWriting(overtaken)) {
            overtaken++;
        }
        assertThat(overtaken).as("the requests of a tag").isGreaterThan(8);
    }

    /** In a new lake, so that the requests are the same each time. False if the tag has too few to be overtaken. */
    private boolean tagWhileWriting(int overtaken) {
        ObjectStore own = Stores.memory();
        InterceptedStore watched = new InterceptedStore(own);
        AtomicInteger left = new AtomicInteger(overtaken);
        try (Lake writer = TickLake.open(own, LakeOptions.defaults());
                Lake tagger = TickLake.open(watched, LakeOptions.defaults())) {
            List<Table> pair = Stream.of("quotes", "trades")
                    .map(name -> writer.createTable(name, Tick.SPEC))
                    .toList();
            watched.beforeEach((kind, key) -> {
                if (left.getAndDecrement() == 0) {
                    pair.forEach(each -> each.append(Tick.rows(ticks(0, 1))));
                }
            });
            tagger.tag("study");
            assertThat(pair.get(1).at("study").scan().count())
                    .as("the trades, if request %d is overtaken", overtaken)
                    .isLessThanOrEqualTo(pair.get(0).at("study").scan().count());
        }
        return left.get() < 0;
    }

    @Test
    void oneTableThatNeverRestsDoesNotPreventATag() {
        Set<String> asked = ConcurrentHashMap.newKeySet();
        store.beforeEach((kind, key) -> {
            // Each look at the table finds one more commit.
            if (kind == InterceptedStore.Kind.GET
                    && key.matches("trades/.*json")
                    && !asked.add(key)
                    && keys(key).isEmpty()) {
                trades.append(rows -> {});
            }
        });
        assertThat(lake.tag("study")).containsKeys("quotes", "trades");
    }

    @Test
    void aLakeInWhichNoInstantCanBeSeenIsNotTagged() {
        Set<String> asked = ConcurrentHashMap.newKeySet();
        store.beforeEach((kind, key) -> {
            boolean seenBefore =
                    kind == InterceptedStore.Kind.GET && key.matches("(trades|quotes)/.*json") && !asked.add(key);
            if (seenBefore && keys(key).isEmpty()) {
                (key.startsWith("trades") ? trades : quotes).append(rows -> {});
            }
        });
        Stream.of("quotes", "trades")
                .forEach(name -> asked.add(name + commitKey(1).substring(1)));

        assertThatThrownBy(() -> lake.tag("study"))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("pause the writers");
        assertThat(trades.tags()).isEmpty();
    }
}

package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Table;
import io.ticklake.error.ConflictException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A writer commits a quote and then its trade, to two tables, while another process tags the lake. */
class LakeTagTest extends TableFixture {
    private final Table quotes = otherLake.createTable("quotes", Tick.SPEC);
    private final Table trades = otherLake.createTable("trades", Tick.SPEC);

    private synchronized void quoteThenTrade() {
        quotes.append(Tick.rows(ticks(0, 1)));
        trades.append(Tick.rows(ticks(0, 1)));
    }

    @Test
    void noTradeLacksItsQuoteWhicheverRequestTheWriterOvertakes() {
        long requests = requests(() -> lake.tag("quiet"));
        for (int overtaken = 0; overtaken < requests; overtaken++) {
            AtomicInteger left = new AtomicInteger(overtaken);
            store.beforeEach((kind, key) -> {
                if (left.getAndDecrement() == 0) {
                    quoteThenTrade();
                }
            });
            String tag = "tag" + overtaken;
            lake.tag(tag);
            assertThat(trades.at(tag).scan().count())
                    .as(tag)
                    .isBetween(
                            quotes.at(tag).scan().count() - 1,
                            quotes.at(tag).scan().count());
        }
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

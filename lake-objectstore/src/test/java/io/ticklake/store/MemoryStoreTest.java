package io.ticklake.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class MemoryStoreTest extends StoreContract {
    @Override
    ObjectStore newStore() {
        return Stores.memory();
    }

    @Test
    void theClockGivesModificationTimes() {
        Instant then = Instant.parse("2025-03-14T09:30:00Z");
        store = Stores.memory(Clock.fixed(then, ZoneOffset.UTC));
        write("k", random(2));
        assertThat(store.list("", "", meter)).containsExactly(new ObjectInfo("k", 2, then));
    }

    @Test
    void keysSortByUtf8BytesAndNotByUtf16Units() {
        write("\uD83D\uDE00", random(1));
        write("\uFF21", random(1));
        assertThat(keys("", "")).containsExactly("\uFF21", "\uD83D\uDE00");
    }

    @Test
    void callersArraysAreNeverShared() {
        byte[] content = {1};
        store.putIfAbsent("k", content, meter);
        content[0] = 2;
        store.get("k", meter)[0] = 3;
        assertThat(store.get("k", meter)).containsExactly(1);
    }
}

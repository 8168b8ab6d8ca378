package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Meter;
import io.ticklake.error.StorageException;
import io.ticklake.store.ObjectInfo;
import org.junit.jupiter.api.Test;

/** Vacuum has to commit before it deletes data, which a full disk does not allow. */
class FullDiskTest extends TableFixture {
    private long storedBytes() {
        return memory.list("", "", new Meter()).mapToLong(ObjectInfo::bytes).sum();
    }

    private void fillDisk(int overwrites) {
        for (int i = 0; i < overwrites; i++) {
            expected.clear();
            expected.addAll(ticks(0, 5));
            table.replace(Tick.onDay(0), Tick.rows(expected));
        }
        long capacity = storedBytes();
        store.beforeEach((kind, key) -> {
            if ((kind == InterceptedStore.Kind.COMMIT || kind == InterceptedStore.Kind.UPLOAD)
                    && storedBytes() + 1000 > capacity) {
                throw new StorageException("Cannot write " + key + ": No space left on device", false, null);
            }
        });
    }

    @Test
    void vacuumMakesRoomForItsOwnCommit() {
        fillDisk(25);
        assertThat(table.vacuum(ALL).files()).hasSize(24);
        assertRows();
        assertThat(table.verify().problems()).isEmpty();
    }

    @Test
    void whereItCannotItDeletesNoDataAndItsAdviceWorks() {
        fillDisk(12);
        assertThatThrownBy(() -> table.vacuum(ALL))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("No space left", "*.checkpoint.parquet");
        assertThat(dataKeys()).hasSize(12);

        memory.delete(
                keys("t/_delta_log/").stream()
                        .filter(key -> key.endsWith(".checkpoint.parquet"))
                        .toList(),
                new Meter());
        assertThat(table.vacuum(ALL).files()).hasSize(11);
        assertRows();
    }
}

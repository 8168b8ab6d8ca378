package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Copy;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** The table {@code t}, and a second store for its copies. */
abstract class CopyFixture extends FeatureFixture {
    final ObjectStore vault = Stores.memory(clock);
    final InterceptedStore vaultDoor = new InterceptedStore(vault);
    final Lake backups = open(vaultDoor);

    @AfterEach
    void closeBackups() {
        backups.close();
    }

    /** A lake as a new process opens it, which makes its requests one after another. */
    Lake open(ObjectStore where) {
        return TickLake.open(where, LakeOptions.defaults().clock(clock).threads(1));
    }

    Copy.Report copy() {
        return copy(Copy.DEFAULTS);
    }

    Copy.Report copy(Copy options) {
        return table.copyTo(backups, "t", options);
    }

    Table backup() {
        return backups.table("t");
    }

    List<String> vaultKeys() {
        return vault.list("", "", new Meter()).map(ObjectInfo::key).toList();
    }

    List<String> vaultDataKeys() {
        return vaultKeys().stream().filter(key -> !key.contains("_delta_log")).toList();
    }

    static String fingerprint(Snapshot version) {
        return Replay.of(version.scan()).fingerprint().toString();
    }

    void assertBackedUp() {
        Table copy = backup();
        assertThat(copy.snapshot().version()).isEqualTo(table.snapshot().version());
        assertThat(copy.snapshot().spec()).isEqualTo(table.snapshot().spec());
        assertThat(fingerprint(copy.snapshot())).isEqualTo(fingerprint(table.snapshot()));
        assertThat(copy.tags()).isEqualTo(table.tags());
        for (String tag : table.tags().keySet()) {
            assertThat(fingerprint(copy.at(tag))).isEqualTo(fingerprint(table.at(tag)));
            assertThat(copy.tagMetadata(tag)).isEqualTo(table.tagMetadata(tag));
        }
        assertThat(copy.verify().problems()).isEmpty();
    }
}

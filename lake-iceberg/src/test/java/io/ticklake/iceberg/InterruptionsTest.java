package io.ticklake.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.StorageException;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.ForwardingStore;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An export that adds one snapshot and expires another is killed, or overtaken, before each of its requests. */
class InterruptionsTest {
    /** By default, only some of the requests are tried. */
    private static final int STRIDE = System.getProperty("ticklake.slow") == null ? 11 : 1;

    private ObjectStore store;
    private Lake lake;
    private Ticks ticks;
    private JavaReader reader;

    @AfterEach
    void close() {
        if (lake != null) {
            lake.close();
        }
    }

    @Test
    void aKillLeavesWholeSnapshotsAndTheNextExportClearsUp() {
        atEachRequest(fatal -> {
            AtomicBoolean killed = new AtomicBoolean();
            try {
                exportThrough(watched(request -> {
                    if (request >= fatal) {
                        killed.set(true);
                        throw new StorageException("killed", false, null);
                    }
                }));
            } catch (StorageException e) {
                assertThat(killed).isTrue();
            }
            ticks.vacuum();
            JavaReader.assertEverySnapshotHasItsFiles(reader.openByHint("ticks"));
            keys().filter(key -> key.endsWith(".metadata.json"))
                    .forEach(key -> JavaReader.assertEverySnapshotHasItsFiles(reader.open(store.locate(key))));

            Iceberg.export(ticks.table);
            assertCurrentAndTidy();
            return killed.get();
        });
    }

    @Test
    void rivalExportsAndVacuumsMayComeBetweenAnyTwoRequests() {
        for (int rivals = 1; rivals <= 2; rivals++) {
            int rounds = rivals;
            atEachRequest(overtaken -> {
                AtomicBoolean raced = new AtomicBoolean();
                exportThrough(watched(request -> {
                    for (int round = 0; request == overtaken && round < rounds; round++) {
                        raced.set(true);
                        ticks.deleteIdsBelow(4 + round);
                        ticks.vacuum();
                        Iceberg.export(ticks.table);
                        ticks.vacuum();
                    }
                }));
                assertCurrentAndTidy();
                return raced.get();
            });
        }
    }

    @Test
    void aVacuumMayComeBetweenAnyTwoRequests() {
        atEachRequest(overtaken -> {
            AtomicBoolean raced = new AtomicBoolean();
            exportThrough(watched(request -> {
                if (request == overtaken) {
                    raced.set(true);
                    ticks.deleteIdsBelow(4);
                    ticks.vacuum();
                }
            }));
            ticks.vacuum();
            JavaReader.assertEverySnapshotHasItsFiles(reader.openByHint("ticks"));
            return raced.get();
        });
    }

    @Test
    void aRivalThatOnlyTidiesSparesAnExportThatIsAboutToPublish() {
        prepare();
        List<List<String>> drafted = ticks.expected();
        exportThrough(new ForwardingStore(store) {
            @Override
            public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
                if (key.endsWith("v2.metadata.json")) {
                    ticks.table.restore(1);
                    assertThat(Iceberg.export(ticks.table).changed()).isFalse();
                    ticks.vacuum();
                }
                return super.putIfAbsent(key, content, meter);
            }
        });
        assertThat(JavaReader.rowsOf(reader.openByHint("ticks"))).containsExactlyInAnyOrderElementsOf(drafted);
    }

    @Test
    void aPutWhoseReplyIsLostAddsOneSnapshot() {
        prepare();
        Iceberg.Export export = exportThrough(new ForwardingStore(store) {
            @Override
            public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
                super.putIfAbsent(key, content, meter);
                return PutOutcome.UNKNOWN;
            }
        });
        assertThat(export.changed()).isTrue();
        assertThat(export.metadataLocation()).endsWith("v2.metadata.json");
        assertCurrentAndTidy();
    }

    /** Runs a trial on a fresh table for one request after another, until it says that the export had no such request. */
    private void atEachRequest(IntPredicate trial) {
        int request = 1;
        for (prepare(); trial.test(request); prepare()) {
            request += STRIDE;
        }
        assertThat(request).isGreaterThan(20);
    }

    private void prepare() {
        close();
        store = Stores.memory();
        lake = TickLake.open(store);
        reader = new JavaReader(store);
        ticks = new Ticks(lake, Ticks.FEW_COLUMNS).append(8);
        ticks.table.setRetention(Duration.ZERO);
        Iceberg.export(ticks.table);
        ticks.deleteIdsBelow(2);
    }

    private Iceberg.Export exportThrough(ObjectStore other) {
        try (Lake exporter = TickLake.open(other, LakeOptions.defaults().threads(1))) {
            return Iceberg.export(exporter.table("ticks"));
        }
    }

    private ObjectStore watched(IntConsumer beforeRequest) {
        AtomicInteger requests = new AtomicInteger();
        return new ForwardingStore(store) {
            @Override
            protected void beforeRequest() {
                beforeRequest.accept(requests.incrementAndGet());
            }
        };
    }

    private void assertCurrentAndTidy() {
        ticks.vacuum();
        Table exported = reader.openByHint("ticks");
        assertThat(JavaReader.rowsOf(exported)).containsExactlyInAnyOrderElementsOf(ticks.expected());
        Snapshot only = exported.currentSnapshot();
        assertThat(exported.snapshots()).containsExactly(only);
        assertThat(ticks.table.tags()).containsOnlyKeys(only.summary().get("ticklake.pin"));

        Set<String> used = new HashSet<>(Set.of(only.manifestListLocation(), exported.name()));
        only.allManifests(exported.io()).forEach(manifest -> used.add(manifest.path()));
        assertThat(keys().filter(key -> !key.endsWith("version-hint.text")).map(store::locate))
                .containsExactlyInAnyOrderElementsOf(used);
    }

    private Stream<String> keys() {
        try (Stream<ObjectInfo> objects = store.list("ticks/_ticklake/iceberg/", "", new Meter())) {
            return objects.map(ObjectInfo::key).toList().stream();
        }
    }
}

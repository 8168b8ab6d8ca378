package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Copy;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.OnDuplicate;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.Transaction;
import io.ticklake.Vacuum;
import io.ticklake.engine.transactions.InterceptedStore.Kind;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.ConflictException;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyTest extends CopyFixture {
    private static final Copy ONE_SYMBOL = Copy.DEFAULTS.symbols("S1");

    private static Commit send(Table to, String id, List<Tick> ticks) {
        try (Transaction tx = to.begin()) {
            return tx.batchId(id).append(Tick.rows(ticks)).commit();
        }
    }

    private void assertCopyHas(Predicate<Tick> wanted) {
        assertThat(Tick.replay(backup().snapshot()))
                .isNotEmpty()
                .isEqualTo(Tick.inReplayOrder(expected.stream().filter(wanted).toList()));
        assertThat(backup().verify().problems()).isEmpty();
    }

    private void assertRefused(Copy options, String cause) {
        List<String> before = vaultKeys();
        assertThatThrownBy(() -> copy(options))
                .isInstanceOf(AlreadyExistsException.class)
                .hasMessageContaining(cause);
        assertThat(vaultKeys()).isEqualTo(before);
    }

    @Test
    void keepsSpecHistoryAndTagsAndThenSendsOnlyWhatIsNew() {
        lake.dropTable("t");
        table = lake.createTable(
                "t", spec().session(Session.of("America/Chicago@17:00")).key(List.of("id"), OnDuplicate.REPLACE));
        append(0, 30);
        table.snapshot().tag("study", Map.of("git", "4f2a"));
        table.addColumn("venue", ColumnType.STRING);
        append(0, 30);
        long bytes = table.snapshot().files().stream()
                .mapToLong(file -> file.bytes())
                .sum();

        assertThat(copy()).isEqualTo(new Copy.Report("t", 4, 60, 5, 2, bytes, 0, 0));
        assertThat(copy()).isEqualTo(new Copy.Report("t", 4, 60, 0, 0, 0, 2, 0));

        assertBackedUp();
        assertThat(backup().history()).isEqualTo(table.history());
        dataKeys().forEach(key -> assertThat(vault.get(key, new Meter())).isEqualTo(memory.get(key, new Meter())));
        table.compact();
        assertThat(copy().filesCopied()).isEqualTo(1);
        table.vacuum(ALL);
        assertThat(copy().filesRemoved()).isEqualTo(1);
        assertThat(vaultDataKeys()).isEqualTo(dataKeys());
        assertBackedUp();
    }

    @Test
    void aFileOfSeveralRangesArrivesWhole() {
        Random random = new Random(1);
        byte[] noise = new byte[100_000];
        table.append(rows -> ticks(0, 100).forEach(tick -> {
            random.nextBytes(noise);
            tick.addTo(rows).set("note", Base64.getEncoder().encodeToString(noise));
        }));

        assertThat(copy().bytesCopied()).isGreaterThan(8 << 20);

        assertThat(dataKeys())
                .singleElement()
                .matches(key -> Arrays.equals(vault.get(key, new Meter()), memory.get(key, new Meter())));
    }

    @Test
    void aRestoredTableKnowsItsBatchesOrdersNewTiesLastAndGoesOnIntoTheSameBackup() {
        List<Tick> monday = ticks(0, 30);
        send(table, "monday", monday);
        expected.addAll(monday);
        append(0, 30);
        table.compact();
        table.vacuum(ALL);
        copy();
        lake.dropTable("t");

        backup().copyTo(lake, "t", Copy.DEFAULTS);
        table = lake.table("t");

        assertThat(send(table, "monday", monday).repeat()).isTrue();
        assertThatThrownBy(() -> send(table, "monday", ticks(0, 1))).isInstanceOf(ConflictException.class);
        append(0, 30);
        assertRows();
        assertThat(copy().filesCopied()).isEqualTo(1);
        assertBackedUp();
    }

    @Test
    void aTagComesAloneWithItsMetadataAndStaysWhenTheSourceMovesOn() {
        append(0, 30);
        table.snapshot().tag("older");
        table.delete(Filter.equal("size", 1));
        table.snapshot().tag("study", Map.of("git", "4f2a"));
        send(table, "later", ticks(1, 30));
        table.vacuum(ALL);

        assertThat(copy(Copy.DEFAULTS.tag("study")).filesCopied()).isEqualTo(1);
        append(2, 30);
        assertThat(copy(Copy.DEFAULTS.tag("study")).versionsCopied()).isZero();

        assertThat(backup().tags()).isEqualTo(Map.of("study", 3L));
        assertThat(backup().tagMetadata("study")).isEqualTo(Map.of("git", "4f2a"));
        assertThat(List.of(fingerprint(backup().at("study")), fingerprint(backup().snapshot())))
                .containsOnly(fingerprint(table.at("study")));
        assertThat(backup().snapshot().batchVersion("later")).isEmpty();
        assertThatThrownBy(() -> backup().at(1)).hasMessageContaining("has expired");
        assertThat(backup().verify().problems()).isEmpty();
        assertRefused(
                Copy.DEFAULTS.tag("older"), "copy of the tag study at version 3, and this copy is of the tag older");
        assertRefused(Copy.DEFAULTS, "this copy is of the whole table");
    }

    @Test
    void aRangeOfDatesTakesFilesAsTheyAreAndReadsNoOther() {
        append(0, 30);
        append(1, 30);
        append(2, 30);
        List<String> read = new ArrayList<>();
        store.beforeEach((kind, key) -> {
            if (key.contains("date=")) {
                read.add(key);
            }
        });

        copy(Copy.DEFAULTS.from(Tick.FIRST_DAY.plusDays(1)).until(Tick.FIRST_DAY.plusDays(2)));

        assertCopyHas(tick -> tick.isOnDay(1));
        assertThat(vaultDataKeys()).containsExactly(dataKeys().get(1));
        assertThat(read).containsOnly(dataKeys().get(1));
    }

    @Test
    void aFileWithoutAWantedRowIsReadOnce() {
        append(
                table,
                ticks(0, 30).stream()
                        .filter(tick -> !tick.symbol().equals("S1"))
                        .toList());
        String unwanted = dataKeys().get(0);
        copy(ONE_SYMBOL);
        append(1, 30);
        append(2, 30);
        table.vacuum(ALL);
        store.beforeEach((kind, key) -> assertThat(key).isNotEqualTo(unwanted));

        try (Lake anew = open(store)) {
            anew.table("t").copyTo(backups, "t", ONE_SYMBOL);
        }

        assertCopyHas(tick -> tick.symbol().equals("S1"));
    }

    @Test
    void refusesADestinationThatIsNotItsOwn() {
        append(0, 30);
        backups.createTable("t", spec());
        assertRefused(Copy.DEFAULTS, "another table");
        backups.dropTable("t");

        copy(ONE_SYMBOL);
        assertRefused(Copy.DEFAULTS.symbols("S2"), "copy of the rows of S1, and this copy is of the rows of S2");
        backups.dropTable("t");

        copy();
        assertRefused(ONE_SYMBOL, "is a copy of the whole table");
        backup().append(Tick.rows(ticks(0, 1)));
        assertRefused(Copy.DEFAULTS, "Someone has written to it");
        append(0, 1);
        append(0, 1);
        assertRefused(Copy.DEFAULTS, "Someone has written to it");

        vault.delete(
                vaultKeys().stream().filter(key -> key.contains("_delta_log")).toList(), new Meter());
        assertRefused(Copy.DEFAULTS, "it is no table, and holds date=");
    }

    @Test
    void aWriteThatOvertakesTheCopyStays() {
        append(0, 30);
        copy();
        append(0, 30);
        vaultDoor.beforeNext(Kind.COMMIT, () -> backup().append(Tick.rows(ticks(5, 7))));

        assertThatThrownBy(this::copy).hasMessageContaining("Someone has written to it");

        assertThat(backup().scan().count()).isEqualTo(37);
    }

    @Test
    void aDestinationThatIsMadeAnewMeanwhileGetsNoCommit() {
        append(0, 30);
        copy();
        append(0, 30);
        vaultDoor.beforeNext(Kind.UPLOAD, () -> {
            backups.dropTable("t");
            backups.createTable("t", spec());
            clock.advance(Duration.ofSeconds(5));
        });

        assertThatThrownBy(this::copy).hasMessageContaining("another table");

        assertThat(backup().history()).hasSize(1);
    }

    @Test
    void aSourceThatWasPutBackDroppedOrMadeAnewLeavesTheBackupAlone() {
        append(0, 30);
        FolderCopy earlier = FolderCopy.of(memory, "t/");
        append(1, 30);
        copy();

        earlier.putBack();
        table = lake.table("t");
        assertRefused(Copy.DEFAULTS, "put back to an earlier state");
        lake.dropTable("t");
        assertThatThrownBy(this::copy).isInstanceOf(NotFoundException.class);
        table = lake.createTable("t", spec());
        assertRefused(Copy.DEFAULTS, "made anew");

        assertCopyHas(tick -> true);
    }

    @Test
    void damageAtTheSourceIsNamedAndNeverArrives() {
        append(0, 200);
        copy();
        table.append(Tick.rows(ticks(1, 200)));
        String key = dataKeys().get(1);
        byte[] sound = memory.get(key, new Meter());
        byte[] damaged = sound.clone();
        damaged[sound.length / 4] ^= 1;

        put(key, damaged);
        assertThatThrownBy(this::copy).isInstanceOf(CorruptDataException.class).hasMessageContaining(key);
        memory.delete(List.of(key), new Meter());
        assertThatThrownBy(this::copy).hasMessageContaining(key);
        put(key, sound);
        put(commitKey(2), new byte[] {'{'});
        assertThatThrownBy(this::copy).hasMessageContaining(commitKey(2));

        assertThat(vaultDataKeys()).hasSize(1);
        assertCopyHas(tick -> true);
        assertThat(other().copyTo(backups, "rescued", Copy.DEFAULTS.version(1)).rows())
                .isEqualTo(200);
    }

    @Test
    void filesThatTheBackupHasLostAreSentAgain() {
        append(0, 30);
        table.snapshot().tag("study");
        table.delete(Filter.equal("size", 1));
        table.vacuum(ALL);
        copy();
        vault.delete(vaultDataKeys(), new Meter());
        append(1, 30);

        assertThat(copy().filesCopied()).isEqualTo(3);

        assertBackedUp();
    }

    @Test
    void aLostPieceIsAnError() {
        append(0, 30);
        copy(ONE_SYMBOL);
        String piece = vaultDataKeys().get(0);
        vault.delete(List.of(piece), new Meter());

        assertThatThrownBy(() -> copy(ONE_SYMBOL)).hasMessageContainingAll("has lost", piece);
    }

    @Test
    void aTagOnAVersionThatTheBackupSkippedIsRefused() {
        append(0, 30);
        append(0, 30);
        table.copyTo(lake, "twin", Copy.DEFAULTS);
        table.vacuum(ALL);
        vaultDoor.beforeEach((kind, key) -> {
            if (kind == Kind.COMMIT && key.equals(commitKey(2))) {
                throw new FaultyStore.Crash();
            }
        });
        assertThatThrownBy(this::copy).isInstanceOf(FaultyStore.Crash.class);
        vaultDoor.beforeEach((kind, key) -> {});
        table = lake.table("twin");
        table.at(1).tag("first");

        assertThatThrownBy(this::copy).hasMessageContaining("cannot take the tag 'first'");
    }

    @Test
    void whatAKilledRunLeftAndNoVersionNeedsGoesAfterThreeDays() {
        append(0, 30);
        copy();
        append(0, 30);
        vaultDoor.beforeNext(Kind.COMMIT, () -> {
            throw new FaultyStore.Crash();
        });
        assertThatThrownBy(this::copy).isInstanceOf(FaultyStore.Crash.class);
        table.compact();
        clock.advance(Duration.ofDays(8));
        table.vacuum(Vacuum.DEFAULTS);

        assertThat(copy().filesRemoved()).isEqualTo(2);

        assertThat(vaultDataKeys()).isEqualTo(dataKeys());
    }

    @Test
    void deletionVectorsAndRenamedColumnsAreCopiedTruly() {
        append(0, 120);
        append(1, 120);
        commitForeign(protocol("deletionVectors", "columnMapping"));
        deleteByVector(false, id -> id % 3 == 0);
        table.snapshot().tag("thinned");
        copy();
        table.copyTo(backups, "part", ONE_SYMBOL);
        deleteByVector(true, id -> id % 5 == 0);
        alter((fields, metadata) -> {
            for (int i = 0; i < fields.size(); i++) {
                Map<String, Object> marks = object(fields.get(i).get("metadata"));
                marks.put("delta.columnMapping.id", i + 1);
                marks.put("delta.columnMapping.physicalName", fields.get(i).get("name"));
            }
            object(metadata.get("configuration")).put("delta.columnMapping.mode", "name");
        });
        alterField("symbol", field -> field.put("name", "ric"));
        append(other(), ticks(0, 30));
        table.vacuum(ALL);

        assertThat(copy().filesCopied()).isEqualTo(1);
        table.copyTo(backups, "part", ONE_SYMBOL);

        assertBackedUp();
        assertCopyHas(tick -> true);
        assertThat(Tick.replay(backups.table("part").snapshot()))
                .isEqualTo(Tick.inReplayOrder(expected).stream()
                        .filter(tick -> tick.symbol().equals("S1"))
                        .toList());
        backups.dropTable("part");
        table.untag("thinned");
        table.compact();
        table.vacuum(ALL);
        copy();
        assertThat(vaultDataKeys()).isEqualTo(dataKeys()).noneMatch(key -> key.contains("deletion_vector"));
    }

    /** Commits a file with these ticks as another engine would: without tags, and by an absolute path. */
    private void appendForeign(String name, long modifiedMillis, List<Tick> ticks) {
        lake.createTable("scratch", spec()).append(Tick.rows(ticks));
        byte[] content = memory.get(keys("scratch/date").get(0), new Meter());
        lake.dropTable("scratch");
        put("t/" + name, content);
        commitForeign("{\"add\":{\"path\":\"" + memory.locate("t/" + name)
                + "\",\"partitionValues\":{\"date\":\"2025-03-10\"},\"size\":" + content.length
                + ",\"modificationTime\":" + modifiedMillis + ",\"dataChange\":true}}");
        expected.addAll(ticks);
    }

    @Test
    void otherEnginesFilesKeepTheirOrderOrAreRefused() {
        appendForeign("B.parquet", 1, ticks(0, 30));
        appendForeign("A.parquet", 2, ticks(0, 30));
        copy(ONE_SYMBOL);
        assertCopyHas(tick -> tick.symbol().equals("S1"));

        appendForeign("C.parquet", 2, ticks(0, 30));
        assertThatThrownBy(() -> copy(ONE_SYMBOL))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("C.parquet");

        backups.dropTable("t");
        copy();
        assertBackedUp();
        assertCopyHas(tick -> true);
    }

    @Test
    void aFeatureThatWeCannotWriteIsRefusedBeforeAnythingIsWritten() {
        commitForeign(
                "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":7,\"writerFeatures\":[\"rowTracking\"]}}");

        assertThatThrownBy(this::copy).hasMessageContainingAll("Cannot copy", "rowTracking");

        assertThat(vaultKeys()).isEmpty();
    }

    @Test
    void badPlacesAndOptionsAreRefused(@TempDir Path cache) {
        assertThatThrownBy(() -> table.copyTo(otherLake, "t", Copy.DEFAULTS)).hasMessageContaining("is the source");
        assertThatThrownBy(() -> copy(Copy.DEFAULTS.from(Tick.at(1, 0)).until(Tick.FIRST_DAY)))
                .hasMessageContaining("would never have a row");
        assertThatThrownBy(() -> copy(Copy.DEFAULTS.tag("none"))).hasMessageContaining("has no tag 'none'");
        assertThatThrownBy(() -> lake.copyTo(backups, Copy.DEFAULTS.tag("none")))
                .hasMessageContaining("No table in");
        assertThatThrownBy(() -> lake.copyTo(backups, Copy.DEFAULTS.version(0))).hasMessageContaining("by a tag");
        try (Lake cached = open(Stores.cached(memory, cache, 1 << 20))) {
            assertThatThrownBy(() -> cached.copyTo(backups, Copy.DEFAULTS)).hasMessageContaining("disk cache");
        }
        assertThat(vaultKeys()).isEmpty();
    }

    @Test
    void oneTablesFailureDoesNotStopALake() {
        append(0, 30);
        lake.createTable("a", spec());
        backups.createTable("a", spec());

        assertThatThrownBy(() -> lake.copyTo(backups, Copy.DEFAULTS)).hasMessageContaining("another table");

        assertBackedUp();
    }
}

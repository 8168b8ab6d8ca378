package io.ticklake.txlog.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Commit;
import io.ticklake.TableSpec;
import io.ticklake.Usage;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.StorageException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.PutOutcome;
import io.ticklake.txlog.internal.action.Remarks;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CommitTest extends LogFixture {
    @Test
    void anUncontendedAppendMakesOnePutAndAnIdleRefreshOneGet() {
        TableLog log = create();
        Usage before = meter.usage();
        append(log, "a");
        assertThat(meter.usage().minus(before).puts()).isEqualTo(1);
        assertThat(meter.usage().minus(before).lists()).isZero();

        before = meter.usage();
        assertThat(log.latest()).isSameAs(log.known());
        assertThat(meter.usage().minus(before)).isEqualTo(new Usage(1, 0, 0, 0, 0, 0, 0, 0, 0));
    }

    @Test
    void aTableIsCreatedOnce() {
        assertThat(TableLog.open(store, "t", clock, meter)).isEmpty();
        store.beforeNextPut(() -> new TableLogs(memory, clock, meter, Runnable::run).create("t", TableSpec.trades()));
        assertThatThrownBy(this::create).isInstanceOf(AlreadyExistsException.class);
        assertThatThrownBy(this::create).isInstanceOf(AlreadyExistsException.class);
    }

    @Test
    void aLostRaceIsRetriedWithANewArrivalKey() {
        TableLog log = create();
        store.beforeNextPut(() -> append(reopen(), "winner"));

        Commit commit = log.commit(change(log.known())
                .add(
                        List.of(file("loser").arrival(Arrival.pending(3))),
                        log.known().spec())
                .remarks(Remarks.NONE.withMessage("mine")));

        assertThat(reopen().known().files())
                .extracting(FileEntry::arrival)
                .containsExactly(new Arrival(1, 0), new Arrival(2, 3));
        assertThat(history(log)).hasSize(3).endsWith(commit);
        assertThat(commit.message()).isEqualTo("mine");
        assertThat(commit.rowsAdded()).isEqualTo(10);
    }

    @ParameterizedTest
    @EnumSource(names = {"EXISTS", "UNKNOWN"})
    void aWriterRecognisesItsOwnCommitWhenTheReplyIsLost(PutOutcome reply) {
        TableLog log = create();
        store.onNextPut(put -> {
            put.get();
            return reply;
        });
        assertThat(append(log, "a").version()).isEqualTo(1);
        assertThat(reopen().known().version()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"EXISTS", "UNKNOWN"})
    void aRefusalWithNoObjectBehindItIsRetriedAtTheSameVersion(PutOutcome reply) {
        TableLog log = create();
        store.onNextPut(put -> reply);
        assertThat(append(log, "a").version()).isEqualTo(1);
        assertThat(paths(reopen().known())).containsExactly("a");
    }

    @Test
    void aPutThatLandsAfterTheWriterGaveUpIsAnUnknownOutcomeAndASoundTable() {
        TableLog log = create();
        List<Supplier<PutOutcome>> inFlight = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            store.onNextPut(put -> {
                inFlight.add(put);
                return PutOutcome.UNKNOWN;
            });
        }
        assertThatThrownBy(() -> append(log, "a"))
                .isInstanceOf(UnknownOutcomeException.class)
                .hasMessageContaining("version 1");

        inFlight.forEach(Supplier::get);
        append(log, "b");
        assertThat(paths(reopen().known())).containsExactly("a", "b");
        assertThat(meter.usage().deletes()).isZero();
    }

    @Test
    void aFailureIsCertainOnlyIfNoEarlierPutMayLand() {
        TableLog log = create();
        Function<Supplier<PutOutcome>, PutOutcome> denied = put -> {
            throw new StorageException("denied", false, null);
        };
        store.onNextPut(denied);
        assertThatThrownBy(() -> append(log, "a")).isInstanceOf(StorageException.class);

        store.onNextPut(put -> PutOutcome.UNKNOWN);
        IntStream.range(0, 4).forEach(i -> store.onNextPut(denied));
        assertThatThrownBy(() -> append(log, "a")).isInstanceOf(UnknownOutcomeException.class);
    }

    @Test
    void racingWritersEachLandOnce() throws Exception {
        create();
        ExecutorService threads = Executors.newFixedThreadPool(4);
        List<Callable<Commit>> appends = new ArrayList<>();
        List<TableLog> logs = List.of(reopen(), reopen(), reopen());
        IntStream.range(0, 120).forEach(i -> appends.add(() -> append(logs.get(i % 3), "f" + i)));
        List<Future<Commit>> commits = threads.invokeAll(appends);
        threads.shutdown();

        List<String> inLogOrder = paths(reopen().known());
        assertThat(inLogOrder).hasSize(120);
        for (int i = 0; i < 120; i++) {
            assertThat(inLogOrder.get((int) commits.get(i).get().version() - 1)).isEqualTo("f" + i);
        }
    }

    @Test
    void aTableUpgradedDuringTheWriteIsRefusedByTheFeaturesName() {
        TableLog log = create();
        store.beforeNextPut(
                () -> put(
                        commitKey(1),
                        "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":7,\"writerFeatures\":[\"appendOnly\",\"rowTracking\"]}}"));
        assertThatThrownBy(() -> append(log, "a"))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("support rowTracking;");
        assertThat(reopen().known().version()).isEqualTo(1);
    }
}

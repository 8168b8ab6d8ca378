package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.LiveWriter;
import io.ticklake.OnDuplicate;
import io.ticklake.Table;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.store.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A live writer's journal on disk. A writer whose store is down, and which is then closed, stands in for a killed one. */
class JournalTest extends TableFixture {
    private static final Duration NEVER = Duration.ofDays(1);

    @TempDir
    Path journals;

    private final List<Lake> lakes = new ArrayList<>();

    @AfterEach
    void closeRecorders() {
        storeIsUp(true);
        lakes.forEach(Lake::close);
    }

    private LiveWriter recorder(UnaryOperator<LakeOptions> options) {
        Lake own = TickLake.open(
                store, options.apply(LakeOptions.defaults().clock(clock).journalDir(journals)));
        lakes.add(own);
        return own.table("t").liveWriter("recorder", NEVER, 1 << 26);
    }

    private LiveWriter recorder() {
        return recorder(options -> options);
    }

    private void storeIsUp(boolean up) {
        store.beforeEach((kind, key) -> {
            if (!up) {
                throw new StorageException("The store is down", true, null);
            }
        });
    }

    private void write(LiveWriter writer, int count) {
        List<Tick> ticks = ticks(0, count);
        writer.write(Tick.rows(ticks));
        expected.addAll(ticks);
    }

    private void kill(LiveWriter writer) {
        storeIsUp(false);
        assertThatThrownBy(writer::close).isInstanceOf(StorageException.class);
        storeIsUp(true);
    }

    private List<Path> files(String ending) throws IOException {
        try (Stream<Path> all = Files.walk(journals)) {
            return all.filter(path -> path.toString().endsWith(ending)).sorted().toList();
        }
    }

    private Table setAside() {
        return lake.table(lake.tableNames().stream()
                .filter(name -> name.startsWith("t-set-aside-"))
                .findFirst()
                .orElseThrow());
    }

    @Test
    void theNextWriterCommitsWhatIsLeftOnceAndInOrder() throws IOException {
        LiveWriter first = recorder();
        write(first, 5);
        first.flush();
        write(first, 10_000);
        assertThatThrownBy(() -> first.write(Tick.rows(ticks(0, 9000)).andThen(rows -> rows.set("size", "x"))))
                .isInstanceOf(InvalidInputException.class);
        write(first, 1);
        kill(first);
        Path left = files(".journal").get(0);
        byte[] content = Files.readAllBytes(left);

        LiveWriter second = recorder();
        assertRows();
        assertThat(second.status())
                .extracting(LiveWriter.Status::backlog, LiveWriter.Status::lastError)
                .containsExactly(0L, null);
        assertThat(second.status().lastCommit().rowsAdded()).isEqualTo(10_001);
        second.close();
        assertThat(files(".journal")).isEmpty();

        // As if the second had died between its commit and deleting the file.
        Files.write(left, content);
        recorder().close();
        assertRows();
    }

    @Test
    void aJournalThatIsCutAnywhereGivesItsWholeWrites() throws IOException {
        LiveWriter writer = recorder();
        List<Long> ends = new ArrayList<>();
        for (int write = 0; write < 3; write++) {
            write(writer, 2);
            ends.add(Files.size(files(".journal").get(0)));
        }
        kill(writer);
        Path file = files(".journal").get(0);
        byte[] content = Files.readAllBytes(file);
        FolderCopy empty = FolderCopy.of(memory, "t/");

        for (int length = 0; length <= content.length; length += 7) {
            empty.putBack();
            Files.write(file, Arrays.copyOf(content, length));
            try (LiveWriter next = recorder()) {
                long cut = length;
                int whole = (int) ends.stream().filter(end -> end <= cut).count();
                assertThat(Tick.replay(other().snapshot()))
                        .isEqualTo(Tick.inReplayOrder(expected.subList(0, 2 * whole)));
                assertThat(next.status().lastError()).isNull();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 30, 200_000})
    void aDamagedWriteIsReportedAndKeptAndTheOthersAreCommitted(int offsetInWrite) throws IOException {
        LiveWriter writer = recorder();
        write(writer, 3);
        Path file = files(".journal").get(0);
        int damaged = (int) Files.size(file) + offsetInWrite;
        writer.write(Tick.rows(ticks(0, 10_000)));
        write(writer, 3);
        kill(writer);
        byte[] content = Files.readAllBytes(file);
        content[damaged] ^= 1;
        Files.write(file, content);

        LiveWriter.Status status = recorder().status();

        assertRows();
        assertThat(files(".damaged")).singleElement().satisfies(copy -> {
            assertThat(copy).hasBinaryContent(content);
            assertThat(status.lastError())
                    .isInstanceOf(CorruptDataException.class)
                    .hasMessageContaining(copy.toString());
        });
        assertThat(status.backlog()).isZero();
    }

    @Test
    void anOutageDelaysNoWriteAndShowsInTheStatus() {
        Lake own = TickLake.open(store, LakeOptions.defaults().clock(clock).journalDir(journals));
        lakes.add(own);
        LiveWriter writer = own.table("t").liveWriter("recorder", NEVER, 2);
        storeIsUp(false);
        IntStream.range(0, 50).forEach(i -> write(writer, 2));
        assertThatThrownBy(writer::flush).isInstanceOf(StorageException.class);
        assertThat(writer.status())
                .extracting(LiveWriter.Status::backlog, LiveWriter.Status::lastCommit, LiveWriter.Status::lastErrorTime)
                .containsExactly(100L, null, clock.instant());
        assertThat(writer.status().lastError()).hasMessage("The store is down");

        storeIsUp(true);
        writer.flush();
        assertThat(writer.status().backlog()).isZero();
        assertThat(writer.status().lastCommit()).isEqualTo(table.history(1).get(0));
        assertRows();
    }

    @Test
    void aCloseThatFailedCanBeCalledAgain() {
        LiveWriter writer = recorder();
        write(writer, 3);
        kill(writer);
        writer.close();
        assertRows();
        assertThat(writer.status().backlog()).isZero();
    }

    @Test
    void aSecondWriterOfTheNameIsRefusedUntilTheFirstHasClosed() {
        LiveWriter first = recorder();
        assertThatThrownBy(this::recorder)
                .isInstanceOf(AlreadyExistsException.class)
                .hasMessageContaining("'recorder'");
        table.liveWriter("Recorder", NEVER, 10).close();
        first.close();
        write(recorder(), 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSecondWriterOnAnotherMachineIsRefusedOnceBothHaveCommittedAndLosesNothing(boolean firstHadCommitted) {
        ObjectStore elsewhere = new InterceptedStore(memory) {
            @Override
            public String locate(String key) {
                return "s3://alias/" + key;
            }
        };
        try (Lake remote = TickLake.open(elsewhere, LakeOptions.defaults().journalDir(journals));
                LiveWriter first = recorder()) {
            if (firstHadCommitted) {
                write(first, 1);
                first.flush();
            }
            LiveWriter second = remote.table("t").liveWriter("recorder", NEVER, 100);
            for (LiveWriter writer : List.of(first, second, first)) {
                write(writer, 1);
                writer.flush();
            }
            assertThatThrownBy(() -> write(second, 1))
                    .isInstanceOf(AlreadyExistsException.class)
                    .hasMessageContaining("first");
            write(first, 1);
        }
        assertRows();
    }

    @Test
    void writesWithAColumnThatARestoreTookAwayAreSetAsideAlone() {
        table.addColumn("extra", ColumnType.INT8);
        List<Tick> misfits = new ArrayList<>();
        try (LiveWriter writer = recorder()) {
            for (int write = 0; write < 20; write++) {
                write(writer, 2);
                List<Tick> ticks = ticks(0, 2);
                writer.write(Tick.rows(ticks).andThen(rows -> rows.set("extra", 7)));
                misfits.addAll(ticks);
            }
            table.restore(0);
            writer.flush();
            write(writer, 2);

            assertThat(writer.status().ticksSetAside()).isEqualTo(40);
            assertThat(writer.status().lastError())
                    .hasMessageContainingAll(setAside().name(), "column");
            assertThat(table.history(1).get(0).message())
                    .contains("40 ticks", setAside().name());
        }
        assertRows();
        assertThat(Tick.replay(setAside().snapshot())).isEqualTo(Tick.inReplayOrder(misfits));
        assertThat(setAside().scan().where("extra = 7").count()).isEqualTo(20);
    }

    @Test
    void uncommittedTicksOfAnEarlierTableOfTheNameAreSetAside() {
        LiveWriter writer = recorder();
        write(writer, 5);
        writer.flush();
        expected.clear();
        write(writer, 3);
        kill(writer);
        lake.dropTable("t");
        lake.createTable("t", Tick.SPEC);

        assertThat(recorder().status().lastError()).hasMessageContaining("earlier table");
        assertThat(lake.table("t").scan().count()).isZero();
        assertThat(Tick.replay(setAside().snapshot())).isEqualTo(Tick.inReplayOrder(expected));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void moreTicksOfOneInstantThanMemoryCanOrderBlockNothing(boolean keyed) {
        if (keyed) {
            table.dedupe(List.of("id"), OnDuplicate.SKIP);
        }
        List<Tick> burst = LongStream.range(0, 150_000)
                .mapToObj(id -> new Tick(Tick.at(1, 0), "A", -id, 1))
                .toList();
        try (LiveWriter writer = recorder(options -> options.memoryBytes(4 << 20))) {
            IntStream.range(0, 5).forEach(i -> write(writer, 2));
            writer.write(Tick.rows(burst));
            IntStream.range(0, 5).forEach(i -> write(writer, 2));
        }
        // A key cannot be checked without ordering them.
        if (keyed) {
            assertThat(Tick.replay(setAside().snapshot()).equals(burst)).isTrue();
        } else {
            expected.addAll(burst);
        }
        assertThat(Tick.replay(other().snapshot()).equals(Tick.inReplayOrder(expected)))
                .isTrue();
    }

    @Test
    void aFeedThatReconnectsAndSendsTicksAgainStoresEachOnce() {
        table.dedupe(List.of("id"), OnDuplicate.SKIP);
        LiveWriter writer = recorder();
        write(writer, 20);
        writer.flush();
        write(writer, 20);
        kill(writer);
        try (LiveWriter next = recorder()) {
            next.write(Tick.rows(expected.subList(10, 40)));
            write(next, 5);
        }
        assertRows();
    }

    @Test
    void aJournalThatCannotBeWrittenRefusesTheWriteAndKeepsTheRest() throws IOException {
        try (LiveWriter writer = recorder()) {
            write(writer, 2);
            Path folder = files(".journal").get(0).getParent();
            // A new column needs a new file, whose name is taken.
            lakes.get(0).table("t").addColumn("extra", ColumnType.INT8);
            writer.flush();
            Files.createDirectory(folder.resolve("000000000002.journal"));

            assertThatThrownBy(() -> writer.write(Tick.rows(ticks(0, 2))))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContainingAll(folder.toString(), "not taken");
            assertThat(writer.status().lastError()).isInstanceOf(StorageException.class);
            write(writer, 2);
        }
        assertRows();
    }

    @Test
    void byDefaultItLiesInTheTableAndIsPrivate(@TempDir Path folder) throws IOException {
        try (Lake local = TickLake.open(folder)) {
            Table onDisk = local.createTable("t", Tick.SPEC);
            onDisk.liveWriter("recorder", NEVER, 100).write(Tick.rows(ticks(0, 2)));
            onDisk.vacuum(ALL);

            Path journal = folder.resolve("t/_ticklake/journals/recorder");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(journal)))
                    .isEqualTo("rwx------");
            assertThat(PosixFilePermissions.toString(
                            Files.getPosixFilePermissions(journal.resolve("000000000001.journal"))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void withoutAJournalNothingIsOnDiskAndAWriterThatIsBehindCommitsFirst() throws IOException {
        try (Lake own = TickLake.open(
                        store, LakeOptions.defaults().journalDir(journals).journal(false));
                LiveWriter writer = own.table("t").liveWriter("recorder", NEVER, 2)) {
            storeIsUp(false);
            write(writer, 4);
            assertThatThrownBy(() -> write(writer, 1)).isInstanceOf(StorageException.class);
            assertThat(journals).isEmptyDirectory();
            storeIsUp(true);
        }
        assertRows();
    }
}

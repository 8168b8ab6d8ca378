package io.ticklake.engine.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Maintenance;
import io.ticklake.Maintenance.Report;
import io.ticklake.Partitioning;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Snapshot;
import io.ticklake.TableSpec;
import io.ticklake.engine.transactions.InterceptedStore.Kind;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expiry, compaction and vacuum across a lake. */
class MaintainTest extends TableFixture {
    /** The day of the ticks on which the clock starts. */
    private static final int TODAY = 84;

    @Override
    TableSpec spec() {
        return Tick.SPEC.priceColumn("size");
    }

    @Test
    void theDaysCountBackFromTheNewestTickWhateverTheClockSays() {
        IntStream.range(0, 10).forEach(day -> append(day, 4));
        clock.advance(Duration.ofDays(10_000));

        Report report = maintain(keeping(3));

        assertThat(report.expiredBefore()).isEqualTo(Tick.FIRST_DAY.plusDays(6));
        assertThat(report.rowsRemoved()).isEqualTo(24);
        assertKeptFrom(6);
        assertThat(other().history())
                .filteredOn(commit -> commit.rowsRemoved() > 0)
                .singleElement()
                .satisfies(commit ->
                        assertThat(commit.metadata()).containsEntry(Maintenance.EXPIRED_BEFORE, "2025-03-16"));
        clock.advance(Duration.ofDays(100));
        assertThat(maintain(keeping(3)).rowsRemoved()).isZero();
    }

    @Test
    void aTickFromTheFutureExpiresNoMoreThanOneOfTheDayOnWhichItCame() {
        Stream.of(TODAY - 4, TODAY - 3, TODAY, TODAY + 9000).forEach(day -> append(day, 2));
        clock.advance(Duration.ofDays(30));

        maintain(keeping(3));

        assertKeptFrom(TODAY - 3);
    }

    @Test
    void onlyWholeSessionsGo() {
        table = lake.createTable("futures", spec().session(Session.of("America/Chicago@17:00")));
        append(
                table,
                Stream.of("10T21:59:59", "10T22:00:00", "11T12:00:00", "13T20:00:00")
                        .map(time -> new Tick(Instant.parse("2025-03-" + time + "Z"), "ES", 0, 1))
                        .toList());

        maintain(keeping(2));

        expected.remove(0);
        assertRows();
    }

    @Test
    void withoutKeepNoRowGoesAndLessThanADayIsRefused() {
        Stream.of(0, 0, TODAY).forEach(day -> append(day, 3));

        assertThat(maintain(Maintenance.DEFAULTS).filesRemoved()).isEqualTo(2);

        assertRows();
        assertThatThrownBy(() -> Maintenance.DEFAULTS.keep(Duration.ofMinutes(3)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("not 3m");
    }

    @ParameterizedTest
    @CsvSource({
        "split, 2, 2", "dividend price, 2, 2", "new_symbol, 2, 2", "Member, 2, 2", "contract, 2, 2",
        "sharpe task, 2, 1", "contract price, 1, 1", "bid ask, 1, 1", "bidPx, 1, 1", "Trade_Price, 1, 1"
    })
    void referenceDataNeverExpiresAndATableWithoutPricesOnlyIfItIsNamed(String names, int unnamed, int named) {
        List<Column> columns = new ArrayList<>(Tick.SPEC.schema().columns());
        Stream.of(names.split(" ", -1)).forEach(name -> columns.add(Column.optional(name, ColumnType.DOUBLE)));
        table = lake.createTable("u", TableSpec.of(new Schema(columns)));
        Stream.of(0, TODAY).forEach(day -> append(day, 1));

        assertThat(maintain(keeping(5)).note() != null).isEqualTo(unnamed == 2);
        assertThat(table.scan().count()).isEqualTo(unnamed);
        maintain(keeping(5).tables(List.of("u")));
        assertThat(table.scan().count()).isEqualTo(named);
    }

    @Test
    void aTaggedVersionStaysWhole() {
        Stream.of(0, 0, 1, TODAY).forEach(day -> append(day, 3));
        List<Tick> tagged = Tick.inReplayOrder(expected);
        table.snapshot().tag("study");
        append(2, 3);
        maintain(keeping(5));
        clock.advance(Duration.ofDays(8));

        assertThat(maintain(keeping(5)).filesDeleted()).isOne();

        assertThat(Tick.replay(other().at("study"))).isEqualTo(tagged);
        assertKeptFrom(TODAY);
    }

    @Test
    void anotherEnginesTableIsLeftAlone() {
        put(
                "spark/_delta_log/00000000000000000000.json",
                commitText(0).replace("ticklake.", "other.").getBytes(UTF_8));
        List<String> before = keys("spark/");

        Report report = lake.maintain(keeping(1)).get(0);

        assertThat(report.failure()).isNull();
        assertThat(report.note()).contains("another engine");
        assertThat(lake.maintain(keeping(1).tables(List.of("spark"))).get(0).failure())
                .hasMessageContaining("without TickLake's properties");
        assertThat(keys("spark/")).isEqualTo(before);
    }

    @Test
    void oneTablesFailureDoesNotStopTheOthers() {
        lake.createTable("a", spec());
        put("a/_delta_log/00000000000000000001.json", "{oops".getBytes(UTF_8));
        Stream.of(0, TODAY).forEach(day -> append(day, 3));

        List<Report> reports = lake.maintain(keeping(5));

        assertThat(reports).extracting(Report::table).containsExactly("a", "t");
        assertThat(reports.get(0).failure()).isInstanceOf(CorruptDataException.class);
        assertKeptFrom(TODAY);
    }

    @Test
    void theVacuumStillRunsWhenNothingCanBeWritten() {
        Stream.of(0, 1, 1).forEach(day -> append(day, 3));
        table.delete(Tick.onDay(0));
        clock.advance(Duration.ofDays(8));
        store.beforeNext(Kind.UPLOAD, () -> {
            throw new StorageException("No space left", false, null);
        });

        Report report = lake.maintain(Maintenance.DEFAULTS).get(0);

        assertThat(report.failure()).hasMessageContaining("No space left");
        assertThat(report.filesDeleted()).isOne();
        assertKeptFrom(1);
    }

    @Test
    void aMisspeltExceptionStopsTheRunBeforeItBegins() {
        Stream.of(0, TODAY).forEach(day -> append(day, 3));

        assertThatThrownBy(() -> lake.maintain(keeping(5).except(List.of("T")))).isInstanceOf(NotFoundException.class);
        assertThat(lake.maintain(keeping(5).except(List.of("t")))).isEmpty();
        assertRows();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aWriterMayCommitJustBeforeEachStep(int step) {
        needEveryStep();
        AtomicInteger commits = new AtomicInteger();
        store.beforeEach((kind, key) -> {
            if (kind == Kind.COMMIT && commits.getAndIncrement() == step) {
                append(other(), ticks(TODAY, 5));
            }
        });

        maintain(keeping(5));

        assertThat(commits).hasValue(4);
        assertKeptFrom(TODAY);
    }

    @Test
    void aRunThatLosesItsStoreAtAnyRequestIsFinishedByTheNext() {
        needEveryStep();
        FolderCopy start = FolderCopy.of(memory, "t/");
        List<Tick> all = Tick.inReplayOrder(expected);
        expected.removeIf(tick -> !tick.isOnDay(TODAY));
        Maintenance options = keeping(5).tables(List.of("t"));
        int cuts = 0;
        for (boolean wasCut = true; wasCut; cuts++) {
            start.putBack();
            AtomicInteger left = new AtomicInteger(cuts);
            store.beforeEach((kind, key) -> {
                if (left.getAndDecrement() <= 0) {
                    throw new StorageException("Killed", false, null);
                }
            });
            lake.maintain(options);
            wasCut = left.get() < 0;

            assertThat(Tick.replay(other().snapshot())).isIn(all, Tick.inReplayOrder(expected));
            assertThat(otherLake.maintain(options).get(0).failure()).isNull();
            assertRows();
            assertThat(other().status().files()).isOne();
            assertThat(other().status().expiredBytes()).isZero();
        }
        assertThat(cuts).isGreaterThan(15);
    }

    @Test
    void withoutARetentionADryRunCountsWhatTheSameRunReplaces() {
        Stream.of(0, TODAY).forEach(day -> append(day, 3));
        table.snapshot().tag("study");
        Stream.of(1, TODAY).forEach(day -> append(day, 3));
        table.setRetention(Duration.ZERO);

        assertThat(maintainAsForeseen(keeping(5)).filesDeleted()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"DAY", "MONTH", "NONE"})
    void nightAfterNightTheWorkStaysSmallAndADryRunForeseesIt(Partitioning partitioning) {
        table = lake.createTable("nightly", spec().partitioning(partitioning));
        Maintenance options = keeping(40).tables(List.of("nightly"));
        int nights = Boolean.getBoolean("ticklake.slow") ? 365 : 60;
        long[] requests = new long[nights];
        long rowsRewritten = 0;
        for (int night = 0; night < nights; night++) {
            append(TODAY + night, 10);
            append(TODAY + night, 10);
            Set<String> before = new HashSet<>(liveFiles());
            requests[night] = requests(() -> maintainAsForeseen(options));
            Snapshot after = table.snapshot();
            rowsRewritten += after.files().stream()
                    .filter(file -> !before.contains(file.location()))
                    .mapToLong(Snapshot.DataFile::rows)
                    .sum();
            assertThat(after.scan().count()).isBetween(20L * Math.min(night + 1, 41), 20L * 48);
            assertThat(after.files().size()).isLessThanOrEqualTo(partitioning == Partitioning.DAY ? 41 : 12);
            maintain(options);
            assertThat(table.snapshot().version()).as("after a second run").isEqualTo(after.version());
            clock.advance(Duration.ofDays(1));
        }

        // Merging each night's rows into all before would rewrite each about 15 times by month, and 30 times without
        // partitions.
        assertThat(rowsRewritten).isLessThanOrEqualTo(expected.size() * (partitioning == Partitioning.DAY ? 1L : 10L));
        assertThat(Arrays.stream(requests, nights - 10, nights).sum())
                .isLessThanOrEqualTo(3 * Arrays.stream(requests, 25, 35).sum() / 2);
        Instant first = Tick.replay(table.snapshot()).get(0).time();
        assertKeptFrom((int) Duration.between(Tick.at(0, 0), first).toDays());
    }

    @Test
    void aTableThatOnlyGrowsCostsNoMoreAfterAYear() {
        long[] requests = new long[365];
        for (int night = 0; night < requests.length; night++) {
            append(TODAY + night, 1);
            requests[night] = requests(() -> maintain(Maintenance.DEFAULTS));
            clock.advance(Duration.ofDays(1));
        }

        assertThat(Arrays.stream(requests, 335, 365).sum())
                .isLessThanOrEqualTo(3 * Arrays.stream(requests, 15, 45).sum() / 2);
    }

    /** Leaves a session to expire, two files to merge and one to vacuum. */
    private void needEveryStep() {
        Stream.of(0, 1, TODAY, TODAY).forEach(day -> append(day, 3));
        table.delete(Tick.onDay(0));
        expected.removeIf(tick -> tick.isOnDay(0));
        clock.advance(Duration.ofDays(8));
    }

    private Report maintainAsForeseen(Maintenance options) {
        List<String> stored = keys("");
        Report foreseen = otherLake.maintain(options.dryRun(true)).get(0);
        assertThat(keys("")).isEqualTo(stored);
        Report done = maintain(options);
        assertThat(foreseen)
                .usingRecursiveComparison()
                .ignoringFields("version")
                .isEqualTo(done);
        assertThat(keys("")).filteredOn(stored::contains).hasSize((int)
                (stored.size() - done.filesDeleted() - done.checkpointsDeleted()));
        return done;
    }

    private Report maintain(Maintenance options) {
        List<Report> reports = lake.maintain(options);
        assertThat(reports).extracting(Report::failure).containsOnlyNulls();
        return reports.stream()
                .filter(report -> report.table().equals(table.name()))
                .findFirst()
                .orElseThrow();
    }

    private void assertKeptFrom(int day) {
        expected.removeIf(tick -> tick.time().isBefore(Tick.at(day, 0)));
        assertRows();
    }

    private static Maintenance keeping(int days) {
        return Maintenance.DEFAULTS.keep(Duration.ofDays(days));
    }
}

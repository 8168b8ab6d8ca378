package io.ticklake.txlog.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Vacuum;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.ConflictException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.FileEntry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VacuumTest extends LogFixture {
    private static final Vacuum ALL = Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true);

    private final TableLog log = create();

    private List<String> stored() {
        return keys("t/date=").stream().map(key -> key.substring(2)).toList();
    }

    @Test
    void versionsInsideTheRetentionStayReadableAndOlderOnesSayTheyExpired() {
        List<String> burst = Stream.generate(() -> overwrite(log)).limit(25).toList();
        clock.advance(Duration.ofDays(8));
        String last = overwrite(log);

        Vacuum.Report report = log.vacuum(Vacuum.DEFAULTS);

        // Version 25 was the latest until a moment ago, so a query may still be reading it.
        assertThat(report.oldestVersion()).isEqualTo(25);
        assertThat(report.checkpoints()).containsExactly(checkpointKey(10).substring(2));
        assertThat(stored()).containsExactlyInAnyOrder(burst.get(24), last);
        assertThat(paths(reopen().at(25))).containsExactly(burst.get(24));
        assertThatThrownBy(() -> reopen().at(24))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContainingAll("expired", "left is 25");
        assertThat(history(log)).hasSize(28);
    }

    @Test
    void aShortRetentionNeedsForce() {
        assertThatThrownBy(() -> log.vacuum(ALL.forced(false)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("force");
        assertThat(log.vacuum(Vacuum.DEFAULTS.retention(Duration.ofSeconds(Long.MAX_VALUE)))
                        .oldestVersion())
                .isZero();
    }

    @Test
    void onlyOurOwnDeadFilesGoAndADryRunListsExactlyThose() {
        String replaced = overwrite(log);
        String orphan = upload().path();
        put("t/a+b c%.parquet", "removed by another engine");
        put(commitKey(2), foreignAdd("a%2Bb%20c%25.parquet", "{}"));
        String name = DataFileNames.newName();
        List<String> others = List.of(
                "t/notes.txt",
                "t/date=2025-03-14/theirs.parquet",
                "t/backup/" + name,
                "t2/" + name,
                "t/k=v/_delta_log/00000000000000000000.json",
                "t/k=v/" + name);
        others.forEach(key -> put(key, "not ours"));
        clock.advance(Duration.ofDays(4));
        overwrite(log);
        upload();
        List<String> before = keys("t");

        Vacuum.Report dry = log.vacuum(ALL.dryRun(true));
        assertThat(dry.files()).containsExactlyInAnyOrder(replaced, orphan, "a+b c%.parquet");
        assertThat(keys("t")).isEqualTo(before);

        assertThat(log.vacuum(ALL)).isEqualTo(dry);
        assertThat(before.stream().filter(key -> !keys("t").contains(key)).map(key -> key.substring(2)))
                .containsExactlyElementsOf(dry.files());
    }

    @Test
    void aTagThatWinsTheRaceAgainstVacuumKeepsItsFiles() {
        String tagged = overwrite(log);
        overwrite(log);
        String live = overwrite(log);
        store.beforeNextPut(() -> reopen().tag("study", 1, Map.of()));
        log.vacuum(ALL);
        assertThat(stored()).containsExactlyInAnyOrder(tagged, live);
        assertThat(paths(log.at("study"))).containsExactly(tagged);

        log.untag("study");
        assertThat(log.vacuum(ALL).files()).containsExactly(tagged);
    }

    @Test
    void aTagOrRestoreThatLosesTheRaceAgainstVacuumIsRefused() {
        for (LongConsumer late : List.<LongConsumer>of(version -> log.tag("late", version, Map.of()), log::restore)) {
            overwrite(log);
            long version = log.known().version();
            log.tag("first", version, Map.of());
            overwrite(log);
            log.vacuum(ALL);
            store.beforeNextPut(() -> {
                reopen().untag("first");
                reopen().vacuum(ALL);
            });
            assertThatThrownBy(() -> late.accept(version))
                    .isInstanceOf(NotFoundException.class)
                    .hasMessageContaining("expired");
        }
    }

    @Test
    void neitherALongerRetentionNorARestoreLowersTheHorizon() {
        overwrite(log);
        log.tag("old", 1, Map.of());
        overwrite(log);
        overwrite(log);
        log.vacuum(ALL);
        log.restore(1);
        assertThat(log.vacuum(Vacuum.DEFAULTS).oldestVersion()).isEqualTo(4);
        assertThatThrownBy(() -> log.at(3)).isInstanceOf(NotFoundException.class);
        assertThat(stored()).containsAll(paths(log.latest()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWriteThatStallsUntilItsFileIsVacuumedIsRefused(boolean ownClockMoves) {
        TestClock vacuums = ownClockMoves ? clock : new TestClock();
        FileEntry file = upload();
        store.beforeNextPut(() -> {
            vacuums.advance(Duration.ofDays(4));
            TableLog other = TableLog.open(memory, "t", vacuums, meter).orElseThrow();
            assertThat(other.vacuum(Vacuum.DEFAULTS).files()).containsExactly(file.path());
        });
        assertThatThrownBy(() -> append(log, log.known(), List.of(file)))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("24 hours");
    }

    @Test
    void aWriteInProgressSurvivesAForcedVacuum() {
        FileEntry file = upload();
        store.beforeNextPut(() -> {
            clock.advance(Duration.ofHours(23));
            reopen().vacuum(ALL);
        });
        append(log, log.known(), List.of(file));
        assertThat(stored()).containsExactly(file.path());
    }

    @Test
    void tombstonesAreForgottenOnceTheirFilesAreGone() {
        IntStream.range(0, 5).forEach(i -> overwrite(log));
        log.vacuum(ALL);
        assertThat(reopen().known().tombstones()).hasSize(4);
        log.vacuum(ALL);
        assertThat(reopen().known().tombstones()).isEmpty();
    }

    @Test
    void aRestoreOfFilesThatAnotherEngineVacuumedIsRefused() {
        String gone = overwrite(log);
        overwrite(log);
        memory.delete(List.of("t/" + gone), meter);
        assertThatThrownBy(() -> log.restore(1))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining(gone);
    }

    @Test
    void aTagNamesOneVersionAndCannotBeMistakenForOne() {
        append(log);
        log.tag("2025-03-14", 1, Map.of());
        log.tag("2025-03-14", 1, Map.of());
        assertThat(log.known().version()).isEqualTo(2);
        assertThatThrownBy(() -> log.tag("2025-03-14", 0, Map.of())).isInstanceOf(AlreadyExistsException.class);
        assertThatThrownBy(() -> log.tag("future", 9, Map.of())).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> log.untag("nope"))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining("2025-03-14");
        for (String name : List.of("", "17", "-1", "a@b", "a/b", "a b")) {
            assertThatThrownBy(() -> log.tag(name, 1, Map.of())).isInstanceOf(InvalidInputException.class);
        }
    }
}

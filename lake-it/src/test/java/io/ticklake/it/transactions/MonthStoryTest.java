package io.ticklake.it.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TickCursor;
import io.ticklake.Vacuum;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.NotFoundException;
import io.ticklake.importer.Workload;
import io.ticklake.internal.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A month is loaded in two commits, one day is corrected, and the table is compacted and vacuumed. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class MonthStoryTest {
    private static final Workload MONTH = Workload.month();
    private static final Vacuum ALL = Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true);
    private static final Filter BAD_PRINTS = Filter.parse("date = '2025-03-14' AND size = 1");
    private static final long BAD_DAY_START = Times.toNanos(Instant.parse("2025-03-14T04:00:00Z"));
    private static final long BAD_DAY_END = Times.toNanos(Instant.parse("2025-03-15T04:00:00Z"));
    private static final long SECOND_LOAD_START = Times.toNanos(Instant.parse("2025-03-24T04:00:00Z"));

    @TempDir
    Path root;

    /** How many ticks a replay gave, and a hash of their values in order. */
    private record Fingerprint(long rows, long hash) {}

    @FunctionalInterface
    private interface Keep {
        boolean test(long timeNanos, long size);
    }

    @Test
    void everyVersionReadsRightAndVacuumLeavesOneFileOfTwentyTwo() throws IOException {
        try (Lake lake = TickLake.open(root, LakeOptions.defaults().memoryBytes(128 << 20))) {
            Table table = lake.createTable("trades", MONTH.spec().partitioning(Partitioning.NONE));
            MONTH.appendTo(table, 0, 15);
            MONTH.appendTo(table, 15, 20);
            Fingerprint first = fingerprint(table.scan().replay(), (time, size) -> time < SECOND_LOAD_START);
            Fingerprint whole = fingerprint(table.scan().replay(), (time, size) -> true);
            Fingerprint corrected = fingerprint(
                    table.scan().replay(), (time, size) -> size != 1 || time < BAD_DAY_START || time >= BAD_DAY_END);
            assertThat(List.of(first.rows, whole.rows)).containsExactly(1_500_000L, 2_000_000L);

            assertThat(table.delete(BAD_PRINTS).rowsRemoved()).isPositive().isEqualTo(whole.rows - corrected.rows);
            // This reader is held at its first tick while the compaction runs.
            AtomicBoolean compacted = new AtomicBoolean();
            Fingerprint heldReader = fingerprint(
                    table.scan().replay(),
                    (time, size) -> compacted.getAndSet(true) || table.compact().isPresent());

            assertThat(heldReader).isEqualTo(corrected);
            assertThat(LongStream.rangeClosed(1, 4).mapToObj(version -> fingerprint(table.at(version))))
                    .containsExactly(first, whole, corrected, corrected);
            assertThat(LongStream.rangeClosed(1, 4)
                            .mapToObj(version -> table.at(version).files().size()))
                    .containsExactly(15, 20, 20, 1);
            assertThat(storedFiles()).hasSize(22);

            assertThat(table.vacuum(ALL).files()).hasSize(21);
            assertThat(storedFiles()).isEqualTo(locations(table.snapshot()));
            assertThat(fingerprint(table.snapshot())).isEqualTo(corrected);
            assertThatThrownBy(() -> table.at(3))
                    .isInstanceOf(NotFoundException.class)
                    .hasMessageContainingAll("expired", "oldest version left is 4");
        }
    }

    @Test
    void aForcedVacuumLeavesOnlyLiveAndTaggedFiles() throws IOException {
        try (Lake lake = TickLake.open(root)) {
            Table table = lake.createTable("trades", MONTH.spec());
            MONTH.appendTo(table, 8, 11);
            table.snapshot().tag("as-delivered");
            Fingerprint delivered = fingerprint(table.snapshot());
            table.delete(BAD_PRINTS);
            MONTH.appendTo(table, 9, 10);
            table.compact().orElseThrow();

            assertThat(table.vacuum(ALL).files()).hasSize(2);
            Set<String> kept = new HashSet<>(locations(table.snapshot()));
            kept.addAll(locations(table.at("as-delivered")));
            assertThat(storedFiles()).isEqualTo(kept).hasSize(4);
            assertThat(fingerprint(table.at("as-delivered"))).isEqualTo(delivered);
        }
    }

    private static Fingerprint fingerprint(Snapshot snapshot) {
        return fingerprint(snapshot.scan().replay(), (time, size) -> true);
    }

    private static Fingerprint fingerprint(TickCursor ticks, Keep keep) {
        try (ticks) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            TickCursor.LongField size = ticks.longField("size");
            TickCursor.LongField side = ticks.longField("side");
            TickCursor.StringField venue = ticks.stringField("venue");
            long rows = 0;
            long hash = 0;
            while (ticks.next()) {
                if (keep.test(ticks.timeNanos(), size.get())) {
                    rows++;
                    hash = (hash * 31 + ticks.timeNanos()) * 31 + ticks.symbol().hashCode();
                    hash = ((hash * 31 + Double.doubleToLongBits(price.get())) * 31 + size.get()) * 31 + side.get();
                    hash = hash * 31 + Objects.hashCode(venue.get());
                }
            }
            return new Fingerprint(rows, hash);
        }
    }

    private static Set<String> locations(Snapshot snapshot) {
        return snapshot.files().stream().map(Snapshot.DataFile::location).collect(Collectors.toSet());
    }

    private Set<String> storedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(Files::isRegularFile)
                    .map(Path::toString)
                    .filter(path -> !path.contains("_delta_log"))
                    .collect(Collectors.toSet());
        }
    }
}

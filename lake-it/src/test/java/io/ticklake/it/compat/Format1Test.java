package io.ticklake.it.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TickCursor;
import io.ticklake.Transaction;
import io.ticklake.engine.TickLake;
import io.ticklake.error.NotFoundException;
import io.ticklake.it.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every version reads, and carries on, the tables that the first release wrote with {@link Format1Writer}. */
class Format1Test {
    private static final Path FIXTURES = Baseline.FOLDER.resolve("format-1");
    private static final String LAST_OF_HISTORY = "7 6 4 9 8 3";

    @TempDir
    Path copy;

    private Lake lake;

    @BeforeEach
    void openACopy() throws IOException {
        try (Stream<Path> files = Files.walk(FIXTURES)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, copy.resolve(FIXTURES.relativize(file)));
            }
        }
        lake = TickLake.open(copy);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    static Set<String> layouts() {
        return Format1Writer.LAYOUTS.keySet();
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void everyLayoutGivesEveryType(String name) throws IOException {
        List<String> rows = Files.readAllLines(FIXTURES.resolve("every-type.txt"));
        Table table = lake.table(name);
        assertThat(table.snapshot().spec()).isEqualTo(Format1Writer.LAYOUTS.get(name));
        assertThat(lines(table.scan())).hasSize(150).isEqualTo(rows);
        assertThat(lines(table.scan().symbols("BTC/USD").where("date = '2025-03-01'")))
                .isNotEmpty()
                .isEqualTo(rows.stream()
                        .filter(row -> row.matches("2025-03-01\\S* \"BTC/USD\".*"))
                        .toList());
        assertThat(table.verify().problems()).isEmpty();
    }

    /** A stored bound that were misread would prune the row. */
    @ParameterizedTest
    @MethodSource("layouts")
    void statisticsKeepEveryValue(String name) {
        Scan all = lake.table(name).scan();
        try (TickCursor ticks = all.replay()) {
            Map<String, TickCursor.ObjectField> fields =
                    all.schema().names().stream().collect(Collectors.toMap(column -> column, ticks::objectField));
            while (ticks.next()) {
                Filter same = Filter.all();
                for (String column : fields.keySet()) {
                    Object value = fields.get(column).get();
                    same = same.and(value == null ? Filter.isNull(column) : Filter.equal(column, value));
                }
                assertThat(all.where(same).count()).as("%s", same).isOne();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0, CREATE TABLE, ''",
        "1, WRITE, 1 2 3",
        "2, TAG, 1 2 3",
        "3, WRITE, 1 5 2 4 3",
        "4, WRITE, 1 5 6 2 4 3",
        "5, TAG, 1 5 6 2 4 3",
        "6, UNTAG, 1 5 6 2 4 3",
        "7, DELETE, 1 5 6 4 3",
        "8, ADD COLUMNS, 1 5 6 4 3",
        "9, WRITE, 7 6 4 3",
        "10, WRITE, 7 6 4 9 8 3",
        "11, OPTIMIZE, 7 6 4 9 8 3",
        "12, RESTORE, 1 5 6 4 3",
        "13, RESTORE, 7 6 4 9 8 3"
    })
    void everyKindOfCommitGivesItsTicksInTheirOrder(int version, String operation, String ids) {
        Table table = lake.table("history");
        Snapshot snapshot = table.at(Format1Writer.CREATED.plus(Duration.ofHours(version)));
        assertThat(snapshot.version()).isEqualTo(version);
        assertThat(table.history().get(version).operation()).isEqualTo(operation);
        assertThat(ids(snapshot.scan())).isEqualTo(ids);
        assertThat(snapshot.spec().schema().find("venue").isPresent()).isEqualTo(version >= 8 && version != 12);
    }

    @Test
    void theSpecMessagesAndAnAddedColumnAreKept() {
        Table table = lake.table("history");
        assertThat(table.at(0).spec()).isEqualTo(Format1Writer.FUTURES);
        assertThat(table.history().get(3).message()).isEqualTo("Späte Ticks");
        assertThat(ids(table.scan().where("venue = 'X' AND date = '2025-03-13'")))
                .isEqualTo("7");
        assertThat(table.verify().problems()).isEmpty();
    }

    @Test
    void expiredVersionsStayExpiredButForTheTaggedOne() {
        Table table = lake.table("vacuumed");
        assertThat(ids(table.at("first").scan())).isEqualTo("1 2 3");
        assertThatThrownBy(() -> table.at(11)).isInstanceOf(NotFoundException.class);
        assertThat(ids(table.at(12).scan())).isEqualTo("1 5 6 4 3");
        assertThat(table.history().subList(14, 16))
                .extracting(Commit::operation)
                .containsOnly("VACUUM");
        assertThat(table.verify().problems()).isEmpty();
    }

    /** Without the commits before it, a checkpoint cannot be passed over unnoticed. */
    @ParameterizedTest
    @CsvSource({"history, 10, 1, " + LAST_OF_HISTORY, "vacuumed, 20, 7, " + LAST_OF_HISTORY + " 10 11 12 13 14 15"})
    void aCheckpointHoldsTheWholeState(String name, int checkpoint, long position, String ids) throws IOException {
        for (int version = 0; version < checkpoint; version++) {
            Files.delete(copy.resolve(String.format(Locale.ROOT, "%s/_delta_log/%020d.json", name, version)));
        }
        Table table = lake.table(name);
        assertThat(ids(table.at(checkpoint).scan())).startsWith(LAST_OF_HISTORY);
        assertThat(ids(table.scan())).isEqualTo(ids);
        assertThat(table.tags()).isEqualTo(Map.of("first", 1L));
        assertThat(table.snapshot().batchVersion("vendor/a.csv")).hasValue(3);
        assertThat(table.snapshot().streamPosition("feed")).isEqualTo(position);
    }

    @Test
    void newCommitsCarryOnFromTheOld() {
        Table table = lake.table("history");
        for (String batch : List.of("vendor/a.csv", "vendor/b.csv")) {
            try (Transaction transaction = table.begin().batchId(batch)) {
                transaction.append(rows -> Format1Writer.tick(rows, Format1Writer.ROLL, "B", 1, 0));
                transaction.commit();
            }
        }
        assertThat(table.compact()).isPresent();
        assertThat(ids(table.scan())).isEqualTo("7 6 4 9 8 0 3");
    }

    private static List<String> lines(Scan scan) {
        return Rows.replayed(scan).stream().map(Format1Writer::line).toList();
    }

    private static String ids(Scan scan) {
        return String.join(" ", lines(scan.select("id")));
    }
}

package io.ticklake.parquet.internal.records;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Meter;
import io.ticklake.error.CorruptDataException;
import io.ticklake.store.Stores;
import io.ticklake.store.Upload;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nested records, against DuckDB in both directions. */
class RecordsTest {
    private static final String SCHEMA = """
            message m {
              optional group item {
                optional int64 id;
                optional group tags (MAP) {
                  repeated group key_value { required binary key (STRING); optional binary value (STRING); }
                }
                optional group names (LIST) { repeated group list { optional binary element (STRING); } }
              }
              optional boolean flag;
            }
            """;

    @TempDir
    Path folder;

    @Test
    void recordsOverSeveralRowGroupsReadBackHereAndInDuckDb() throws Exception {
        List<Map<String, Object>> records = LongStream.range(0, 21_000)
                .<Map<String, Object>>mapToObj(id -> id % 3 == 0
                        ? Map.of("flag", id % 2 == 0)
                        : Map.of(
                                "item",
                                Map.of(
                                        "id",
                                        id,
                                        "tags",
                                        id % 3 == 1 ? Map.of() : Map.of("k", "é" + id),
                                        "names",
                                        Collections.nCopies((int) id % 4, "n"))))
                .toList();
        try (Upload upload = Stores.local(folder).upload("ours.parquet", new Meter());
                RecordWriter writer = new RecordWriter(SCHEMA, upload)) {
            records.forEach(writer::write);
            assertThat(writer.finish()).isEqualTo(21_000);
            upload.finish();
        }

        assertThat(read("ours.parquet", "item", "flag")).isEqualTo(records);
        assertThat(duckDb(
                        "SELECT concat_ws(' ', count(flag), count(item), max(item.tags['k']) FILTER (item.id = 20999), sum(len(item.names)))"
                                + " FROM '" + folder.resolve("ours.parquet") + "'"))
                .isEqualTo("7000 14000 é20999 21000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PARQUET_VERSION V1, COMPRESSION snappy", "PARQUET_VERSION V2, COMPRESSION gzip"})
    void anotherWritersRecordsAreReadAsPlainValues(String options) throws Exception {
        duckDb(
                "COPY (SELECT i AS unwanted, {'id': i, 'm': MAP {'a': NULL, 'b': 'x'}, 'l': ['p', 'q'], 'gone': NULL::INT,"
                        + " 'd': -1.25::DECIMAL(20, 2), 'f': 0.5::FLOAT, 'day': DATE '2025-03-14', 't': TIMESTAMP '1969-12-31 23:59:59.999999'} AS s"
                        + " FROM range(300) r(i)) TO '" + folder.resolve("theirs.parquet") + "' (" + options + ")");
        Map<String, String> withNull = new HashMap<>(Map.of("b", "x"));
        withNull.put("a", null);

        assertThat(read("theirs.parquet", "s"))
                .hasSize(300)
                .last()
                .isEqualTo(Map.of(
                        "s",
                        Map.of(
                                "id",
                                299L,
                                "m",
                                withNull,
                                "l",
                                List.of("p", "q"),
                                "d",
                                new BigDecimal("-1.25"),
                                "f",
                                0.5,
                                "day",
                                LocalDate.of(2025, 3, 14),
                                "t",
                                Instant.EPOCH.minusNanos(1000))));
    }

    @Test
    void aFlippedBitAnywhereInOurFileNeverChangesItsRecords() throws IOException {
        List<Map<String, Object>> records = List.of(
                Map.of("item", Map.of("id", 7L, "tags", Map.of("k", "v"), "names", List.of("a", "b"))),
                Map.of("flag", true),
                Map.of("item", Map.of("id", 8L), "flag", false));
        try (Upload upload = Stores.local(folder).upload("ours.parquet", new Meter());
                RecordWriter writer = new RecordWriter(SCHEMA, upload)) {
            records.forEach(writer::write);
            writer.finish();
            upload.finish();
        }
        byte[] sound = Files.readAllBytes(folder.resolve("ours.parquet"));
        int refused = 0;
        for (int bit = 0; bit < sound.length * Byte.SIZE; bit += 7) {
            byte[] damaged = sound.clone();
            damaged[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            List<Map<String, Object>> read = new ArrayList<>();
            try {
                RecordReader.read(damaged, Set.of("item", "flag"), read::add);
                assertThat(read).as("bit %d", bit).isEqualTo(records);
            } catch (CorruptDataException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(sound.length * 3 / 4);
    }

    private List<Map<String, Object>> read(String name, String... fields) throws IOException {
        List<Map<String, Object>> records = new ArrayList<>();
        RecordReader.read(Files.readAllBytes(folder.resolve(name)), Set.of(fields), records::add);
        return records;
    }

    /** Runs a statement, and returns its first value if it is a query. */
    private static String duckDb(String sql) throws SQLException {
        Properties settings = new Properties();
        settings.putAll(Map.of("autoinstall_known_extensions", "false", "autoload_known_extensions", "false"));
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement statement = duck.createStatement()) {
            ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
            return result != null && result.next() ? result.getString(1) : "";
        }
    }
}

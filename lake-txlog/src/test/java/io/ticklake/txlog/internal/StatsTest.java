package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatsTest extends LogFixture {
    private static final long LAST_MICRO = Instant.parse("2025-03-14T23:59:59Z").getEpochSecond() * 1_000_000 + 999_999;

    private TableLog log;

    /** A table in which the column {@code x} has a type. */
    private void table(ColumnType type) {
        log = create(TableSpec.of(Schema.of(
                Column.required("ts", ColumnType.TIMESTAMP_US),
                Column.required("symbol", ColumnType.STRING),
                Column.optional("x", type))));
    }

    /** Commits a file with these statistics for x, and returns what other engines see. */
    private JsonNode write(ColumnStats x) {
        String path = "f" + log.known().version();
        Map<String, ColumnStats> stats =
                Map.of("ts", between(Key.of(-1), Key.of(LAST_MICRO)), "symbol", between(utf8("A"), utf8("Z")), "x", x);
        long version = append(log, log.known(), List.of(file(path, stats))).version();
        FileEntry fromJson = lastFile();
        Checkpoint.write(new LogFolder(memory, "t", meter), log.known());
        assertThat(lastFile()).as("from a checkpoint").isEqualTo(fromJson);
        return json(actions(version, "add").get(0).get("stats").asText());
    }

    private FileEntry lastFile() {
        List<FileEntry> files = reopen().known().files();
        return files.get(files.size() - 1);
    }

    private ColumnStats readForeign(String min, String max) {
        put(
                commitKey(1),
                foreignAdd(
                        "f", "{\"numRecords\":5,\"minValues\":{\"x\":" + min + "},\"maxValues\":{\"x\":" + max + "}}"));
        return lastFile().statsOf("x");
    }

    private static ColumnStats between(Key min, Key max) {
        return new ColumnStats(min, max, 0, false);
    }

    private static Key utf8(String text) {
        return Key.of(text.getBytes(UTF_8));
    }

    @Test
    void timesAreRoundedOutwardForOthersAndExactForUs() {
        table(ColumnType.INT8);
        JsonNode stats = write(ColumnStats.ofNulls(10));
        assertThat(stats.at("/minValues/ts").asText()).isEqualTo("1969-12-31T23:59:59.999Z");
        assertThat(stats.at("/maxValues/ts").asText()).isEqualTo("2025-03-15T00:00:00.000Z");
        assertThat(stats.at("/nullCount/x").asInt()).isEqualTo(10);
        assertThat(lastFile().statsOf("ts")).isEqualTo(between(Key.of(-1), Key.of(LAST_MICRO)));
        assertThat(lastFile().statsOf("x")).isEqualTo(ColumnStats.ofNulls(10));
    }

    @ParameterizedTest
    @ValueSource(strings = {"int64", "timestamp_ns"})
    void longsBeyondADoublesDigitsStayExact(String type) {
        table(ColumnType.parse(type));
        for (long value : new long[] {(1L << 53) + 1, 1_741_996_799_999_999_999L, Long.MIN_VALUE, Long.MAX_VALUE}) {
            ColumnStats stats = between(Key.of(value), Key.of(value));
            assertThat(write(stats).at("/minValues/x").toString()).isEqualTo(Long.toString(value));
            assertThat(lastFile().statsOf("x")).isEqualTo(stats);
        }
    }

    @Test
    void shortDecimalsArePlainNumbers() {
        table(ColumnType.decimal(15, 8));
        write(between(Key.of(-1), Key.of(999_999_999_999_999L)));
        assertThat(text(commitKey(1))).contains(":-0.00000001}", ":9999999.99999999}");
    }

    @Test
    void longDecimalsAreHiddenFromOthersAndExactForUs() {
        table(ColumnType.decimal(18, 8));
        ColumnStats stats = between(Key.of((1L << 53) + 1), Key.of(999_999_999_999_999_999L));
        assertThat(write(stats).findValues("x")).isEmpty();
        assertThat(lastFile().statsOf("x")).isEqualTo(stats);
    }

    @Test
    void nanInfinitiesAndZerosKeepTheLogStrictJson() {
        table(ColumnType.DOUBLE);
        for (ColumnStats stats : List.of(
                between(Key.ofDouble(Double.NEGATIVE_INFINITY), Key.ofDouble(Double.POSITIVE_INFINITY)),
                between(Key.ofDouble(-0.0), Key.ofDouble(Double.NaN)),
                new ColumnStats(null, null, 3, false),
                ColumnStats.ofNulls(10),
                ColumnStats.UNKNOWN)) {
            assertThat(write(stats).get("maxValues").fieldNames()).toIterable().containsExactly("ts", "symbol");
            assertThat(lastFile().statsOf("x")).isEqualTo(stats);
        }
    }

    @Test
    void aFileHasBoundsForAllIndexedColumnsOrForNone() {
        table(ColumnType.DATE);
        ColumnStats farFuture = between(Key.of(0), Key.of(Integer.MAX_VALUE));
        assertThat(write(farFuture)).isEqualTo(json("{\"numRecords\":10}"));
        assertThat(lastFile().statsOf("x")).isEqualTo(farFuture);
        assertThat(lastFile().statsOf("symbol").max()).isEqualTo(utf8("Z"));
    }

    @Test
    void cutStringBoundsStillEncloseTheValue() {
        table(ColumnType.STRING);
        int[] alphabet = {'a', 0x7F, 0xD7FF, 0xFFFD, 0x1F600, 0x10FFFF, 0x10FFFF, 0x10FFFF};
        Random random = new Random(5);
        for (int i = 0; i < 60; i++) {
            int[] points = random.ints(random.nextInt(28, 70), i % 10 == 0 ? 5 : 0, alphabet.length)
                    .map(at -> alphabet[at])
                    .toArray();
            Key value = utf8(new String(points, 0, points.length));
            JsonNode delta = write(between(value, value));
            if (delta.has("maxValues")) {
                assertThat(value)
                        .isBetween(
                                utf8(delta.at("/minValues/x").asText()),
                                utf8(delta.at("/maxValues/x").asText()));
            }
            ColumnStats ours = lastFile().statsOf("x");
            assertThat(value)
                    .isBetween(
                            Objects.requireNonNullElse(ours.min(), value),
                            Objects.requireNonNullElse(ours.max(), value));
        }
    }

    @Test
    void othersTimeMaximumMayHaveBeenRoundedDown() {
        table(ColumnType.TIMESTAMP_US);
        assertThat(readForeign("null", "\"2025-03-14T16:59:59.999-07:00\"").max())
                .isBetween(Key.of(LAST_MICRO), Key.of(LAST_MICRO + 1));
    }

    @Test
    void othersFiniteMaximumDoesNotRuleOutNan() {
        table(ColumnType.FLOAT);
        assertThat(readForeign("0.1", "2.5")).isEqualTo(new ColumnStats(Key.ofDouble(0.1f), null, -1, false));
        assertThat(readForeign("\"NaN\"", "\"NaN\"")).isEqualTo(ColumnStats.UNKNOWN);
        assertThat(readForeign("NaN", "NaN")).isEqualTo(ColumnStats.UNKNOWN);
    }

    @Test
    void othersLongDecimalsMayHavePassedThroughADouble() {
        table(ColumnType.decimal(18, 0));
        assertThat(readForeign("9.007199254740996E15", "9.007199254740996E15")).isEqualTo(ColumnStats.UNKNOWN);
    }

    @Test
    void othersLongStringMaximumMayBeAPrefix() {
        table(ColumnType.STRING);
        assertThat(readForeign("\"a\"", "\"" + "z".repeat(32) + "\"").max()).isGreaterThan(utf8("z".repeat(32) + "😀"));
        assertThat(readForeign("\"a\"", "\"b\"").max()).isEqualTo(utf8("b"));
    }
}

package io.ticklake.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.internal.format.Formats;
import io.ticklake.importer.internal.setting.Preset;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.unpack.FileBlob;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.importer.internal.unpack.Members;
import io.ticklake.importer.internal.unpack.Unpacker;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Parquet, Arrow and HDF5 files hand to the conversion. PyArrow and pandas wrote the samples. */
class TypedSourcesTest extends ImportTestBase {
    private static final ZoneId SYDNEY = ZoneId.of("Australia/Sydney");

    /** A file's fields and their values, by name. */
    private record Read(Map<String, Field> fields, Map<String, List<Object>> values, Map<String, String> properties) {}

    @ParameterizedTest
    @ValueSource(strings = {"rare.feather", "rare.parquet"})
    void rareTypesComeThroughUnchanged(String name) throws IOException {
        Read file = read(name, null);
        assertThat(file.fields.get("ts"))
                .isEqualTo(new Field("ts", ColumnType.TIMESTAMP_US, false, SYDNEY, false, false));
        assertThat(file.fields.get("utc")).isEqualTo(new Field("utc", ColumnType.TIMESTAMP_US, false));
        assertThat(file.fields.get("naive").wallClock()).isTrue();
        assertThat(file.fields.get("none").untyped()).isTrue();
        assertThat(file.values.get("none")).containsExactly(null, null);
        assertThat(file.values.get("millis")).containsExactly("09:30:00.001", null);
        assertThat(file.values.get("micros")).containsExactly("09:30:00.000001", "00:00:00.000000");
        assertThat(file.values.get("nanos")).containsExactly("09:30:00.000000001", "23:59:59.999999999");
        assertThat(file.values.get("unsigned")).containsExactly(new BigDecimal("18446744073709551615"), BigDecimal.ONE);
        assertThat(file.values.get("fixed")).containsExactly(new byte[] {-1, 0}, new byte[] {-128, -127});
        assertThat(file.values.get("narrow")).containsExactly(new BigDecimal("-1.25"), null);
        assertThat(file.values.get("wider"))
                .containsExactly(new BigDecimal("123456789012.345"), new BigDecimal("0.001"));
        assertThat(file.values.get("day")).containsExactly(LocalDate.of(2025, 3, 14), null);
        assertThat(file.properties).containsEntry("desk", "rates");
    }

    @Test
    void anInt96IsAWallClockUnlessTheFileShowsAZone() throws IOException {
        assertThat(read("wall-clock-int96.parquet", null).fields.get("time").wallClock())
                .isTrue();
        assertThat(read("zoned-int96.parquet", null).fields.get("naive").wallClock())
                .isTrue();
        for (String name : List.of("zoned-int96.parquet", "pandas-only.parquet")) {
            assertThat(read(name, null).fields.get("ts"))
                    .isEqualTo(new Field("ts", ColumnType.TIMESTAMP_NS, false, SYDNEY, false, false));
        }
        assertThat(read("zoned-index.parquet", null).fields.get("time").zone()).isEqualTo(SYDNEY);
        assertThat(replay(load(
                                sample("wall-clock-int96.parquet"),
                                Mapping.automatic().zone(ZoneId.of("America/New_York"))))
                        .get(0))
                .contains("T14:30:01");
    }

    @Test
    void sparksInt96IsAnInstant() throws IOException {
        // The key takes the place of another of its length.
        String bytes = Files.readString(sample("wall-clock-int96.parquet"), ISO_8859_1);
        String spark = bytes.replace("\fARROW:schema", "\fARROW:schemb");
        int key = spark.lastIndexOf("\6pandas");
        spark = spark.substring(0, key) + "\30org.apache.spark.version" + spark.substring(key + 7);
        ByteBuffer file = ByteBuffer.wrap(spark.getBytes(ISO_8859_1)).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(file.limit() - 8, file.getInt(file.limit() - 8) + spark.length() - bytes.length());
        assertThat(read(write("spark.parquet", file.array()), null)
                        .fields
                        .get("time")
                        .wallClock())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"zoneinfo,Asia/Tokyo", "pytz,Asia/Tokyo", "offset,-05:00", "utc,"})
    void aFrameTellsItsZone(String key, ZoneId zone) throws IOException {
        for (String format : List.of("fixed/", "table/")) {
            Field time = read("zones.h5.gz", format + key).fields.get("ts");
            assertThat(time.wallClock()).isFalse();
            assertThat(time.zone()).as(format).isEqualTo(zone);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"deltas.arrow", "deltas.arrows"})
    void aDictionaryMayGrow(String name) throws IOException {
        assertThat(read(name, null).values.get("symbol")).containsExactly("A", "A", "B", "A", "C", "A");
    }

    @Test
    void decimalsThatArrowsLibraryLacksAreRefusedForThatCause() {
        assertThatThrownBy(() -> importer().load(sample("narrow-decimals.feather")))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContainingAll("decimal32", "decimal128", "Parquet");
    }

    @Test
    void twoArrowStreamsInOneFileAreRefused() throws IOException {
        byte[] stream = Files.readAllBytes(sample("deltas.arrows"));
        assertThatThrownBy(() -> read(write("two.arrows", Packs.join(stream, stream)), null))
                .hasMessageContaining("after the end");
    }

    @Test
    void aTimeOfDayJoinsItsDateAndFixedBytesStayBytes() throws IOException {
        assertThat(replay(load(sample("time-of-day.arrow"), Mapping.automatic())))
                .map(row -> Instant.parse(row.substring(0, row.indexOf(','))))
                .containsExactly(Instant.parse("2024-01-02T09:30:00Z"), Instant.parse("2024-01-02T09:30:01Z"));
        byte[] price =
                (byte[]) read("binary-price.parquet", null).values.get("price").get(0);
        assertThat(ByteBuffer.wrap(price).order(ByteOrder.LITTLE_ENDIAN).getLong())
                .isEqualTo(10_500_000_000L);
        assertThat(read("null-first.parquet", null).fields.get("cond").untyped())
                .isTrue();
    }

    @Test
    void aValueOverTheLimitIsABadRowWithItsNumber() throws SQLException {
        Path file = folder.resolve("long.parquet");
        try (Connection duckDb = FormatsTest.duckDb();
                Statement statement = duckDb.createStatement()) {
            statement.execute(
                    "COPY (SELECT 1741959000 AS time, 'A' AS symbol, i AS id, repeat('x', 1048575 + i) AS note "
                            + "FROM range(3) AS numbers(i)) TO '" + file + "'");
        }
        assertThatThrownBy(() -> importer().load(file)).hasMessageContainingAll("long.parquet: row 3", "1 MiB");
        assertThat(importer()
                        .rejectsTo(folder.resolve("rejects.csv"))
                        .load(file)
                        .rejectedRows())
                .isEqualTo(1);
        assertThat(replayed(lake.table("ticks"), "id")).containsExactly(0, 1);
        assertThat(replayed(load(file, Mapping.automatic().columns("id")), "id"))
                .containsExactly(0, 1, 2);
    }

    private Path sample(String name) throws IOException {
        try (InputStream bytes = getClass().getResourceAsStream("typed/" + name)) {
            return write(name, bytes.readAllBytes());
        }
    }

    private Read read(String name, String key) throws IOException {
        return read(sample(name), key);
    }

    private Read read(Path file, String key) throws IOException {
        try (Members members = new Unpacker(FileBlob.open(file, Files.size(file)), Members.Order.AS_STORED, folder);
                Source source = open(members.next(), key)) {
            Read read = new Read(new HashMap<>(), new HashMap<>(), source.properties());
            for (Supplier<RawRows> piece; (piece = source.next()) != null; ) {
                for (int i = 0; i < source.fields().size(); i++) {
                    Field field = source.fields().get(i);
                    Vector vector = piece.get().vector(i);
                    assertThat(vector.type()).isEqualTo(field.type());
                    read.fields.put(field.name(), field);
                    for (int row = 0; row < vector.size(); row++) {
                        read.values
                                .computeIfAbsent(field.name(), any -> new ArrayList<>())
                                .add(Values.get(vector, row));
                    }
                }
            }
            return read;
        }
    }

    private static Source open(Member file, String key) throws IOException {
        Map<String, String> given = key == null ? Map.of() : Map.of("key", key);
        return Formats.open(file, "sample", new Settings(Preset.NONE, given, "sample"), () -> 0);
    }
}

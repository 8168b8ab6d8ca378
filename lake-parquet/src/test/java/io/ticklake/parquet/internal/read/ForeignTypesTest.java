package io.ticklake.parquet.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.error.UnsupportedFeatureException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.KeyValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types that other writers use and we do not. */
class ForeignTypesTest {
    @TempDir
    Path folder;

    @Test
    void unsignedNumbersKeepTheirValueAndTheirOrder() throws IOException {
        TestFile file = write(
                "required int32 a (INTEGER(8,false)); required int32 b (INTEGER(32,false)); required int64 c (INTEGER(64,false));",
                List.of(255, -1, -1L),
                List.of(1, 1, 1L));
        List<Object> most = List.of(255L, 4_294_967_295L, new BigDecimal("18446744073709551615"));
        assertThat(file.rows()).containsExactly(most, List.of(1L, 1L, BigDecimal.ONE));
        for (String column : List.of("a", "b", "c")) {
            assertThat(file.rows(file.open().schema(), Filter.greater(column, 200), Long.MAX_VALUE))
                    .containsExactly(most);
        }
    }

    @Test
    void decimalsReadFromEveryPhysicalType() throws IOException {
        byte[] padded = new byte[20];
        Arrays.fill(padded, (byte) -1);
        padded[19] = -125;
        TestFile file = write("""
                required int32 a (DECIMAL(5,2)); required int64 b (DECIMAL(5,2)); required binary c (DECIMAL(5,2));
                required binary d (DECIMAL(30,2)); required fixed_len_byte_array(20) e (DECIMAL(5,2));
                required fixed_len_byte_array(20) f (DECIMAL(38,2));""", List.of(-125, -125L, new byte[] {-125}, new byte[] {-1, -125}, padded, padded));
        for (String column : file.open().schema().names()) {
            assertThat(file.rows(file.open().schema(), Filter.equal(column, -1.25), Long.MAX_VALUE))
                    .containsExactly(Collections.nCopies(6, new BigDecimal("-1.25")));
        }
    }

    @Test
    void halfPrecisionBecomesFloats() throws IOException {
        TestFile file = TestFile.theirs(
                folder,
                "required fixed_len_byte_array(2) x (FLOAT16);",
                IntStream.of(0x0001, 0x03ff, 0x3555, 0x7bff, 0x8000, 0xc000, 0xfc00, 0x7e00)
                        .mapToObj(bits -> List.<Object>of(new byte[] {(byte) bits, (byte) (bits >> 8)}))
                        .toList(),
                writer -> writer);
        assertThat(file.rows())
                .extracting(row -> row.get(0))
                .containsExactly(
                        0x1p-24f, 0x3ffp-24f, 0.33325195f, 65504f, -0f, -2f, Float.NEGATIVE_INFINITY, Float.NaN);
    }

    @Test
    void int96KeepsItsNanosecondsUnlessSparkWroteIt() throws IOException {
        TestFile pandas = write("required int96 t;", List.of(int96(LocalDate.of(1969, 12, 31), 123_456_789)));
        assertThat(pandas.rows()).containsExactly(List.of(Instant.parse("1969-12-31T00:00:00.123456789Z")));

        TestFile distant = write("required int96 t;", List.of(int96(LocalDate.of(9999, 12, 31), 1000)));
        assertThatThrownBy(distant::rows)
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContainingAll("'t'", "9999-12-31");
        TestFile spark = distant.withFooter(
                footer -> footer.addToKey_value_metadata(new KeyValue("org.apache.spark.sql.parquet.row.metadata")));
        assertThat(spark.rows()).containsExactly(List.of(Instant.parse("9999-12-31T00:00:00.000001Z")));
    }

    @Test
    void millisecondsAreScaledInValuesAndBounds() throws IOException {
        TestFile file = write("required int64 t (TIMESTAMP(MILLIS,false));", List.of(1500L));
        assertThat(file.rows(file.open().schema(), Filter.parse("t > '1970-01-01T00:00:01'"), Long.MAX_VALUE))
                .containsExactly(List.of(Instant.ofEpochMilli(1500)));
    }

    @Test
    void nestedColumnsAreSteppedOverAndRefusedByName() throws IOException {
        TestFile file = write(
                "optional group book { optional double bid; optional double ask; } repeated int32 sizes; required int64 id;",
                Arrays.asList(null, 5, 7L));
        assertThat(file.rows()).containsExactly(List.of(7L));
        assertThat(file.open().unreadableColumns()).containsOnlyKeys("book", "sizes");
        assertThatThrownBy(() ->
                        file.rows(Schema.of(Column.optional("book", ColumnType.DOUBLE)), Filter.all(), Long.MAX_VALUE))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContainingAll("'book'", "nested");
    }

    private static byte[] int96(LocalDate date, long nanosOfDay) {
        return ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(nanosOfDay)
                .putInt((int) date.getLong(java.time.temporal.JulianFields.JULIAN_DAY))
                .array();
    }

    @SafeVarargs
    private TestFile write(String fields, List<Object>... rows) throws IOException {
        return TestFile.theirs(folder, fields, List.of(rows), writer -> writer);
    }
}

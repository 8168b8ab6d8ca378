package io.ticklake.parquet.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.Binder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file's column read as the other type that its table declares, with values, nulls, filters and pruning. */
class TypeCastTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int32 x (INTEGER(8,true))    | -128 | 127 | double | -128.0 | 127.0
            int32 x                      | -2147483648 | 2147483647 | decimal(12,2) | -2147483648.00 | 2147483647.00
            int64 x                      | -9223372036854775808 | 9223372036854775807 | decimal(22,2) | -9223372036854775808.00 | 9223372036854775807.00
            float x                      | 0.7 | 1.1 | double | 0.699999988079071 | 1.100000023841858
            int32 x (DECIMAL(5,2))       | -125 | 99999 | decimal(9,2) | -1.25 | 999.99
            int32 x (DECIMAL(5,2))       | -125 | 99999 | decimal(18,6) | -1.250000 | 999.990000
            int64 x (DECIMAL(18,2))      | -125 | 999999999999999999 | decimal(38,4) | -1.2500 | 9999999999999999.9900
            int32 x (DATE)               | -1 | 20161 | timestamp_us | 1969-12-31T00:00:00Z | 2025-03-14T00:00:00Z
            int64 x (TIMESTAMP(NANOS,true)) | -1500 | 1741959000123456789 | timestamp_us | 1969-12-31T23:59:59.999999Z | 2025-03-14T13:30:00.123456Z
            int32 x (INTEGER(8,false))   | 0 | 127 | int8 | 0 | 127
            int32 x (INTEGER(16,false))  | 0 | 32767 | int16 | 0 | 32767
            int32 x (INTEGER(32,false))  | 0 | 2147483647 | int32 | 0 | 2147483647
            int64 x (INTEGER(64,false))  | 0 | 9223372036854775807 | int64 | 0 | 9223372036854775807
            """)
    void valuesAndBoundsAreCast(String field, String low, String high, String type, String castLow, String castHigh)
            throws IOException {
        Schema schema = Schema.of(Column.optional("x", ColumnType.parse(type)));
        for (boolean dictionary : List.of(true, false)) {
            TestFile file = write(field, dictionary, low, low, low, null, high, high, high, null);
            List<Object> values = file.rows(schema, Filter.all(), Long.MAX_VALUE).stream()
                    .map(row -> row.get(0))
                    .toList();
            assertThat(values)
                    .map(String::valueOf)
                    .containsExactly(castLow, castLow, castLow, "null", castHigh, castHigh, castHigh, "null");
            for (Object value : List.of(values.get(0), values.get(4))) {
                assertThat(file.rows(schema, Filter.equal("x", value), Long.MAX_VALUE))
                        .hasSize(3)
                        .containsOnly(List.of(value));
                assertThat(file.plans(schema, Filter.equal("x", value), Long.MAX_VALUE)
                                .get(0)
                                .candidateRows())
                        .isEqualTo(4);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int32 x (INTEGER(16,false)) | 65535 | int16 | 65535
            int32 x (INTEGER(32,false)) | -1 | int32 | 4294967295
            int64 x (INTEGER(64,false)) | -1 | int64 | 18446744073709551615
            """)
    void anUnsignedNumberBeyondItsDeclaredTypeIsRefused(String field, String stored, String type, String value)
            throws IOException {
        TestFile file = write(field, false, stored);
        assertThatThrownBy(() -> file.rows(
                        Schema.of(Column.optional("x", ColumnType.parse(type))), Filter.all(), Long.MAX_VALUE))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContainingAll("'x'", value, type);
    }

    @Test
    void aKeptDictionaryOfAnotherTypeIsNotUsed() throws IOException {
        List<List<Object>> rows = IntStream.range(0, 40_000)
                .mapToObj(row -> List.<Object>of(row / 4))
                .toList();
        TestFile bytes =
                TestFile.theirs(folder, "required int32 x;", rows, writer -> writer.withPageRowCountLimit(1000));
        ParquetFile file = bytes.open();
        Map<Chunk, Vector> kept = new HashMap<>();
        KeptDictionaries cache = new KeptDictionaries() {
            @Override
            public Vector dictionaryOf(Chunk chunk) {
                return kept.get(chunk);
            }

            @Override
            public void keep(Chunk chunk, Vector dictionary) {
                kept.putIfAbsent(chunk, dictionary);
            }
        };
        for (ColumnType type : List.of(ColumnType.INT32, ColumnType.INT64, ColumnType.DOUBLE)) {
            Schema schema = Schema.of(Column.required("x", type));
            RowGroupPlan plan = new RowGroupPlan(
                    new RowGroup(file, 0),
                    schema.columns(),
                    Binder.bind(Filter.parse("x = 77"), schema),
                    0,
                    Long.MAX_VALUE,
                    cache);
            byte[] buffer = new byte[plan.bytes().bufferBytes()];
            plan.bytes().fetchAll(buffer, bytes.meter);
            try (RowGroupReader reader = new RowGroupReader()) {
                reader.start(plan, buffer);
                assertThat(reader.read(new Batch(schema), 100)).isEqualTo(4);
            }
            assertThat(kept).hasSize(1);
        }
    }

    private TestFile write(String field, boolean dictionary, String... values) throws IOException {
        Function<String, Object> parse = field.startsWith("int32")
                ? Integer::valueOf
                : field.startsWith("int64") ? Long::valueOf : Float::valueOf;
        List<List<Object>> rows = Stream.of(values)
                .map(value -> Collections.singletonList(value == null ? null : parse.apply(value)))
                .toList();
        return TestFile.theirs(
                folder,
                "optional " + field + ";",
                rows,
                writer -> writer.withPageRowCountLimit(4).withDictionaryEncoding(dictionary));
    }
}

package io.ticklake.parquet.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** NaN, infinities, both zeros and nulls never make pruning lose a row, by footer or by page, whoever wrote the file. */
class FloatingPruningTest {
    private static final List<Double> SPECIAL =
            Arrays.asList(null, Double.NaN, Double.NEGATIVE_INFINITY, -1.5, -0.0, 0.0, 1.5, Double.POSITIVE_INFINITY);
    private static final Map<String, IntPredicate> OPERATORS = Map.of(
            "=",
            order -> order == 0,
            "<>",
            order -> order != 0,
            "<",
            order -> order < 0,
            "<=",
            order -> order <= 0,
            ">",
            order -> order > 0,
            ">=",
            order -> order >= 0);
    private static final Schema VALUES = Schema.of(
            Column.required("id", ColumnType.INT64),
            Column.optional("d", ColumnType.DOUBLE),
            Column.optional("f", ColumnType.FLOAT));
    private static final String FIELDS = "required int64 id; optional double d; optional float f;";

    /** Every ordered pair of the special values, so that each two rows from the start make every kind of page. */
    private final List<List<Object>> rows = new ArrayList<>();

    @TempDir
    Path folder;

    FloatingPruningTest() {
        for (Double first : SPECIAL) {
            for (Double second : SPECIAL) {
                Stream.of(first, second)
                        .forEach(value -> rows.add(Arrays.asList(
                                (long) rows.size(), value, value == null ? null : (Object) value.floatValue())));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 128})
    void inOurFiles(int groupRows) {
        assertNothingIsLost(ours(groupRows));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 128})
    void inParquetJavasFiles(int groupRows) throws IOException {
        TestFile file = TestFile.theirs(
                folder,
                FIELDS,
                rows,
                writer -> writer.withRowGroupRowCountLimit(groupRows).withPageRowCountLimit(2));
        assertNothingIsLost(file);
        assertNothingIsLost(file.withoutPageIndex()
                .withFooter(footer -> footer.row_groups.forEach(
                        group -> group.columns.forEach(chunk -> chunk.meta_data.unsetStatistics()))));
    }

    /** As pyarrow does when it rewrites one of our files: it keeps our footer entries, and its bounds leave NaN out. */
    @Test
    void inAFileWhoseBoundsIgnoreNaN() throws IOException {
        byte[] bound = ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putDouble(1.5)
                .array();
        List<List<Object>> two =
                List.of(List.of(0L, 1.5, 1.5f, Instant.EPOCH, "S"), List.of(1L, Double.NaN, 1.5f, Instant.EPOCH, "S"));
        TestFile file = TestFile.ours(spec(2), two).withFooter(footer -> {
            footer.setCreated_by("parquet-cpp-arrow version 25.0.0");
            footer.row_groups
                    .get(0)
                    .columns
                    .get(1)
                    .meta_data
                    .statistics
                    .setMin_value(bound)
                    .setMax_value(bound);
        });
        assertThat(file.rows(VALUES, Filter.parse("d > 2"), Long.MAX_VALUE))
                .containsExactly(two.get(1).subList(0, 3));
        assertThat(file.rows(VALUES, Filter.parse("d = 1.5"), Long.MAX_VALUE))
                .containsExactly(two.get(0).subList(0, 3));
    }

    @Test
    void boundsStillPrune() {
        // Of the 64 pairs, 15 hold a NaN and have no bounds, and 13 others hold minus infinity.
        assertThat(ours(2).plans(VALUES, Filter.parse("d < -2"), Long.MAX_VALUE).stream()
                        .filter(plan -> plan.candidateRows() > 0))
                .hasSize(28);
    }

    @Test
    void ourFootersCountNaNsAndPages() throws IOException {
        ours(128).withFooter(footer -> {
            List<ColumnChunk> chunks = footer.row_groups.get(0).columns;
            assertThat(chunks.get(0).meta_data.statistics.isSetNan_count()).isFalse();
            assertThat(chunks.subList(1, 3))
                    .extracting(chunk -> chunk.meta_data.statistics.nan_count)
                    .containsExactly(16L, 16L);
            assertThat(chunks.get(4).meta_data.encoding_stats)
                    .containsExactly(
                            new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1),
                            new PageEncodingStats(PageType.DATA_PAGE, Encoding.RLE_DICTIONARY, 64));
        });
    }

    @Test
    void anotherWritersMaximumCountsWhereItSaysThatThereIsNoNaN() throws IOException {
        List<List<Object>> rising = LongStream.range(0, 8)
                .mapToObj(id -> List.<Object>of(id, (double) id, 0f))
                .toList();
        TestFile counted = TestFile.theirs(folder, FIELDS, rising, writer -> writer.withPageRowCountLimit(2));
        TestFile silent = counted.withoutPageIndex()
                .withFooter(footer -> footer.row_groups
                        .get(0)
                        .columns
                        .get(1)
                        .meta_data
                        .statistics
                        .unsetNan_count());
        assertThat(counted.plans(VALUES, Filter.parse("d > 5"), Long.MAX_VALUE)
                        .get(0)
                        .candidateRows())
                .isEqualTo(2);
        assertThat(counted.withoutPageIndex()
                        .plans(VALUES, Filter.parse("d > 7"), Long.MAX_VALUE)
                        .get(0)
                        .candidateRows())
                .isZero();
        assertThat(silent.plans(VALUES, Filter.parse("d > 7"), Long.MAX_VALUE)
                        .get(0)
                        .candidateRows())
                .isEqualTo(8);
    }

    private static TableSpec spec(int groupRows) {
        return TableSpec.of(VALUES.with(Column.required("ts", ColumnType.TIMESTAMP_US))
                        .with(Column.required("symbol", ColumnType.STRING)))
                .fileOptions(FileOptions.DEFAULTS.sliceRows(groupRows).pageRows(2));
    }

    private TestFile ours(int groupRows) {
        return TestFile.ours(
                spec(groupRows),
                rows.stream()
                        .map(row -> Stream.concat(row.stream(), Stream.of(Instant.EPOCH, "S"))
                                .toList())
                        .toList());
    }

    private void assertNothingIsLost(TestFile file) {
        for (String column : List.of("d", "f")) {
            assertKeeps(file, column + " IS NULL", Objects::isNull);
            assertKeeps(file, column + " IS NOT NULL", Objects::nonNull);
            for (double bound : SPECIAL.subList(1, SPECIAL.size())) {
                OPERATORS.forEach((sign, holds) -> {
                    // Adding zero turns -0.0 into 0.0; Double.compare puts NaN last.
                    String condition = column + " " + sign + " " + bound;
                    assertKeeps(
                            file,
                            condition,
                            value -> value != null && holds.test(Double.compare(value + 0.0, bound + 0.0)));
                    assertKeeps(
                            file,
                            "NOT " + condition,
                            value -> value != null && !holds.test(Double.compare(value + 0.0, bound + 0.0)));
                });
            }
        }
    }

    private void assertKeeps(TestFile file, String condition, Function<Double, Boolean> keeps) {
        assertThat(file.rows(VALUES, Filter.parse(condition), Long.MAX_VALUE))
                .as(condition)
                .isEqualTo(rows.stream()
                        .filter(row -> keeps.apply((Double) row.get(1)))
                        .toList());
    }
}

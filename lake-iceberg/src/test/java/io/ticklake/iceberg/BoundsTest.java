package io.ticklake.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Snapshot;
import io.ticklake.engine.TickLake;
import io.ticklake.iceberg.Condition.Kind;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Files of few rows, so that most extremes are some file's bound, and one of several row groups. */
class BoundsTest {
    private static final int FILES = 40;
    private static final int ROWS_PER_FILE = 2;

    private static Lake lake;
    private static Ticks ticks;
    private static Table exported;
    private static List<DataFile> files;

    @BeforeAll
    static void export() {
        ObjectStore store = Stores.memory();
        lake = TickLake.open(store);
        ticks = new Ticks(lake, Ticks.EVERY_TYPE);
        for (int file = 0; file < FILES; file++) {
            ticks.append(ROWS_PER_FILE);
        }
        ticks.append(100);
        exported = new JavaReader(store).open(Iceberg.export(ticks.table));
        files = JavaReader.filesOf(exported.newScan().includeColumnStats());
    }

    @AfterAll
    static void close() {
        lake.close();
    }

    @Test
    void noValueIsRuledOutOfItsOwnFile() {
        assertThat(files).hasSize(FILES + 1);
        for (DataFile file : files) {
            for (NestedField field : exported.schema().columns()) {
                for (Object value : valuesIn(file, field)) {
                    Kind kind = value == null ? Kind.IsNull : isNaN(value) ? Kind.IsNaN : Kind.EqualTo;
                    Condition condition = new Condition(field.name(), kind, value);
                    assertThat(new InclusiveMetricsEvaluator(exported.schema(), condition.toExpression()).eval(file))
                            .as("%s in %s", condition, file)
                            .isTrue();
                }
            }
        }
    }

    @Test
    void countsAreExactAndSoAreBoundsApartFromNaNZeroAndLongValues() {
        for (DataFile file : files) {
            for (NestedField field : exported.schema().columns()) {
                int id = field.fieldId();
                List<Object> values = valuesIn(file, field);
                List<Object> sorted = values.stream()
                        .filter(Objects::nonNull)
                        .sorted(Comparators.forType(field.type().asPrimitiveType()))
                        .toList();
                assertThat(file.valueCounts()).containsEntry(id, (long) values.size());
                assertThat(file.nullValueCounts()).containsEntry(id, (long) values.size() - sorted.size());
                if (sorted.stream().anyMatch(BoundsTest::isNaN)) {
                    assertThat(file.upperBounds()).doesNotContainKey(id);
                } else if (!sorted.isEmpty() && sorted.stream().allMatch(value -> isExactAsBound(field, value))) {
                    assertThat(List.of(
                                    file.lowerBounds().get(id),
                                    file.upperBounds().get(id)))
                            .as("%s of %s", field, file)
                            .containsExactly(
                                    Conversions.toByteBuffer(field.type(), sorted.get(0)),
                                    Conversions.toByteBuffer(field.type(), sorted.get(sorted.size() - 1)));
                }
            }
        }
    }

    @Test
    void aReaderSkipsFiles() {
        assertThat(JavaReader.filesOf(exported.newScan().filter(Expressions.equal("id", 7L))))
                .hasSize(1);
    }

    private static List<Object> valuesIn(DataFile file, NestedField field) {
        List<Snapshot.DataFile> inOrderOfArrival = ticks.table.snapshot().files();
        int first = ROWS_PER_FILE
                * inOrderOfArrival.stream()
                        .map(Snapshot.DataFile::location)
                        .toList()
                        .indexOf(file.location());
        List<Map<String, Object>> rows = ticks.rows.subList(first, first + (int) file.recordCount());
        return rows.stream().map(row -> row.get(field.name())).toList();
    }

    private static boolean isNaN(Object value) {
        return value instanceof Number number && Double.isNaN(number.doubleValue());
    }

    private static boolean isExactAsBound(NestedField field, Object value) {
        boolean zero = (value instanceof Float || value instanceof Double) && ((Number) value).doubleValue() == 0;
        return !zero && Conversions.toByteBuffer(field.type(), value).remaining() <= 64;
    }
}

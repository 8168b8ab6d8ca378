package io.ticklake.iceberg.internal;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * A table's columns as Iceberg declares them.
 *
 * <p>Data files have no field ids. Most readers then go by the table's name mapping, but {@code IcebergGenerics} takes a
 * column's position in the file for its id. So an id is that position, counted from 1. The partition column is left out:
 * no file holds it, and PyIceberg loses rows when it filters on such a column without selecting it.
 */
final class Schemas {
    private static final String NANOSECONDS = "Nanoseconds since 1970-01-01T00:00Z";

    private Schemas() {}

    static Schema of(List<Column> columns) {
        return new Schema(IntStream.range(0, columns.size())
                .mapToObj(index -> field(idOf(index), columns.get(index)))
                .toList());
    }

    static int idOf(int columnIndex) {
        return columnIndex + 1;
    }

    /** Whether each id that a schema shares with the others means the same column, as it must within one Iceberg table. */
    static boolean agree(Schema schema, List<Schema> others) {
        return others.stream().flatMap(other -> other.columns().stream()).allMatch(theirs -> {
            NestedField ours = schema.findField(theirs.fieldId());
            return ours == null
                    || (ours.name().equals(theirs.name()) && ours.type().equals(theirs.type()));
        });
    }

    static Type typeOf(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Types.BooleanType.get();
            case INT8, INT16, INT32 -> Types.IntegerType.get();
            // Files hold nanoseconds as bare integers, which PyIceberg refuses to read as format 3's timestamptz_ns.
            case INT64, TIMESTAMP_NS -> Types.LongType.get();
            case FLOAT -> Types.FloatType.get();
            case DOUBLE -> Types.DoubleType.get();
            case DECIMAL -> Types.DecimalType.of(type.precision(), type.scale());
            case STRING -> Types.StringType.get();
            case BINARY -> Types.BinaryType.get();
            case DATE -> Types.DateType.get();
            case TIMESTAMP_US -> Types.TimestampType.withZone();
        };
    }

    private static NestedField field(int id, Column column) {
        return NestedField.builder()
                .withId(id)
                .withName(column.name())
                .ofType(typeOf(column.type()))
                .isOptional(column.nullable())
                .withDoc(column.type().equals(ColumnType.TIMESTAMP_NS) ? NANOSECONDS : null)
                .build();
    }
}

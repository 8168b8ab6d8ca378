package io.ticklake.parquet.internal.read;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.parquet.internal.format.StoredColumn;
import io.ticklake.parquet.internal.format.StoredColumn.Conversion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The top-level fields of a file: the flat columns that can be read, and why each other one cannot. */
final class FileSchema {
    /** A readable column, and its place among each row group's chunks. */
    record Field(StoredColumn stored, int chunk) {}

    private final Map<String, Field> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> refusals = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<SchemaElement> topLevel = new ArrayList<>();
    private int chunks;

    /** Reads the schema tree, which the footer lists depth first. */
    FileSchema(List<SchemaElement> elements) {
        int next = 1;
        while (next < elements.size()) {
            SchemaElement top = elements.get(next);
            topLevel.add(top);
            if (top.num_children > 0 || top.repetition_type == FieldRepetitionType.REPEATED) {
                refusals.put(top.name, "is nested");
            } else {
                try {
                    if (fields.put(top.name, new Field(interpret(top), chunks)) != null) {
                        refusals.put(top.name, "appears twice");
                    }
                } catch (UnsupportedFeatureException | InvalidInputException e) {
                    refusals.put(top.name, "has an unsupported type (" + e.getMessage() + ")");
                }
            }
            for (long open = 1; open > 0; open--) {
                int children = elements.get(next++).num_children;
                open += children;
                chunks += children == 0 ? 1 : 0;
            }
        }
    }

    List<SchemaElement> topLevel() {
        return topLevel;
    }

    int chunksPerRowGroup() {
        return chunks;
    }

    /** The readable columns, in the file's order. */
    Schema readable() {
        return new Schema(fields.values().stream()
                .sorted(Comparator.comparingInt(Field::chunk))
                .map(field -> field.stored.column())
                .filter(column -> !refusals.containsKey(column.name()))
                .toList());
    }

    /** The field that holds a column, or null if the file has none of that name. */
    @Nullable
    Field find(Column wanted, String location) {
        String refusal = refusals.get(wanted.name());
        if (refusal != null) {
            throw new UnsupportedFeatureException(
                    "Column '" + wanted.name() + "' of " + location + " " + refusal + "; leave it unselected");
        }
        Field field = fields.get(wanted.name());
        if (field != null
                && field.stored.physical() == Type.INT96
                && wanted.type().equals(ColumnType.TIMESTAMP_NS)) {
            Column nanos = new Column(
                    wanted.name(), wanted.type(), field.stored.column().nullable());
            return new Field(new StoredColumn(nanos, Type.INT96, 0, Conversion.INT96_TO_NANOS), field.chunk);
        } else if (field != null && !readsAs(field.stored.column().type(), wanted.type())) {
            throw new CorruptDataException("Column '" + wanted.name() + "' of " + location + " is "
                    + field.stored.column().type() + ", where " + wanted.type() + " is expected");
        }
        return field;
    }

    /** Equal types, and the unannotated types that stand in for others. */
    private static boolean readsAs(ColumnType stored, ColumnType wanted) {
        return stored.equals(wanted)
                || switch (wanted.kind()) {
                    case TIMESTAMP_NS -> stored.equals(ColumnType.INT64);
                    case INT8, INT16 -> stored.equals(ColumnType.INT32);
                    case STRING -> stored.equals(ColumnType.BINARY);
                    default -> false;
                };
    }

    private static StoredColumn interpret(SchemaElement element) {
        LogicalType logical = element.isSetLogicalType() ? element.logicalType : new LogicalType();
        ConvertedType converted = element.converted_type;
        boolean bytes = element.type == Type.BYTE_ARRAY || element.type == Type.FIXED_LEN_BYTE_ARRAY;
        if (logical.isSetDECIMAL() || converted == ConvertedType.DECIMAL) {
            ColumnType type = logical.isSetDECIMAL()
                    ? ColumnType.decimal(logical.getDECIMAL().precision, logical.getDECIMAL().scale)
                    : ColumnType.decimal(element.precision, element.scale);
            return stored(element, type, bytes ? Conversion.BIG_ENDIAN_DECIMAL : Conversion.NONE);
        } else if (logical.isSetFLOAT16() || converted == ConvertedType.UINT_64) {
            throw new UnsupportedFeatureException(logical.isSetFLOAT16() ? "float16" : "unsigned int64");
        } else if (element.type == Type.INT64 && logical.isSetTIMESTAMP()) {
            var unit = logical.getTIMESTAMP().unit;
            return stored(
                    element,
                    unit.isSetNANOS() ? ColumnType.TIMESTAMP_NS : ColumnType.TIMESTAMP_US,
                    unit.isSetMILLIS() ? Conversion.MILLIS_TO_MICROS : Conversion.NONE);
        }
        return switch (element.type) {
            case BOOLEAN -> stored(element, ColumnType.BOOLEAN, Conversion.NONE);
            case INT32 ->
                converted == ConvertedType.UINT_32
                        ? stored(element, ColumnType.INT64, Conversion.UNSIGNED_32)
                        : stored(element, int32Type(converted), Conversion.NONE);
            case INT64 ->
                converted == ConvertedType.TIMESTAMP_MILLIS
                        ? stored(element, ColumnType.TIMESTAMP_US, Conversion.MILLIS_TO_MICROS)
                        : stored(
                                element,
                                converted == ConvertedType.TIMESTAMP_MICROS
                                        ? ColumnType.TIMESTAMP_US
                                        : ColumnType.INT64,
                                Conversion.NONE);
            case INT96 -> stored(element, ColumnType.TIMESTAMP_US, Conversion.INT96_TO_MICROS);
            case FLOAT -> stored(element, ColumnType.FLOAT, Conversion.NONE);
            case DOUBLE -> stored(element, ColumnType.DOUBLE, Conversion.NONE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                boolean text = logical.isSetSTRING()
                        || converted == ConvertedType.UTF8
                        || converted == ConvertedType.ENUM
                        || converted == ConvertedType.JSON;
                yield stored(element, text ? ColumnType.STRING : ColumnType.BINARY, Conversion.NONE);
            }
        };
    }

    private static ColumnType int32Type(@Nullable ConvertedType converted) {
        return converted == null
                ? ColumnType.INT32
                : switch (converted) {
                    case INT_8 -> ColumnType.INT8;
                    case INT_16, UINT_8 -> ColumnType.INT16;
                    case DATE -> ColumnType.DATE;
                    default -> ColumnType.INT32;
                };
    }

    private static StoredColumn stored(SchemaElement element, ColumnType type, Conversion conversion) {
        Column column = new Column(element.name, type, element.repetition_type != FieldRepetitionType.REQUIRED);
        return new StoredColumn(
                column, element.type, element.type == Type.FIXED_LEN_BYTE_ARRAY ? element.type_length : 0, conversion);
    }
}

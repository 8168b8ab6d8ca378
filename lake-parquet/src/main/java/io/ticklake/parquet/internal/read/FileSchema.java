package io.ticklake.parquet.internal.read;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.FormatLimits;
import io.ticklake.parquet.internal.format.StoredColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The top-level fields of a file: the flat columns that can be read, and why each other one cannot. */
final class FileSchema {
    /** A readable column, and its place among each row group's chunks. An untyped one holds only nulls. */
    record Field(StoredColumn stored, int chunk, boolean untyped) {}

    private final Map<String, Field> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> refusals = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<SchemaElement> topLevel = new ArrayList<>();
    private final Map<Integer, String> namesById = new HashMap<>();
    private int chunks;

    /** Reads the schema tree, which the footer lists depth first. INT96 columns get the given type. */
    FileSchema(List<SchemaElement> elements, ColumnType int96) {
        int next = 1;
        while (next < elements.size()) {
            SchemaElement top = elements.get(next);
            topLevel.add(top);
            if (top.isSetField_id()) {
                namesById.put(top.field_id, top.name);
            }
            if (topLevel.size() > FormatLimits.MAX_COLUMNS) {
                throw new UnsupportedFeatureException("it has over " + FormatLimits.MAX_COLUMNS + " columns");
            }
            if (top.num_children > 0 || top.repetition_type == FieldRepetitionType.REPEATED) {
                refusals.put(top.name, "is nested");
            } else {
                try {
                    boolean untyped = top.isSetLogicalType() && top.logicalType.isSetUNKNOWN();
                    if (fields.put(top.name, new Field(ParquetTypes.interpret(top, int96), chunks, untyped)) != null) {
                        refusals.put(top.name, "appears twice");
                    }
                } catch (InvalidInputException e) {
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

    /** Why each of the other top-level fields cannot be read, by name, such as "is nested". */
    Map<String, String> refusals() {
        return Collections.unmodifiableMap(refusals);
    }

    /** The columns that hold only nulls and have no type of their own. */
    boolean isUntyped(String name) {
        Field field = fields.get(name);
        return field != null && field.untyped;
    }

    /** The name of the top-level field that has an id, or null if none has it. */
    @Nullable
    String nameOf(int id, String location) {
        if (namesById.isEmpty()) {
            throw new CorruptDataException(location + " has no field ids, and its table finds columns by id");
        }
        return namesById.get(id);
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
        if (field == null || (field.untyped && wanted.nullable())) {
            return null;
        } else if (!readsAs(field.stored, wanted.type())) {
            throw new CorruptDataException("Column '" + wanted.name() + "' of " + location + " is "
                    + field.stored.column().type() + ", where " + wanted.type() + " is expected");
        }
        return field;
    }

    /** Refuses a field whose type does not widen to the column's. For loose files, where no table's schema says what an unannotated type means. */
    void requireType(Column wanted, String location) {
        Field field = fields.get(wanted.name());
        if (field != null && !field.untyped && !holds(wanted.type(), field.stored)) {
            throw new InvalidInputException("Column '" + wanted.name() + "' of " + location + " is "
                    + field.stored.column().type() + ", and " + wanted.type()
                    + " in other files of its folder; leave it unselected, or import the files with one type for it");
        }
    }

    /** Whether a type has every value of a stored column, with the same meaning. */
    private static boolean holds(ColumnType type, StoredColumn column) {
        ColumnType stored = column.column().type();
        return stored.equals(type)
                || (column.physical() == Type.INT96 && type.isTimestamp())
                || (stored.isInteger() && type.isInteger() && stored.kind().compareTo(type.kind()) < 0)
                || (stored.equals(ColumnType.BINARY) && type.equals(ColumnType.STRING));
    }

    /** Whether a field can be read as a table's column: its type widens or is cast to it, or it is the bare number of a nanosecond time. */
    private static boolean readsAs(StoredColumn column, ColumnType wanted) {
        ColumnType stored = column.column().type();
        return holds(wanted, column)
                || (wanted.equals(ColumnType.TIMESTAMP_NS) && stored.equals(ColumnType.INT64))
                || TypeCast.between(column, wanted) != null;
    }
}

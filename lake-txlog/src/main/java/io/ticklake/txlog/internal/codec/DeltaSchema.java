package io.ticklake.txlog.internal.codec;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FormatLimits;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import io.ticklake.txlog.internal.action.Metadata;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns as Delta declares them, partition columns included.
 *
 * <p>Delta's timestamps stop at microseconds, so a nanosecond column is a {@code long} with a mark in its field's
 * metadata. The mark is repeated in a table property, because some engines drop field metadata when they overwrite.
 *
 * @param flat the columns that TickLake can read
 * @param unsupported the names of the others, such as structs, arrays and maps
 * @param zoneless the names of the {@code timestamp_ntz} columns
 * @param writerDuties what columns ask of a writer that TickLake does not do, such as "the invariant on column 'x'"
 */
public record DeltaSchema(Schema flat, List<String> unsupported, Set<String> zoneless, List<String> writerDuties) {
    private static final String TYPE_MARK = "ticklake.type";
    private static final String NANOSECOND_COLUMNS = "ticklake.nanosecondColumns";
    private static final String NO_COLUMNS = "{\"type\":\"struct\",\"fields\":[]}";

    private static final Map<String, String> DUTIES_BY_MARK = new TreeMap<>(Map.of(
            "delta.invariants", "the invariant on",
            "delta.generationExpression", "the generated",
            "delta.identity.start", "the identity",
            "CURRENT_DEFAULT", "the default value of"));

    public static DeltaSchema of(Metadata metadata) {
        Set<String> nanosecondColumns = new HashSet<>(nanosecondColumns(metadata));
        List<Column> flat = new ArrayList<>();
        List<String> unsupported = new ArrayList<>();
        Set<String> zoneless = new HashSet<>();
        List<String> writerDuties = new ArrayList<>();
        for (Object element : requireFew(Json.parse(metadata.schemaString()).list("fields"))) {
            Fields field = Fields.of(element);
            String name = field.string("name");
            Fields marks = field.object("metadata");
            ColumnType type = field.get("type") instanceof String spelled ? parseType(spelled) : null;
            if (ColumnType.INT64.equals(type)
                    && (nanosecondColumns.contains(name)
                            || ColumnType.TIMESTAMP_NS.toString().equals(marks.get(TYPE_MARK)))) {
                type = ColumnType.TIMESTAMP_NS;
            }
            if (type == null) {
                unsupported.add(name);
            } else {
                flat.add(new Column(name, type, field.flag("nullable", true)));
            }
            DUTIES_BY_MARK.forEach((mark, duty) -> {
                if (marks.get(mark) != null) {
                    writerDuties.add(duty + " column '" + name + "'");
                }
            });
            if ("timestamp_ntz".equals(field.get("type"))) {
                zoneless.add(name);
            }
            if (type == null || zoneless.contains(name)) {
                writerDuties.add("the type of column '" + name + "'");
            }
        }
        return new DeltaSchema(
                new Schema(flat), List.copyOf(unsupported), Set.copyOf(zoneless), List.copyOf(writerDuties));
    }

    /** The metadata with more columns at the end. All that it said before is carried over, understood or not. */
    public static Metadata withColumns(Metadata metadata, List<Column> columns) {
        List<Object> fields =
                new ArrayList<>(Json.parse(metadata.schemaString()).list("fields"));
        List<String> nanosecondColumns = new ArrayList<>(nanosecondColumns(metadata));
        for (Column column : columns) {
            boolean nanoseconds = column.type().equals(ColumnType.TIMESTAMP_NS);
            fields.add(Json.object(
                    "name", column.name(),
                    "type", spell(column.type()),
                    "nullable", column.nullable(),
                    "metadata", nanoseconds ? Map.of(TYPE_MARK, column.type().toString()) : Map.of()));
            if (nanoseconds) {
                nanosecondColumns.add(column.name());
            }
        }
        Map<String, String> properties = new HashMap<>(metadata.configuration());
        if (!nanosecondColumns.isEmpty()) {
            properties.put(NANOSECOND_COLUMNS, Json.print(nanosecondColumns));
        }
        return metadata.with(
                Json.print(Json.object("type", "struct", "fields", requireFew(fields))), Map.copyOf(properties));
    }

    /** The metadata of a new table. */
    static Metadata newTable(
            List<Column> columns, List<String> partitionColumns, Map<String, String> properties, long timeMillis) {
        String id = UUID.randomUUID().toString();
        return withColumns(
                new Metadata(id, null, null, Metadata.PARQUET, NO_COLUMNS, partitionColumns, properties, timeMillis),
                columns);
    }

    private static List<?> requireFew(List<?> fields) {
        if (fields.size() > FormatLimits.MAX_COLUMNS) {
            throw new InvalidInputException(
                    "A table has at most " + FormatLimits.MAX_COLUMNS + " columns, not " + fields.size());
        }
        return fields;
    }

    private static List<String> nanosecondColumns(Metadata metadata) {
        return Json.parseStrings(metadata.configuration().getOrDefault(NANOSECOND_COLUMNS, "[]"));
    }

    private static String spell(ColumnType type) {
        return switch (type.kind()) {
            case INT8 -> "byte";
            case INT16 -> "short";
            case INT32 -> "integer";
            case INT64, TIMESTAMP_NS -> "long";
            case TIMESTAMP_US -> "timestamp";
            case BOOLEAN, FLOAT, DOUBLE, DECIMAL, STRING, BINARY, DATE -> type.toString();
        };
    }

    private static @Nullable ColumnType parseType(String name) {
        return switch (name) {
            case "byte" -> ColumnType.INT8;
            case "short" -> ColumnType.INT16;
            case "integer" -> ColumnType.INT32;
            case "long" -> ColumnType.INT64;
            case "timestamp", "timestamp_ntz" -> ColumnType.TIMESTAMP_US;
            case "boolean", "float", "double", "string", "binary", "date" -> ColumnType.parse(name);
            default -> name.startsWith("decimal(") ? ColumnType.parse(name) : null;
        };
    }
}

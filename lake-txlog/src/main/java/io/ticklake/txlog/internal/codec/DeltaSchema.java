package io.ticklake.txlog.internal.codec;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.parquet.internal.read.TypeCast;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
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
 * @param names how files, statistics and partition values name the columns
 * @param typeChanges for each flat column that has been widened, how often
 */
public record DeltaSchema(
        Schema flat,
        List<String> unsupported,
        Set<String> zoneless,
        List<String> writerDuties,
        PhysicalNames names,
        Map<String, Integer> typeChanges) {
    private static final String TYPE_MARK = "ticklake.type";
    private static final String NANOSECOND_COLUMNS = "ticklake.nanosecondColumns";
    private static final String ZONELESS = "timestamp_ntz";

    private static final Map<String, String> DUTIES_BY_MARK = new TreeMap<>(Map.of(
            "delta.invariants", "the invariant on",
            "delta.generationExpression", "the generated",
            "delta.identity.start", "the identity",
            "CURRENT_DEFAULT", "the default value of"));

    public static DeltaSchema of(Protocol protocol, Metadata metadata) {
        List<?> fields = requireFew(Json.parse(metadata.schemaString()).list("fields"));
        PhysicalNames names = ColumnMappings.namesOf(fields, ColumnMappings.modeOf(protocol, metadata));
        Map<String, Integer> typeChanges = new HashMap<>();
        Set<String> nanosecondColumns = new HashSet<>(nanosecondColumns(metadata));
        List<Column> flat = new ArrayList<>();
        List<String> unsupported = new ArrayList<>();
        Set<String> zoneless = new HashSet<>();
        List<String> writerDuties = new ArrayList<>();
        for (Object element : fields) {
            Fields field = Fields.of(element);
            String name = field.string("name");
            Fields marks = field.object("metadata");
            ColumnType type = field.get("type") instanceof String spelled ? parseType(spelled) : null;
            if (ColumnType.INT64.equals(type)
                    && (nanosecondColumns.contains(names.of(name))
                            || ColumnType.TIMESTAMP_NS.toString().equals(marks.get(TYPE_MARK)))) {
                type = ColumnType.TIMESTAMP_NS;
            }
            if (type == null) {
                unsupported.add(name);
            } else {
                flat.add(new Column(name, type, field.flag("nullable", true)));
                for (Object change : marks.list("delta.typeChanges")) {
                    requireWidening(name, Fields.of(change));
                    typeChanges.merge(name, 1, Integer::sum);
                }
            }
            DUTIES_BY_MARK.forEach((mark, duty) -> {
                if (marks.get(mark) != null) {
                    writerDuties.add(duty + " column '" + name + "'");
                }
            });
            if (ZONELESS.equals(field.get("type"))) {
                zoneless.add(name);
            }
            if (type == null || zoneless.contains(name)) {
                writerDuties.add("the type of column '" + name + "'");
            }
        }
        return new DeltaSchema(
                new Schema(flat),
                List.copyOf(unsupported),
                Set.copyOf(zoneless),
                List.copyOf(writerDuties),
                names,
                Map.copyOf(typeChanges));
    }

    /** The metadata with more columns at the end. All that it said before is carried over, understood or not. */
    public static Metadata withColumns(Metadata metadata, List<Column> columns, boolean mapped) {
        List<Object> fields =
                new ArrayList<>(Json.parse(metadata.schemaString()).list("fields"));
        List<String> nanosecondColumns = new ArrayList<>(nanosecondColumns(metadata));
        Map<String, String> properties = new HashMap<>(metadata.configuration());
        for (Column column : columns) {
            Map<String, Object> marks = new TreeMap<>();
            String physicalName = mapped ? ColumnMappings.assign(marks, properties) : column.name();
            if (column.type().equals(ColumnType.TIMESTAMP_NS)) {
                marks.put(TYPE_MARK, column.type().toString());
                nanosecondColumns.add(physicalName);
            }
            fields.add(Json.object(
                    "name", column.name(),
                    "type", spell(column.type()),
                    "nullable", column.nullable(),
                    "metadata", marks));
        }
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
                new Metadata(
                        id,
                        null,
                        null,
                        Metadata.PARQUET,
                        Metadata.NO_COLUMNS,
                        partitionColumns,
                        properties,
                        timeMillis),
                columns,
                /* mapped= */ false);
    }

    /** Whether the log may spell a column's bounds and partition values as those of another kind of type. */
    boolean isRetyped(Column column) {
        return typeChanges.containsKey(column.name()) && !column.type().isInteger();
    }

    private static void requireWidening(String column, Fields change) {
        String fromName = change.string("fromType");
        String toName = change.string("toType");
        ColumnType from = parseType(fromName);
        ColumnType to = parseType(toName);
        if (from == null
                || to == null
                || !TypeCast.widens(from, to)
                || (to.isTimestamp() && !toName.equals(ZONELESS))) {
            throw new UnsupportedFeatureException("column '" + column + "' was changed from " + fromName + " to "
                    + toName + ", which is no typeWidening that TickLake knows");
        }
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
            case "timestamp", ZONELESS -> ColumnType.TIMESTAMP_US;
            case "boolean", "float", "double", "string", "binary", "date" -> ColumnType.parse(name);
            default -> name.startsWith("decimal(") ? ColumnType.parse(name) : null;
        };
    }
}

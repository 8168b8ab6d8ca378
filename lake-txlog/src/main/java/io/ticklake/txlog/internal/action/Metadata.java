package io.ticklake.txlog.internal.action;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The table's schema and properties. A new one replaces the old whole. */
public record Metadata(
        String id,
        @Nullable String name,
        @Nullable String description,
        String provider,
        String schemaString,
        List<String> partitionColumns,
        Map<String, String> configuration,
        @Nullable Long createdTime)
        implements Action {
    public static final String PARQUET = "parquet";
    public static final String NO_COLUMNS = "{\"type\":\"struct\",\"fields\":[]}";

    static Metadata from(Fields fields) {
        return new Metadata(
                fields.string("id"),
                fields.optionalString("name"),
                fields.optionalString("description"),
                fields.object("format").string("provider"),
                // Delta Live Tables creates a table without one, and gives it in a later commit.
                fields.get("schemaString") == null ? NO_COLUMNS : fields.string("schemaString"),
                fields.strings("partitionColumns"),
                fields.stringMap("configuration"),
                fields.optionalNumber("createdTime"));
    }

    /** The same table with another schema and other properties. */
    public Metadata with(String schema, Map<String, String> properties) {
        return new Metadata(id, name, description, provider, schema, partitionColumns, properties, createdTime);
    }

    @Override
    public Map<String, Object> toRow() {
        return Map.of(
                "metaData",
                Json.object(
                        "id", id,
                        "name", name,
                        "description", description,
                        "format", Json.object("provider", provider, "options", Map.of()),
                        "schemaString", schemaString,
                        "partitionColumns", partitionColumns,
                        "configuration", new TreeMap<>(configuration),
                        "createdTime", createdTime));
    }
}

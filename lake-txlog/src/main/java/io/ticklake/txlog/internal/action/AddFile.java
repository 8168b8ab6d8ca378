package io.ticklake.txlog.internal.action;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes a data file part of the table.
 *
 * @param path a URI, relative to the table's folder unless it has a scheme
 * @param partitionValues a value for each partition column; the empty string is null
 * @param dataChange false if the commit only moves rows between files
 * @param stats JSON with the row count and the columns' bounds
 */
public record AddFile(
        String path,
        Map<String, String> partitionValues,
        long size,
        long modificationTime,
        boolean dataChange,
        @Nullable String stats,
        Map<String, String> tags,
        @Nullable VectorDescriptor vector)
        implements Action, FileAction {
    static AddFile from(Fields fields) {
        Map<String, String> partitionValues = new HashMap<>(fields.stringMap("partitionValues"));
        fields.object("partitionValues")
                .values()
                .keySet()
                .forEach(name -> partitionValues.putIfAbsent(name.toString(), ""));
        return new AddFile(
                fields.string("path"),
                Map.copyOf(partitionValues),
                fields.number("size"),
                fields.number("modificationTime"),
                fields.flag("dataChange", true),
                stats(fields),
                fields.stringMap("tags"),
                VectorDescriptor.in(fields));
    }

    /** A checkpoint may hold the statistics as a struct instead of as JSON. */
    private static @Nullable String stats(Fields fields) {
        String json = fields.optionalString("stats");
        Object struct = fields.get("stats_parsed");
        return json != null || struct == null ? json : Json.print(struct);
    }

    public AddFile dataChange(boolean value) {
        return new AddFile(path, partitionValues, size, modificationTime, value, stats, tags, vector);
    }

    /** The action that takes this file out again. */
    public RemoveFile remove(long timeMillis, boolean changesData) {
        return new RemoveFile(path, timeMillis, changesData, partitionValues, size, vector, null);
    }

    @Override
    public Map<String, Object> toRow() {
        return Map.of(
                "add",
                Json.object(
                        "path",
                        path,
                        "partitionValues",
                        new TreeMap<>(partitionValues),
                        "size",
                        size,
                        "modificationTime",
                        modificationTime,
                        "dataChange",
                        dataChange,
                        "stats",
                        stats,
                        "tags",
                        tags.isEmpty() ? null : new TreeMap<>(tags),
                        "deletionVector",
                        vector == null ? null : vector.toFields()));
    }
}

package io.ticklake.txlog.internal.action;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes a data file out of the table. The file stays in the store for older versions, and the action stays in
 * checkpoints, as a tombstone that tells vacuum about it.
 *
 * @param partitionValues as in the {@link AddFile}; meaningful only if there is a {@code size}
 */
public record RemoveFile(
        String path,
        @Nullable Long deletionTimestamp,
        boolean dataChange,
        Map<String, String> partitionValues,
        @Nullable Long size)
        implements Action {
    static RemoveFile from(Fields fields) {
        return new RemoveFile(
                fields.string("path"),
                fields.optionalNumber("deletionTimestamp"),
                fields.flag("dataChange", true),
                Map.of(),
                null);
    }

    /** Only what a checkpoint keeps. */
    public RemoveFile toTombstone() {
        return new RemoveFile(path, deletionTimestamp, false, Map.of(), null);
    }

    @Override
    public Map<String, Object> toRow() {
        Map<String, Object> fields =
                Json.object("path", path, "deletionTimestamp", deletionTimestamp, "dataChange", dataChange);
        if (size != null) {
            fields.putAll(Json.object(
                    "extendedFileMetadata", true, "partitionValues", new TreeMap<>(partitionValues), "size", size));
        }
        return Map.of("remove", fields);
    }
}

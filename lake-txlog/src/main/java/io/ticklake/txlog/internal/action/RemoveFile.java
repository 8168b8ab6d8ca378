package io.ticklake.txlog.internal.action;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes a data file out of the table. The file stays in the store for older versions, and the action stays in
 * checkpoints, as a tombstone that tells vacuum about it.
 *
 * @param partitionValues as in the {@link AddFile}; meaningful only if there is a {@code size}
 * @param lifespan only in a tombstone, and only our own checkpoints store it
 */
public record RemoveFile(
        String path,
        @Nullable Long deletionTimestamp,
        boolean dataChange,
        Map<String, String> partitionValues,
        @Nullable Long size,
        @Nullable VectorDescriptor vector,
        @Nullable Lifespan lifespan)
        implements Action, FileAction {
    /**
     * A range that holds every version of which a file was part. It spares vacuum reading the commits.
     *
     * @param from the first of them; null if it is unknown, in which case {@code until} may be too late as well
     * @param until the version after the last
     */
    public record Lifespan(@Nullable Long from, long until) {}

    static RemoveFile from(Fields fields) {
        Long until = fields.optionalNumber("ticklakeUntil");
        return new RemoveFile(
                fields.string("path"),
                fields.optionalNumber("deletionTimestamp"),
                fields.flag("dataChange", true),
                Map.of(),
                null,
                VectorDescriptor.in(fields),
                until == null ? null : new Lifespan(fields.optionalNumber("ticklakeFrom"), until));
    }

    /** Only what a checkpoint keeps. */
    public RemoveFile toTombstone(Lifespan versions) {
        return new RemoveFile(path, deletionTimestamp, false, Map.of(), null, vector, versions);
    }

    @Override
    public Map<String, Object> toRow() {
        Map<String, Object> fields =
                Json.object("path", path, "deletionTimestamp", deletionTimestamp, "dataChange", dataChange);
        if (size != null) {
            fields.putAll(Json.object(
                    "extendedFileMetadata", true, "partitionValues", new TreeMap<>(partitionValues), "size", size));
        }
        if (vector != null) {
            fields.put("deletionVector", vector.toFields());
        }
        if (lifespan != null) {
            fields.putAll(Json.object("ticklakeFrom", lifespan.from, "ticklakeUntil", lifespan.until));
        }
        return Map.of("remove", fields);
    }
}

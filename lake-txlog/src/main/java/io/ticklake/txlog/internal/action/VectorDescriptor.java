package io.ticklake.txlog.internal.action;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A deletion vector, as a file action names it.
 *
 * @param storageType {@code i} if it is inline, {@code u} if a UUID names its file, and {@code p} if a path does
 * @param cardinality how many rows it deletes
 */
public record VectorDescriptor(
        String storageType, String pathOrInlineDv, @Nullable Integer offset, int sizeInBytes, long cardinality) {

    /** Null if the action has none. */
    static @Nullable VectorDescriptor in(Fields fileAction) {
        Fields vector = fileAction.object("deletionVector");
        return vector.values().isEmpty()
                ? null
                : new VectorDescriptor(
                        vector.string("storageType"),
                        vector.string("pathOrInlineDv"),
                        vector.get("offset") == null ? null : vector.count("offset"),
                        vector.count("sizeInBytes"),
                        vector.number("cardinality"));
    }

    /** The protocol's {@code uniqueId}. */
    String id() {
        return storageType + pathOrInlineDv + (offset == null ? "" : "@" + offset);
    }

    Map<String, Object> toFields() {
        return Json.object(
                "storageType", storageType,
                "pathOrInlineDv", pathOrInlineDv,
                "offset", offset,
                "sizeInBytes", sizeInBytes,
                "cardinality", cardinality);
    }
}

package io.ticklake.txlog.internal.action;

import org.jspecify.annotations.Nullable;

/** A file action names a logical file: a path together with the id of its deletion vector, if it has one. */
final class DeletionVectors {
    private DeletionVectors() {}

    /** The protocol's {@code uniqueId} of an action's vector, or null if it has none. */
    static @Nullable String idIn(Fields fileAction) {
        Fields vector = fileAction.object("deletionVector");
        if (vector.values().isEmpty()) {
            return null;
        }
        Long offset = vector.optionalNumber("offset");
        return vector.string("storageType") + vector.string("pathOrInlineDv") + (offset == null ? "" : "@" + offset);
    }
}

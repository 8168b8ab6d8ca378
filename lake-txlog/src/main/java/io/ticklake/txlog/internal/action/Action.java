package io.ticklake.txlog.internal.action;

import java.util.Map;
import java.util.Optional;

/** One line of a commit, or one row of a checkpoint. */
public sealed interface Action permits AddFile, CommitInfo, Metadata, Protocol, RemoveFile, Txn {
    /** The action as an object with a single field, which is named after its kind. */
    Map<String, Object> toRow();

    /** Reads a line or row. Kinds that we do not know are ignored, as the protocol asks. */
    static Optional<Action> fromRow(Fields row) {
        for (Map.Entry<?, ?> field : row.values().entrySet()) {
            Object value = field.getValue();
            if (value != null) {
                Action action = switch (field.getKey().toString()) {
                    case "add" -> AddFile.from(Fields.of(value));
                    case "remove" -> RemoveFile.from(Fields.of(value));
                    case "txn" -> Txn.from(Fields.of(value));
                    case "metaData" -> Metadata.from(Fields.of(value));
                    case "protocol" -> Protocol.from(Fields.of(value));
                    // The protocol lets this one be any JSON.
                    case "commitInfo" -> value instanceof Map ? CommitInfo.from(Fields.of(value)) : null;
                    default -> null;
                };
                if (action != null) {
                    return Optional.of(action);
                }
            }
        }
        return Optional.empty();
    }
}

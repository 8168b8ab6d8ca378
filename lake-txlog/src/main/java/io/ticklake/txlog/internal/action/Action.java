package io.ticklake.txlog.internal.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One line of a commit, or one row of a checkpoint. */
public sealed interface Action permits AddFile, CommitInfo, Metadata, Protocol, RemoveFile, Txn {
    /** The action as an object with a single field, which is named after its kind. */
    Map<String, Object> toRow();

    /** Reads a line or row. Kinds that we do not know are ignored, as the protocol asks. */
    static Optional<Action> fromRow(Fields row) {
        for (Map.Entry<?, ?> field : row.values().entrySet()) {
            if (field.getValue() instanceof Map<?, ?> values) {
                Fields fields = new Fields(values);
                Action action = switch (field.getKey().toString()) {
                    case "add" -> AddFile.from(fields);
                    case "remove" -> RemoveFile.from(fields);
                    case "txn" -> Txn.from(fields);
                    case "metaData" -> Metadata.from(fields);
                    case "protocol" -> Protocol.from(fields);
                    case "commitInfo" -> CommitInfo.from(fields);
                    default -> null;
                };
                if (action != null) {
                    return Optional.of(action);
                }
            }
        }
        return Optional.empty();
    }

    /** The content of a commit file. */
    static byte[] printLines(List<Action> actions) {
        StringBuilder lines = new StringBuilder();
        actions.forEach(action -> lines.append(Json.print(action.toRow())).append('\n'));
        return lines.toString().getBytes(UTF_8);
    }

    /** Reads a commit file; a malformed one is an IllegalArgumentException. */
    static List<Action> parseLines(byte[] content) {
        List<Fields> lines = Json.parseLines(content);
        if (lines.isEmpty()) {
            throw new IllegalArgumentException("the file is empty");
        }
        return lines.stream().flatMap(line -> fromRow(line).stream()).toList();
    }
}

package io.ticklake.txlog.internal;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.internal.DataFileNames;
import io.ticklake.parquet.internal.records.RecordReader;
import io.ticklake.store.internal.Keys;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.action.Sidecar;
import io.ticklake.txlog.internal.codec.UriPaths;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a checkpoint of any kind: one file, several parts, or a v2 checkpoint with its sidecars. For one use. */
final class CheckpointReader {
    /** Rows of kinds that we ignore take no space, so a damaged row count could otherwise keep a reader busy for ever. */
    private static final int MAX_IGNORED_ROWS = 100_000;

    private static final String SIDECARS = LogFolder.NAME + "_sidecars/";
    private static final Set<String> KINDS =
            Set.of("txn", "add", "remove", "metaData", "protocol", "sidecar", "checkpointMetadata");
    private static final Set<String> SIDECAR_KINDS = Set.of("add", "remove");

    private final LogFolder folder;
    private final Checkpoint checkpoint;
    private final Consumer<Action> sink;
    private final Set<Class<?>> kindsSeen = new HashSet<>();

    /** The size of each, by its path below the table's folder. */
    private final Map<String, Long> sidecars = new LinkedHashMap<>();

    private @Nullable String declaredAdds;
    private long adds;
    private int ignoredRows;

    CheckpointReader(LogFolder folder, Checkpoint checkpoint, Consumer<Action> sink) {
        this.folder = folder;
        this.checkpoint = checkpoint;
        this.sink = sink;
    }

    void read() {
        checkpoint.parts().forEach(part -> parse(part.key(), folder.store().get(part.key(), folder.meter()), KINDS));
        String key = checkpoint.parts().get(0).key();
        if (!kindsSeen.containsAll(List.of(Protocol.class, Metadata.class))) {
            throw damaged(key, "it lacks the protocol or the metaData", null);
        }
        sidecars.forEach((path, bytes) -> {
            byte[] content = folder.find(folder.key(path))
                    .orElseThrow(() -> damaged(key, "its sidecar " + path + " is missing", null));
            if (content.length != bytes) {
                throw damaged(
                        folder.key(path),
                        "it has " + content.length + " bytes where its checkpoint says " + bytes,
                        null);
            }
            parse(folder.key(path), content, SIDECAR_KINDS);
        });
        if (declaredAdds != null && !declaredAdds.equals(Long.toString(adds))) {
            throw damaged(key, "it has " + adds + " of the " + declaredAdds + " files that it declares", null);
        }
    }

    private void parse(String key, byte[] content, Set<String> kinds) {
        try {
            if (key.endsWith(".json")) {
                Json.parseLines(content, this::accept);
            } else {
                RecordReader.read(content, kinds, row -> accept(new Fields(row)));
            }
        } catch (MemoryBudgetException e) {
            throw new MemoryBudgetException(folder.store().locate(key) + " cannot be read: " + e.getMessage(), e);
        } catch (CorruptDataException | IllegalArgumentException e) {
            throw damaged(key, e.getMessage(), e);
        }
    }

    private void accept(Fields row) {
        Action action = Action.fromRow(row).orElse(null);
        if (action != null) {
            kindsSeen.add(action.getClass());
            adds += action instanceof AddFile ? 1 : 0;
            sink.accept(action);
            return;
        } else if (row.get("sidecar") != null) {
            Sidecar sidecar = Sidecar.from(row.object("sidecar"));
            sidecars.put(pathOf(sidecar), sidecar.sizeInBytes());
        } else if (row.get("checkpointMetadata") != null) {
            describe(row.object("checkpointMetadata"));
        }
        if (++ignoredRows > MAX_IGNORED_ROWS) {
            throw new IllegalArgumentException("over " + MAX_IGNORED_ROWS + " of its rows hold no action");
        }
    }

    private void describe(Fields metadata) {
        if (metadata.number("version") != checkpoint.version()) {
            throw new IllegalArgumentException("it is of version " + metadata.number("version"));
        }
        declaredAdds = metadata.object("tags").optionalString("numOfAddFiles");
    }

    /** A sidecar is named by its file's name or by its whole location, and must lie in the table's own folder for them. */
    private String pathOf(Sidecar sidecar) {
        String decoded = new UriPaths(folder.location()).decode(sidecar.path());
        String name = DataFileNames.nameOf(decoded);
        if (!Keys.isValid(name)
                || !name.endsWith(".parquet")
                || !(decoded.equals(name) || decoded.equals(SIDECARS + name))) {
            throw new IllegalArgumentException(
                    "its sidecar '" + sidecar.path() + "' is no Parquet file in " + SIDECARS);
        }
        return SIDECARS + name;
    }

    private CorruptDataException damaged(String key, @Nullable String problem, @Nullable Throwable cause) {
        return new CorruptDataException(folder.store().locate(key) + " is damaged: " + problem, cause);
    }
}

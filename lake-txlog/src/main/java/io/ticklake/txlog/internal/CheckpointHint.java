package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.txlog.internal.action.Json;
import java.util.List;
import java.util.Objects;

/**
 * The file {@code _last_checkpoint}, which says where a listing of the log should start. It may be absent, stale or
 * damaged, and then costs only time.
 *
 * @param actions the rows of the checkpoint
 * @param bytes its size, or 0 if the hint's writer did not say
 */
record CheckpointHint(long version, long actions, long bytes) {
    static final CheckpointHint NONE = new CheckpointHint(0, 0, 0);

    private static final String NAME = "_last_checkpoint";

    static CheckpointHint read(LogFolder folder) {
        try {
            return folder.find(folder.logKey(NAME))
                    .map(content -> Json.parse(new String(content, UTF_8)))
                    .map(hint -> new CheckpointHint(
                            hint.number("version"),
                            Objects.requireNonNullElse(hint.optionalNumber("size"), 0L),
                            Objects.requireNonNullElse(hint.optionalNumber("sizeInBytes"), 0L)))
                    .orElse(NONE);
        } catch (IllegalArgumentException e) {
            return NONE;
        }
    }

    void write(LogFolder folder) {
        // Hadoop keeps a checksum beside the hint, and stalls on one that no longer matches.
        folder.delete(List.of(LogFolder.NAME + "." + NAME + ".crc"));
        String json = Json.print(Json.object("version", version, "size", actions, "sizeInBytes", bytes));
        folder.put(folder.logKey(NAME), json.getBytes(UTF_8));
    }
}

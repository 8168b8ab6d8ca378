package io.ticklake.txlog.internal.action;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sets a named number. The latest one of each name is part of the table's state, and outlives checkpoints, restores and
 * other engines' writes.
 */
public record Txn(String appId, long version, @Nullable Long lastUpdated) implements Action {
    static Txn from(Fields fields) {
        return new Txn(fields.string("appId"), fields.number("version"), fields.optionalNumber("lastUpdated"));
    }

    @Override
    public Map<String, Object> toRow() {
        return Map.of("txn", Json.object("appId", appId, "version", version, "lastUpdated", lastUpdated));
    }
}

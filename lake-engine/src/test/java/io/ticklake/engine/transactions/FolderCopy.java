package io.ticklake.engine.transactions;

import io.ticklake.Meter;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A backup of a folder in a store. */
record FolderCopy(ObjectStore store, String prefix, Map<String, byte[]> objects) {
    static FolderCopy of(ObjectStore store, String prefix) {
        return new FolderCopy(
                store,
                prefix,
                keys(store, prefix).stream().collect(Collectors.toMap(key -> key, key -> store.get(key, new Meter()))));
    }

    /** Replaces the folder by the copy. */
    void putBack() {
        store.delete(keys(store, prefix), new Meter());
        objects.forEach((key, content) -> store.putIfAbsent(key, content, new Meter()));
    }

    private static List<String> keys(ObjectStore store, String prefix) {
        return store.list(prefix, "", new Meter()).map(ObjectInfo::key).toList();
    }
}

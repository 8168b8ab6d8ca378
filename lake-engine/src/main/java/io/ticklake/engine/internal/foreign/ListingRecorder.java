package io.ticklake.engine.internal.foreign;

import io.ticklake.Meter;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.internal.ForwardingStore;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A store that remembers what was listed through it, since a {@link FileEntry} keeps only part of that. Not thread-safe. */
final class ListingRecorder extends ForwardingStore {
    private final Map<String, ObjectInfo> seen = new HashMap<>();

    ListingRecorder(ObjectStore store) {
        super(store);
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, String afterKey, Meter meter) {
        return super.list(prefix, afterKey, meter).map(object -> {
            seen.put(object.key(), object);
            return object;
        });
    }

    /** The listed objects, by key. */
    Map<String, ObjectInfo> seen() {
        return Map.copyOf(seen);
    }
}

package io.ticklake.store;

import io.ticklake.store.internal.LocalStore;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.MemoryStore;
import java.nio.file.Path;
import java.time.Clock;

/** Opens stores. Opening makes no request and creates nothing. */
public final class Stores {
    private Stores() {}

    /** The store at a folder's path or {@code file:} URI. */
    public static ObjectStore open(String location) {
        return local(Locations.localPath(location));
    }

    /** A folder, which the first write creates. To take commits, its file system must have hard links. */
    public static ObjectStore local(Path folder) {
        return new LocalStore(folder);
    }

    /** An empty store on the heap. Its objects outlive {@code close}, so one store can serve several lakes. */
    public static ObjectStore memory() {
        return memory(Clock.systemUTC());
    }

    /** As {@link #memory()}, with modification times from {@code clock}. */
    public static ObjectStore memory(Clock clock) {
        return new MemoryStore(clock);
    }
}

package io.ticklake.engine;

import io.ticklake.Lake;
import io.ticklake.engine.internal.table.EngineLake;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.nio.file.Path;

/**
 * Opens lakes. Opening reads nothing and creates nothing; the first table makes the folder. The caller closes the lake.
 */
public final class TickLake {
    private TickLake() {}

    /**
     * Opens the lake at a path, or at a {@code file:}, {@code s3://} or {@code gs://} URI.
     *
     * @throws UnsupportedFeatureException if the location's SDK is not on the class path
     */
    public static Lake open(String location) {
        return open(location, LakeOptions.defaults());
    }

    /** As {@link #open(String)}, with other threads, memory or temporary folder. */
    public static Lake open(String location, LakeOptions options) {
        return new EngineLake(Stores.open(location), /* ownsStore= */ true, options);
    }

    /** Opens the lake in a local folder. */
    public static Lake open(Path folder) {
        return open(folder, LakeOptions.defaults());
    }

    /** As {@link #open(Path)}, with other threads, memory or temporary folder. */
    public static Lake open(Path folder, LakeOptions options) {
        return new EngineLake(Stores.local(folder), /* ownsStore= */ true, options);
    }

    /** Opens the lake at the root of a store, which the caller closes after the lake. */
    public static Lake open(ObjectStore store) {
        return open(store, LakeOptions.defaults());
    }

    /** As {@link #open(ObjectStore)}, with other threads, memory or temporary folder. */
    public static Lake open(ObjectStore store, LakeOptions options) {
        return new EngineLake(store, /* ownsStore= */ false, options);
    }
}

package io.ticklake.engine;

import io.ticklake.Lake;
import io.ticklake.engine.internal.table.EngineLake;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.nio.file.Path;

/** Opens lakes. Opening reads nothing and creates nothing. */
public final class TickLake {
    private TickLake() {}

    /** Opens the lake at a path, or at a {@code file:}, {@code s3://} or {@code gs://} URI. */
    public static Lake open(String location) {
        return open(location, LakeOptions.defaults());
    }

    public static Lake open(String location, LakeOptions options) {
        return new EngineLake(Stores.open(location), /* ownsStore= */ true, options);
    }

    /** Opens the lake in a local folder. */
    public static Lake open(Path folder) {
        return open(folder, LakeOptions.defaults());
    }

    public static Lake open(Path folder, LakeOptions options) {
        return new EngineLake(Stores.local(folder), /* ownsStore= */ true, options);
    }

    /** Opens the lake at the root of a store, which the caller closes after the lake. */
    public static Lake open(ObjectStore store) {
        return open(store, LakeOptions.defaults());
    }

    public static Lake open(ObjectStore store, LakeOptions options) {
        return new EngineLake(store, /* ownsStore= */ false, options);
    }
}

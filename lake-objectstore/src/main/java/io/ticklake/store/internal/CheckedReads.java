package io.ticklake.store.internal;

import io.ticklake.Meter;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads an object by its identity in a store that has no conditional reads. The object is looked at after the read: if it
 * is still the one that was listed before, the bytes are its own.
 */
public final class CheckedReads {
    private CheckedReads() {}

    /** Runs a read, and refuses its result unless {@code current} then finds the object that was listed. */
    static void run(ObjectStore store, ObjectIdentity object, Runnable read, Supplier<Optional<ObjectInfo>> current) {
        try {
            read.run();
        } catch (CorruptDataException tooShort) {
            requireUnchanged(store, object, current); // A shorter successor is no damage.
            throw tooShort;
        }
        requireUnchanged(store, object, current);
    }

    /** As {@link #run}, with nothing but the store's listing to look at the object by. */
    public static void runThenList(ObjectStore store, ObjectIdentity object, Runnable read, Meter meter) {
        if (object.listed() != null && store.readHints().cached()) {
            throw new InvalidInputException(store.locate(object.key())
                    + " can be overwritten, and the store around the cache does not tell the cache which file is meant;"
                    + " have it forward getRanges(ObjectIdentity, ...), or put the cache around it");
        }
        run(store, object, read, () -> {
            try (Stream<ObjectInfo> objects = store.list(object.key(), "", meter)) {
                return objects.findFirst();
            }
        });
    }

    private static void requireUnchanged(
            ObjectStore store, ObjectIdentity object, Supplier<Optional<ObjectInfo>> current) {
        if (object.listed() != null && !current.get().equals(Optional.of(object.listed()))) {
            throw Keys.replaced(store.locate(object.key()));
        }
    }
}

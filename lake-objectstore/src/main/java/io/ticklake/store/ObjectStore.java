package io.ticklake.store;

import io.ticklake.Meter;
import io.ticklake.store.internal.CheckedReads;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Immutable objects under keys such as {@code trades/_delta_log/00000000000000000000.json}: names joined by {@code /},
 * none of them empty, {@code .} or {@code ..}. An object appears whole or not at all, and is durable once its write has
 * returned. Thread-safe.
 *
 * <p>Every attempt at a request is reported to the caller's {@link Meter}. A missing object is a {@link
 * io.ticklake.error.NotFoundException}, any other failure a {@link io.ticklake.error.StorageException}; both name the
 * location.
 *
 * <p>A program may implement this, for a store that TickLake lacks. Every guarantee of a table then rests on {@link
 * #putIfAbsent} being atomic, and on reads and listings showing each write that has returned.
 */
public interface ObjectStore extends AutoCloseable {
    /** A key's path or URI, for messages and for other tools. The empty key is the store's root. */
    String locate(String key);

    /** Reads a whole object. */
    byte[] get(String key, Meter meter);

    /**
     * Reads exactly {@code length} bytes from {@code offset} into {@code target} at {@code targetOffset}.
     *
     * @throws io.ticklake.error.CorruptDataException if the object ends before the range does
     */
    void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter);

    /**
     * Reads several ranges of one object, each as {@link #getRange} does, and lays them end to end from the start of {@code
     * target}. A store overrides this if it can share work between them.
     */
    default void getRanges(String key, long[] offsets, int[] lengths, byte[] target, Meter meter) {
        for (int range = 0, at = 0; range < offsets.length; at += lengths[range++]) {
            getRange(key, offsets[range], lengths[range], target, at, meter);
        }
    }

    /**
     * Reads ranges of one particular object, end to end from {@code targetOffset}. If it has a {@link
     * ObjectIdentity#listed() listed} entry, this lists it again after the read, so a store overrides this if it has a
     * cheaper check. A store that wraps another forwards this.
     *
     * @throws io.ticklake.error.NotFoundException if another object has taken its key
     */
    default void getRanges(
            ObjectIdentity object, long[] offsets, int[] lengths, byte[] target, int targetOffset, Meter meter) {
        Runnable read = () -> {
            for (int range = 0, at = targetOffset; range < offsets.length; at += lengths[range++]) {
                getRange(object.key(), offsets[range], lengths[range], target, at, meter);
            }
        };
        CheckedReads.runThenList(this, object, read, meter);
    }

    /** Reads the last {@code length} bytes of an object, or all of a shorter one. */
    byte[] getSuffix(String key, int length, Meter meter);

    /** Begins an object of any size, which replaces any other of its key when it is finished. The caller closes it. */
    Upload upload(String key, Meter meter);

    /**
     * Creates an object only if its key is free: of all callers in all processes, at most one succeeds. An exception
     * means that nothing was written; any doubt is {@link PutOutcome#UNKNOWN}.
     */
    PutOutcome putIfAbsent(String key, byte[] content, Meter meter);

    /**
     * The objects whose keys start with {@code prefix} and sort after {@code afterKey} (empty for all), ordered by
     * their keys' UTF-8 bytes. Pages are requested as the stream is consumed. The caller closes the stream.
     */
    Stream<ObjectInfo> list(String prefix, String afterKey, Meter meter);

    /** The sorted names of the folders directly below a prefix that is empty or ends in {@code /}. */
    List<String> listFolders(String prefix, Meter meter);

    /** Deletes objects. One that is missing is no error. */
    void delete(Collection<String> keys, Meter meter);

    /** How reads are best shaped for this store. */
    ReadHints readHints();

    /** Releases its connections. The objects stay. */
    @Override
    void close();
}

package io.ticklake.engine.internal.scan;

import io.ticklake.internal.DeletionVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.read.Chunk;
import io.ticklake.parquet.internal.read.DeletedRows;
import io.ticklake.parquet.internal.read.KeptDictionaries;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.store.ObjectIdentity;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The most recently used footers, deletion vectors and {@linkplain KeptDictionaries dictionaries}, up to a weight. A file that is
 * written anew has another identity, so none is stale. Thread-safe.
 */
public final class FooterCache implements KeptDictionaries {
    /** One dictionary may take this fraction of the cache, so that it does not push the footers out. */
    private static final int DICTIONARY_DIVISOR = 16;

    private static final int VECTOR_KEY_BYTES = 512;

    private record Weighed(Object value, long bytes) {}

    private record VectorKey(ObjectIdentity dataFile, DeletionVector vector) {}

    private final long maxBytes;
    private final Map<Object, Weighed> byKey = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private long bytes;

    public FooterCache(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    public @Nullable ParquetFile find(ObjectIdentity key) {
        return (ParquetFile) valueOf(key);
    }

    void add(ObjectIdentity key, ParquetFile footer) {
        put(key, new Weighed(footer, footer.memoryBytes()));
    }

    /** The rows that a vector deletes from a file, from the cache or else by {@code read}. */
    DeletedRows deletedRows(ObjectIdentity dataFile, DeletionVector vector, Supplier<DeletedRows> read) {
        VectorKey key = new VectorKey(dataFile, vector);
        DeletedRows rows = (DeletedRows) valueOf(key);
        if (rows == null) {
            rows = read.get();
            put(key, new Weighed(rows, rows.memoryBytes() + VECTOR_KEY_BYTES));
        }
        return rows;
    }

    @Override
    public @Nullable Vector dictionaryOf(Chunk chunk) {
        return (Vector) valueOf(chunk);
    }

    @Override
    public void keep(Chunk chunk, Vector dictionary) {
        if (dictionary.usedBytes() <= maxBytes / DICTIONARY_DIVISOR) {
            Vector copy = Vector.of(dictionary.type());
            copy.append(dictionary, 0, dictionary.size());
            put(chunk, new Weighed(copy, copy.heldBytes()));
        }
    }

    private synchronized @Nullable Object valueOf(Object key) {
        Weighed found = byKey.get(key);
        return found == null ? null : found.value;
    }

    private synchronized void put(Object key, Weighed entry) {
        if (entry.bytes > maxBytes || byKey.putIfAbsent(key, entry) != null) {
            return;
        }
        bytes += entry.bytes;
        for (Iterator<Weighed> oldest = byKey.values().iterator(); bytes > maxBytes; oldest.remove()) {
            bytes -= oldest.next().bytes;
        }
    }
}

package io.ticklake.engine.internal.scan;

import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.store.ObjectIdentity;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The most recently used footers, up to a weight. A file that is written anew has another identity, so none is stale. Thread-safe. */
public final class FooterCache {
    private final long maxBytes;
    private final Map<ObjectIdentity, ParquetFile> byKey = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private long bytes;

    public FooterCache(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    public synchronized @Nullable ParquetFile find(ObjectIdentity key) {
        return byKey.get(key);
    }

    synchronized void add(ObjectIdentity key, ParquetFile footer) {
        if (footer.memoryBytes() > maxBytes || byKey.putIfAbsent(key, footer) != null) {
            return;
        }
        bytes += footer.memoryBytes();
        for (Iterator<ParquetFile> oldest = byKey.values().iterator(); bytes > maxBytes; oldest.remove()) {
            bytes -= oldest.next().memoryBytes();
        }
    }
}

package io.ticklake.importer.internal.columnar;

import io.ticklake.Meter;
import io.ticklake.importer.internal.unpack.Blob;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.ForwardingStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.stream.Stream;

/** A store with one object, through which the engine reads a Parquet file wherever that lies. */
final class BlobStore extends ForwardingStore {
    static final String KEY = "input.parquet";

    private final Blob blob;
    private final String label;

    BlobStore(Blob blob, String label) {
        super(Stores.memory());
        this.blob = blob;
        this.label = label;
    }

    @Override
    public String locate(String key) {
        return label;
    }

    @Override
    public void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter) {
        try {
            blob.read(offset, target, targetOffset, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void getRanges(
            ObjectIdentity object, long[] offsets, int[] lengths, byte[] target, int targetOffset, Meter meter) {
        for (int range = 0, at = targetOffset; range < offsets.length; at += lengths[range++]) {
            getRange(KEY, offsets[range], lengths[range], target, at, meter);
        }
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, String afterKey, Meter meter) {
        return Stream.of(new ObjectInfo(KEY, blob.size(), Instant.EPOCH)).filter(object -> KEY.startsWith(prefix));
    }
}

package io.ticklake.engine.internal.scan;

import io.ticklake.Meter;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.internal.ForwardingStore;

/** A store for the reader of one file, which asks for ranges by key. Each is read by the file's identity instead. */
final class OneObject extends ForwardingStore {
    private final ObjectStore store;
    private final ObjectIdentity object;

    OneObject(ObjectStore store, ObjectIdentity object) {
        super(store);
        this.store = store;
        this.object = object;
    }

    @Override
    public void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter) {
        store.getRanges(object, new long[] {offset}, new int[] {length}, target, targetOffset, meter);
    }

    @Override
    public void getRanges(String key, long[] offsets, int[] lengths, byte[] target, Meter meter) {
        if (offsets.length > 0) {
            store.getRanges(object, offsets, lengths, target, 0, meter);
        }
    }
}

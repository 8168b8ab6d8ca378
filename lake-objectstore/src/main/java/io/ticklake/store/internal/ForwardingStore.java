package io.ticklake.store.internal;

import io.ticklake.Meter;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.ReadHints;
import io.ticklake.store.Upload;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Passes every call on to another store. Wrappers override what they change. */
public abstract class ForwardingStore implements ObjectStore {
    private final ObjectStore store;

    protected ForwardingStore(ObjectStore store) {
        this.store = store;
    }

    /** Runs ahead of each call that makes a request, and ahead of an upload's {@code finish}. */
    protected void beforeRequest() {}

    @Override
    public String locate(String key) {
        return store.locate(key);
    }

    @Override
    public byte[] get(String key, Meter meter) {
        beforeRequest();
        return store.get(key, meter);
    }

    @Override
    public void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter) {
        beforeRequest();
        store.getRange(key, offset, length, target, targetOffset, meter);
    }

    @Override
    public void getRanges(
            ObjectIdentity object, long[] offsets, int[] lengths, byte[] target, int targetOffset, Meter meter) {
        for (int range = 0, at = targetOffset; range < offsets.length; at += lengths[range++]) {
            beforeRequest();
            store.getRanges(object, new long[] {offsets[range]}, new int[] {lengths[range]}, target, at, meter);
        }
    }

    @Override
    public byte[] getSuffix(String key, int length, Meter meter) {
        beforeRequest();
        return store.getSuffix(key, length, meter);
    }

    @Override
    public Upload upload(String key, Meter meter) {
        Upload upload = store.upload(key, meter);
        return new Upload() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                upload.write(bytes, offset, length);
            }

            @Override
            public void finish() {
                beforeRequest();
                upload.finish();
            }

            @Override
            public void close() {
                upload.close();
            }
        };
    }

    @Override
    public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
        beforeRequest();
        return store.putIfAbsent(key, content, meter);
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, String afterKey, Meter meter) {
        beforeRequest();
        return store.list(prefix, afterKey, meter);
    }

    @Override
    public List<String> listFolders(String prefix, Meter meter) {
        beforeRequest();
        return store.listFolders(prefix, meter);
    }

    @Override
    public void delete(Collection<String> keys, Meter meter) {
        beforeRequest();
        store.delete(keys, meter);
    }

    @Override
    public ReadHints readHints() {
        return store.readHints();
    }

    @Override
    public void close() {
        store.close();
    }
}

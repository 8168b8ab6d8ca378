package io.ticklake.engine.transactions;

import io.ticklake.Meter;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.ReadHints;
import io.ticklake.store.Upload;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A store whose every request passes through a hook, which may delay it, fail it or lose its reply. */
class InterceptedStore implements ObjectStore {
    enum Kind {
        GET,
        LIST,
        UPLOAD,
        COMMIT,
        DELETE
    }

    final ObjectStore inner;
    private volatile BiConsumer<Kind, String> before = (kind, key) -> {};

    InterceptedStore(ObjectStore inner) {
        this.inner = inner;
    }

    void beforeEach(BiConsumer<Kind, String> hook) {
        before = hook;
    }

    /** Stalls the next request of a kind while something else happens. */
    void beforeNext(Kind wanted, Runnable meanwhile) {
        AtomicBoolean due = new AtomicBoolean(true);
        before = (kind, key) -> {
            if (kind == wanted && due.getAndSet(false)) {
                meanwhile.run();
            }
        };
    }

    <T> T intercept(Kind kind, String key, Supplier<T> request) {
        before.accept(kind, key);
        return request.get();
    }

    private void interceptVoid(Kind kind, String key, Runnable request) {
        intercept(kind, key, () -> {
            request.run();
            return true;
        });
    }

    @Override
    public String locate(String key) {
        return inner.locate(key);
    }

    @Override
    public byte[] get(String key, Meter meter) {
        return intercept(Kind.GET, key, () -> inner.get(key, meter));
    }

    @Override
    public void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter) {
        interceptVoid(Kind.GET, key, () -> inner.getRange(key, offset, length, target, targetOffset, meter));
    }

    @Override
    public byte[] getSuffix(String key, int length, Meter meter) {
        return intercept(Kind.GET, key, () -> inner.getSuffix(key, length, meter));
    }

    @Override
    public Upload upload(String key, Meter meter) {
        Upload upload = inner.upload(key, meter);
        return new Upload() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                upload.write(bytes, offset, length);
            }

            @Override
            public void finish() {
                interceptVoid(Kind.UPLOAD, key, upload::finish);
            }

            @Override
            public void close() {
                upload.close();
            }
        };
    }

    @Override
    public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
        return intercept(Kind.COMMIT, key, () -> inner.putIfAbsent(key, content, meter));
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, String afterKey, Meter meter) {
        return intercept(Kind.LIST, prefix, () -> inner.list(prefix, afterKey, meter));
    }

    @Override
    public List<String> listFolders(String prefix, Meter meter) {
        return intercept(Kind.LIST, prefix, () -> inner.listFolders(prefix, meter));
    }

    @Override
    public void delete(Collection<String> keys, Meter meter) {
        interceptVoid(Kind.DELETE, "", () -> inner.delete(keys, meter));
    }

    @Override
    public ReadHints readHints() {
        return inner.readHints();
    }

    @Override
    public void close() {}
}

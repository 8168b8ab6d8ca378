package io.ticklake.txlog.internal;

import io.ticklake.Meter;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.ReadHints;
import io.ticklake.store.Upload;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A store whose next conditional puts do what a test has queued up. Everything else goes straight through. */
final class ScriptedStore implements ObjectStore {
    private final ObjectStore store;
    private final Queue<Function<Supplier<PutOutcome>, PutOutcome>> puts = new ArrayDeque<>();
    private Consumer<String> beforeGet = key -> {};

    ScriptedStore(ObjectStore store) {
        this.store = store;
    }

    /** Queues a step that is given the real put, to run at once, later or never. */
    void onNextPut(Function<Supplier<PutOutcome>, PutOutcome> step) {
        puts.add(step);
    }

    /** Stalls the next put while something else happens. */
    void beforeNextPut(Runnable meanwhile) {
        onNextPut(put -> {
            meanwhile.run();
            return put.get();
        });
    }

    void beforeEachGet(Consumer<String> hook) {
        beforeGet = hook;
    }

    @Override
    public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
        Supplier<PutOutcome> put = () -> store.putIfAbsent(key, content, meter);
        return puts.isEmpty() ? put.get() : puts.remove().apply(put);
    }

    @Override
    public String locate(String key) {
        return store.locate(key);
    }

    @Override
    public byte[] get(String key, Meter meter) {
        beforeGet.accept(key);
        return store.get(key, meter);
    }

    @Override
    public void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter) {
        store.getRange(key, offset, length, target, targetOffset, meter);
    }

    @Override
    public byte[] getSuffix(String key, int length, Meter meter) {
        return store.getSuffix(key, length, meter);
    }

    @Override
    public Upload upload(String key, Meter meter) {
        return store.upload(key, meter);
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, String afterKey, Meter meter) {
        // As a bucket does: one request for each thousand keys that are consumed.
        meter.countList();
        int[] seen = {0};
        return store.list(prefix, afterKey, new Meter()).peek(object -> {
            if (++seen[0] % 1000 == 0) {
                meter.countList();
            }
        });
    }

    @Override
    public List<String> listFolders(String prefix, Meter meter) {
        return store.listFolders(prefix, meter);
    }

    @Override
    public void delete(Collection<String> keys, Meter meter) {
        store.delete(keys, meter);
    }

    @Override
    public ReadHints readHints() {
        return store.readHints();
    }

    @Override
    public void close() {}
}

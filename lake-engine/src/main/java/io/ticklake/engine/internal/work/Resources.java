package io.ticklake.engine.internal.work;

import io.ticklake.Meter;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.internal.cache.folder.CacheFolder;
import io.ticklake.store.ReadHints;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the operations of one lake share: threads, memory, the temporary folder, the replay cache and the clock. Thread-safe. */
public final class Resources implements AutoCloseable {
    private static final int IDLE_SECONDS = 30;

    /** The footer cache gets this fraction of the lake's memory, and operations the rest. */
    private static final int CACHE_DIVISOR = 8;

    /** Up to this fraction of the lake's memory stays allocated between reads. */
    private static final int SPARES_DIVISOR = 2;

    /** Enough to keep every thread of the pool for requests busy. */
    private static final int REQUESTS_AHEAD = 128;

    private final LakeOptions options;
    private final Spares spares;
    private final MemoryBudget memory;
    private final @Nullable CacheFolder replayCache;
    private final Meter spillMeter = new Meter();
    private final @Nullable ExecutorService compute;
    private final @Nullable ExecutorService requests;
    private final Set<Runnable> dependants = ConcurrentHashMap.newKeySet();
    private final Queue<Task<Boolean>> inBackground = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    public Resources(LakeOptions wanted, ReadHints hints) {
        this.options = wanted.memoryBytes(Math.min(wanted.memoryBytes(), MemoryBudget.HEAP_BYTES));
        this.memory = new MemoryBudget(options.memoryBytes(), cacheBytes());
        this.spares = new Spares(options.memoryBytes() / SPARES_DIVISOR);
        Path cacheDir = options.replayCacheDir();
        this.replayCache = cacheDir == null ? null : new CacheFolder(cacheDir, options.replayCacheBytes());
        this.compute = pool("ticklake-worker", options.threads());
        this.requests = pool("ticklake-io", Math.max(options.threads(), hints.parallelRequests()));
    }

    public LakeOptions options() {
        return options;
    }

    public MemoryBudget memory() {
        return memory;
    }

    public Spares spares() {
        return spares;
    }

    public @Nullable CacheFolder replayCache() {
        return replayCache;
    }

    /** Counts what is read back from spill files. They are no part of the store, and so not of the lake's usage. */
    public Meter spillMeter() {
        return spillMeter;
    }

    public long cacheBytes() {
        return options.memoryBytes() / CACHE_DIVISOR;
    }

    /** Starts work that keeps a core busy. */
    public <T> Task<T> compute(Supplier<T> work) {
        return start(compute, work);
    }

    /** Starts work that mostly waits for a store. */
    public <T> Task<T> request(Supplier<T> work) {
        return start(requests, work);
    }

    /** Makes a request for each input, side by side, and returns the results in the order of the inputs. */
    public <T, R> List<R> requestAll(Iterator<T> inputs, Function<T, R> request) {
        List<R> results = new ArrayList<>();
        Deque<Task<R>> ahead = new ArrayDeque<>();
        try {
            while (inputs.hasNext() || !ahead.isEmpty()) {
                if (inputs.hasNext() && ahead.size() < REQUESTS_AHEAD) {
                    T input = inputs.next();
                    ahead.addLast(request(() -> request.apply(input)));
                } else {
                    results.add(ahead.removeFirst().join());
                }
            }
            return List.copyOf(results);
        } finally {
            Task.abandonAll(ahead);
        }
    }

    /** Starts a request that nobody waits for until the lake closes. With one thread, it runs at once. */
    public void runInBackground(Runnable work) {
        if (requests == null || closed) {
            work.run();
            return;
        }
        inBackground.removeIf(Task::isDone);
        inBackground.add(request(() -> {
            work.run();
            return true;
        }));
    }

    /** Has the lake close something before it does itself, unless the returned action is run first. */
    public Runnable closeFirst(Runnable close) {
        requireOpen();
        dependants.add(close);
        return () -> dependants.remove(close);
    }

    public void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The lake is closed");
        }
    }

    @Override
    public void close() {
        RuntimeException failure = null;
        for (Runnable dependant : dependants) {
            try {
                dependant.run();
            } catch (RuntimeException e) {
                if (failure == null) {
                    failure = e;
                } else if (!failure.equals(e)) {
                    failure.addSuppressed(e);
                }
            }
        }
        dependants.clear();
        inBackground.forEach(Task::join);
        closed = true;
        Stream.of(compute, requests).filter(Objects::nonNull).forEach(ExecutorService::shutdown);
        if (failure != null) {
            throw failure;
        }
    }

    private <T> Task<T> start(@Nullable ExecutorService pool, Supplier<T> work) {
        requireOpen();
        Task<T> task = new Task<>(work);
        if (pool != null) {
            pool.execute(task::runIfUnclaimed);
        }
        return task;
    }

    /** Makes numbered threads that do not keep the JVM alive. */
    public static ThreadFactory daemons(String name) {
        AtomicInteger started = new AtomicInteger();
        return work -> {
            Thread thread = new Thread(work, name + "-" + started.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }

    /** No pool for one thread: each task then runs when it is joined. */
    private static @Nullable ExecutorService pool(String name, int threads) {
        if (threads == 1) {
            return null;
        }
        // A task that arrives while the lake closes is dropped here, and run by whoever joins it.
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads,
                threads,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                daemons(name),
                new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}

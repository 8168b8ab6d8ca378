package io.ticklake.engine;

import io.ticklake.error.InvalidInputException;
import java.nio.file.Path;
import java.time.Clock;

/**
 * What a lake may use of the machine. None of it changes a result.
 *
 * @param threads how many threads decode, sort and encode; with 1, the calling thread does it all
 * @param memoryBytes the budget that the lake's scans, replays, writes and caches share; at most 70% of the heap is used
 * @param tempDir where a write that exceeds the budget spills, in a sub-folder that it removes again
 * @param clock the source of commit times
 */
public record LakeOptions(int threads, long memoryBytes, Path tempDir, Clock clock) {
    private static final int MAX_THREADS = 1024;
    private static final long MIN_MEMORY_BYTES = 4 << 20;

    public LakeOptions {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new InvalidInputException("The number of threads must be 1 to " + MAX_THREADS + ", not " + threads);
        }
        if (memoryBytes < MIN_MEMORY_BYTES) {
            throw new InvalidInputException("The memory budget must be at least 4 MiB, not " + memoryBytes + " bytes");
        }
    }

    /** All cores, a quarter of the heap up to 1 GiB, and the system's temporary folder and clock. */
    public static LakeOptions defaults() {
        Runtime runtime = Runtime.getRuntime();
        long memory = Math.max(MIN_MEMORY_BYTES, Math.min(runtime.maxMemory() / 4, 1L << 30));
        return new LakeOptions(
                Math.min(MAX_THREADS, runtime.availableProcessors()),
                memory,
                Path.of(System.getProperty("java.io.tmpdir")),
                Clock.systemUTC());
    }

    public LakeOptions threads(int value) {
        return new LakeOptions(value, memoryBytes, tempDir, clock);
    }

    public LakeOptions memoryBytes(long value) {
        return new LakeOptions(threads, value, tempDir, clock);
    }

    public LakeOptions tempDir(Path value) {
        return new LakeOptions(threads, memoryBytes, value, clock);
    }

    public LakeOptions clock(Clock value) {
        return new LakeOptions(threads, memoryBytes, tempDir, value);
    }
}

package io.ticklake.engine;

import io.ticklake.error.InvalidInputException;
import io.ticklake.store.internal.Locations;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * What a lake may use of the machine. None of it changes the result of a query. Immutable: each refinement returns a
 * new one.
 */
public final class LakeOptions {
    private static final int MAX_THREADS = 1024;
    private static final long MIN_MEMORY_BYTES = 4 << 20;
    private static final long MIN_REPLAY_CACHE_BYTES = 1 << 20;

    private final int threads;
    private final long memoryBytes;
    private final Path tempDir;
    private final Clock clock;
    private final boolean journal;
    private final @Nullable Path journalDir;
    private final @Nullable Path replayCacheDir;
    private final long replayCacheBytes;

    private LakeOptions(
            int threads,
            long memoryBytes,
            Path tempDir,
            Clock clock,
            boolean journal,
            @Nullable Path journalDir,
            @Nullable Path replayCacheDir,
            long replayCacheBytes) {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new InvalidInputException("The number of threads must be 1 to " + MAX_THREADS + ", not " + threads);
        }
        if (memoryBytes < MIN_MEMORY_BYTES) {
            throw new InvalidInputException("The memory budget must be at least 4 MiB, not " + memoryBytes + " bytes");
        }
        this.threads = threads;
        this.memoryBytes = memoryBytes;
        this.tempDir = tempDir;
        this.clock = clock;
        this.journal = journal;
        this.journalDir = journalDir;
        this.replayCacheDir = replayCacheDir;
        this.replayCacheBytes = replayCacheBytes;
    }

    /** All cores, a quarter of the heap up to 1 GiB, and the system's temporary folder and clock. */
    public static LakeOptions defaults() {
        Runtime runtime = Runtime.getRuntime();
        long memory = Math.max(MIN_MEMORY_BYTES, Math.min(runtime.maxMemory() / 4, 1L << 30));
        return new LakeOptions(
                Math.min(MAX_THREADS, runtime.availableProcessors()),
                memory,
                Path.of(System.getProperty("java.io.tmpdir")),
                Clock.systemUTC(),
                true,
                null,
                null,
                0);
    }

    /**
     * Decodes, sorts and encodes on this many threads; with 1, the calling thread does it all.
     *
     * @throws InvalidInputException unless it is 1 to 1,024
     */
    public LakeOptions threads(int value) {
        return new LakeOptions(
                value, memoryBytes, tempDir, clock, journal, journalDir, replayCacheDir, replayCacheBytes);
    }

    /**
     * Sets the budget that the lake's scans, replays, writes and caches share. At most 70% of the heap is used.
     *
     * @throws InvalidInputException if it is below 4 MiB
     */
    public LakeOptions memoryBytes(long value) {
        return new LakeOptions(threads, value, tempDir, clock, journal, journalDir, replayCacheDir, replayCacheBytes);
    }

    /** Lets a write that exceeds the budget spill here, in a sub-folder that it removes again. */
    public LakeOptions tempDir(Path value) {
        return new LakeOptions(
                threads,
                memoryBytes,
                Locations.requireLocal(value, "The temporary folder"),
                clock,
                journal,
                journalDir,
                replayCacheDir,
                replayCacheBytes);
    }

    /** Takes commit times, and the present for a vacuum, from this clock. */
    public LakeOptions clock(Clock value) {
        return new LakeOptions(
                threads, memoryBytes, tempDir, value, journal, journalDir, replayCacheDir, replayCacheBytes);
    }

    /**
     * Keeps live writers' journals in this local folder. By default they lie in the table's own folder or, for a table in
     * a bucket, in {@code ~/.local/state/ticklake/journals}. A restarted recorder must be given the same folder.
     */
    public LakeOptions journalDir(Path value) {
        return new LakeOptions(
                threads,
                memoryBytes,
                tempDir,
                clock,
                true,
                Locations.requireLocal(value, "The folder for journals"),
                replayCacheDir,
                replayCacheBytes);
    }

    /** With false, live writers hold their ticks only in memory, and a killed process loses those that are not committed. */
    public LakeOptions journal(boolean value) {
        return new LakeOptions(
                threads, memoryBytes, tempDir, clock, value, journalDir, replayCacheDir, replayCacheBytes);
    }

    /**
     * Keeps what replays have unpacked and sorted in a local folder, so that later replays of the same ticks are several times
     * as fast, in any process. A change to a table is always seen, and the folder can be deleted at any time.
     *
     * @param maxBytes the most that the folder holds; a tick of four columns takes about 16 bytes
     * @throws InvalidInputException if that is below 1 MiB
     */
    public LakeOptions replayCache(Path folder, long maxBytes) {
        if (maxBytes < MIN_REPLAY_CACHE_BYTES) {
            throw new InvalidInputException(
                    "The replay cache's size must be at least 1 MiB, not " + maxBytes + " bytes");
        }
        Path local = Locations.requireLocal(folder, "The folder for the replay cache");
        return new LakeOptions(threads, memoryBytes, tempDir, clock, journal, journalDir, local, maxBytes);
    }

    /** How many threads decode, sort and encode. */
    public int threads() {
        return threads;
    }

    /** The memory budget. */
    public long memoryBytes() {
        return memoryBytes;
    }

    /** Where large writes spill. */
    public Path tempDir() {
        return tempDir;
    }

    /** The source of commit times. */
    public Clock clock() {
        return clock;
    }

    /** Whether live writers keep a journal on disk. */
    public boolean journal() {
        return journal;
    }

    /** The folder of the journals, or null for the default places. */
    public @Nullable Path journalDir() {
        return journalDir;
    }

    /** The folder of the replay cache, or null if there is none. */
    public @Nullable Path replayCacheDir() {
        return replayCacheDir;
    }

    /** The most that the replay cache holds. */
    public long replayCacheBytes() {
        return replayCacheBytes;
    }
}

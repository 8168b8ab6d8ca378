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

    private final int threads;
    private final long memoryBytes;
    private final Path tempDir;
    private final Clock clock;
    private final boolean journal;
    private final @Nullable Path journalDir;

    private LakeOptions(
            int threads, long memoryBytes, Path tempDir, Clock clock, boolean journal, @Nullable Path journalDir) {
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
                null);
    }

    /**
     * Decodes, sorts and encodes on this many threads; with 1, the calling thread does it all.
     *
     * @throws InvalidInputException unless it is 1 to 1,024
     */
    public LakeOptions threads(int value) {
        return new LakeOptions(value, memoryBytes, tempDir, clock, journal, journalDir);
    }

    /**
     * Sets the budget that the lake's scans, replays, writes and caches share. At most 70% of the heap is used.
     *
     * @throws InvalidInputException if it is below 4 MiB
     */
    public LakeOptions memoryBytes(long value) {
        return new LakeOptions(threads, value, tempDir, clock, journal, journalDir);
    }

    /** Lets a write that exceeds the budget spill here, in a sub-folder that it removes again. */
    public LakeOptions tempDir(Path value) {
        return new LakeOptions(
                threads,
                memoryBytes,
                Locations.requireLocal(value, "The temporary folder"),
                clock,
                journal,
                journalDir);
    }

    /** Takes commit times, and the present for a vacuum, from this clock. */
    public LakeOptions clock(Clock value) {
        return new LakeOptions(threads, memoryBytes, tempDir, value, journal, journalDir);
    }

    /**
     * Keeps live writers' journals in this local folder. By default they lie in the table's own folder or, for a table in
     * a bucket, in {@code ~/.local/state/ticklake/journals}. A restarted recorder must be given the same folder.
     */
    public LakeOptions journalDir(Path value) {
        return new LakeOptions(
                threads, memoryBytes, tempDir, clock, true, Locations.requireLocal(value, "The folder for journals"));
    }

    /** With false, live writers hold their ticks only in memory, and a killed process loses those that are not committed. */
    public LakeOptions journal(boolean value) {
        return new LakeOptions(threads, memoryBytes, tempDir, clock, value, journalDir);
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
}

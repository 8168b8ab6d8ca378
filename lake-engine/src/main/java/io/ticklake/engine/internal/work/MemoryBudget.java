package io.ticklake.engine.internal.work;

import io.ticklake.error.MemoryBudgetException;
import java.util.concurrent.TimeUnit;

/**
 * The memory that a lake's queries and writes share. Each takes a {@link Grant}, plans for what that says, and charges what
 * it holds to {@link Reservation}s.
 *
 * <p>The budget is divided evenly among the operations that are running, but none plans for what another still holds. One
 * that holds more than its share gives the excess back at its next step. The least that an operation can work with is
 * never refused because of the others, unless the heap could not hold it. A replay whose share is too small to be
 * efficient can claim more, through the {@link ClaimQueue}.
 *
 * <p>Thread-safe: this object's lock guards all the counts in this package.
 */
public final class MemoryBudget {
    /** The most that a lake counts on; the rest is for the program and the garbage collector. */
    static final long HEAP_BYTES = Runtime.getRuntime().maxMemory() / 10 * 7;

    /** When others hold all the memory, a grant still plans for this fraction of its even share. */
    static final int FLOOR_DIVISOR = 8;

    private static final long MIN_SHARE_BYTES = 256 << 10;
    private static final long CLEANER_WAIT_MILLIS = 100;

    final ClaimQueue claims = new ClaimQueue(this);

    private final long lakeBytes;
    private final long totalBytes;
    private long usedBytes;

    /** What the accounts hold, or have claimed if that is more. */
    private long committedBytes;

    private int running;

    MemoryBudget(long lakeBytes, long cacheBytes) {
        this.lakeBytes = lakeBytes;
        this.totalBytes = lakeBytes - cacheBytes;
    }

    /**
     * The share of one query or write, which closes it. If it becomes unreachable first, it is closed then.
     *
     * @param name the subject of a sentence, such as "The compaction of trades"
     */
    public Grant grant(String name) {
        return new Grant(this, name);
    }

    public synchronized long usedBytes() {
        return usedBytes;
    }

    /** Throws if a need is beyond the whole budget; {@code purpose} completes "… needs". */
    public void requireFits(long bytes, String purpose) {
        if (bytes > totalBytes) {
            long neededMebibytes = (long) Math.ceil((double) bytes / totalBytes * lakeBytes / (1 << 20));
            throw new MemoryBudgetException(
                    purpose + " needs a memory budget of at least " + neededMebibytes + " MiB, and the lake has "
                            + (lakeBytes >> 20) + " MiB; raise it with LakeOptions.memoryBytes or --memory"
                            + (neededMebibytes > HEAP_BYTES >> 20 ? ", and the heap with -Xmx" : ""));
        }
    }

    long totalBytes() {
        return totalBytes;
    }

    int running() {
        return running;
    }

    /** What an operation should plan for now. One that has not begun is told what it would get. */
    long shareOf(Account account) {
        long even = totalBytes / (running + (account.running ? 0 : 1));
        long floor = Math.max(MIN_SHARE_BYTES, even / FLOOR_DIVISOR);
        return Math.max(Math.max(floor, account.claimedBytes), Math.min(even, roomFor(account)));
    }

    /** What the other operations leave. */
    long roomFor(Account account) {
        return totalBytes - committedBytes + account.committedBytes();
    }

    /** The heap that would be left of {@link #HEAP_BYTES} after this much more. */
    long heapLeftAfter(long moreBytes) {
        return HEAP_BYTES - (lakeBytes - totalBytes) - usedBytes - moreBytes;
    }

    /** Changes an account, and the totals with it. */
    void update(Account account, long heldBytes, long claimedBytes, boolean nowRunning) {
        usedBytes += heldBytes - account.heldBytes;
        committedBytes += Math.max(heldBytes, claimedBytes) - account.committedBytes();
        running += (nowRunning ? 1 : 0) - (account.running ? 1 : 0);
        account.heldBytes = heldBytes;
        account.claimedBytes = claimedBytes;
        account.running = nowRunning;
    }

    synchronized void close(Account account) {
        claims.release(account);
        update(account, 0, 0, false);
        account.closed = true;
        notifyAll();
    }

    /** Throws if the heap has no room for this much more, even after the cursors that nobody closed have been collected. */
    private void requireHeap(long moreBytes, String purpose) {
        if (heapLeftAfter(moreBytes) < 0) {
            System.gc();
            long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(CLEANER_WAIT_MILLIS);
            while (heapLeftAfter(moreBytes) < 0 && deadline - System.nanoTime() > 0 && pause(CLEANER_WAIT_MILLIS)) {
                // The cleaner's thread is closing their accounts.
            }
        }
        if (heapLeftAfter(moreBytes) < 0) {
            throw new MemoryBudgetException(
                    purpose + " would bring the lake's open reads and writes to "
                            + (((HEAP_BYTES - heapLeftAfter(moreBytes)) >> 20) + 1)
                            + " MiB, which the heap cannot hold; have fewer open at once, or raise the heap with -Xmx",
                    /* retryable= */ true);
        }
    }

    /** Gives up the lock until memory is freed or the time is over. False if the thread is interrupted, which it stays. */
    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    synchronized boolean pause(long millis) {
        try {
            wait(millis);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** The bytes that one structure holds. It only grows until it is closed, and can then be used again. Thread-safe. */
    public final class Reservation implements AutoCloseable {
        private final Grant grant;
        private long bytes;
        private long stateBytes;

        Reservation(Grant grant) {
            this.grant = grant;
        }

        /**
         * Holds at least this much of state, which is memory that the work cannot do without, such as an entry for each
         * series. The grant's other consumers shrink to make room.
         *
         * @throws MemoryBudgetException if all the state of the query or write would exceed the whole budget
         */
        public void require(long wanted, String purpose) {
            synchronized (MemoryBudget.this) {
                if (wanted > stateBytes) {
                    requireFits(grant.stateOfOperation() + wanted - stateBytes, purpose);
                    take(wanted, purpose);
                    grant.charge(0, wanted - stateBytes);
                    stateBytes = wanted;
                }
            }
        }

        /**
         * Holds at least this much for a buffer that was sized by {@link Grant#bytes}, whatever is left of the budget.
         *
         * @throws MemoryBudgetException if the buffer alone would exceed the whole budget
         */
        public void take(long wanted, String purpose) {
            synchronized (MemoryBudget.this) {
                if (wanted > bytes) {
                    requireFits(wanted, purpose);
                    requireHeap(wanted - bytes, purpose);
                    growTo(wanted);
                }
            }
        }

        /** Holds at least this much if the grant has room, and says whether it does. */
        public boolean tryGrowTo(long wanted) {
            synchronized (MemoryBudget.this) {
                long more = wanted - bytes;
                // Some of the heap stays free for those who cannot do without.
                if (more > 0 && (!grant.hasRoomFor(more) || heapLeftAfter(more) < HEAP_BYTES / FLOOR_DIVISOR)) {
                    return false;
                }
                growTo(wanted);
                return true;
            }
        }

        public long bytes() {
            synchronized (MemoryBudget.this) {
                return bytes;
            }
        }

        @Override
        public void close() {
            synchronized (MemoryBudget.this) {
                grant.charge(-bytes, -stateBytes);
                bytes = 0;
                stateBytes = 0;
            }
        }

        private void growTo(long wanted) {
            if (wanted > bytes) {
                grant.charge(wanted - bytes, 0);
                bytes = wanted;
            }
        }
    }
}

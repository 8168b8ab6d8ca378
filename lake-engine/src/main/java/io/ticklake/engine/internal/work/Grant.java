package io.ticklake.engine.internal.work;

import io.ticklake.error.CancelledException;
import java.lang.ref.Cleaner;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query's or a write's share of the lake's memory, or a named part of one. The parts that are open share what their
 * parent has evenly, after the state that has been {@linkplain MemoryBudget.Reservation#require required}. A grant and all its
 * parts have one cancellation flag. Thread-safe.
 */
public final class Grant implements AutoCloseable {
    private final MemoryBudget budget;
    private final Account account;
    private final @Nullable Grant parent;
    private final String name;
    private final Cleaner.@Nullable Cleanable closeAccount;

    // Guarded by the budget's lock.
    private final Set<Grant> parts = new HashSet<>();
    private long capBytes = Long.MAX_VALUE;
    private boolean closed;

    /** What it and its parts hold. */
    private long heldBytes;

    /** How much of that is state. */
    private long stateBytes;

    Grant(MemoryBudget budget, String name) {
        Account own = new Account(name);
        this.budget = budget;
        this.account = own;
        this.parent = null;
        this.name = name;
        this.closeAccount = Unreachable.closeWith(this, () -> budget.close(own));
    }

    private Grant(Grant parent, String name) {
        this.budget = parent.budget;
        this.account = parent.account;
        this.parent = parent;
        this.name = name;
        this.closeAccount = null;
    }

    /**
     * A part for something that fills whatever memory it is given, such as a table scan. An operation counts as running, and
     * so lowers the others' shares, while it has a part open.
     */
    public Grant part(String partName) {
        synchronized (budget) {
            Grant part = new Grant(this, partName);
            if (isOpen()) {
                parts.add(part);
                budget.update(account, account.heldBytes, account.claimedBytes, true);
            } else {
                part.closed = true;
            }
            return part;
        }
    }

    /** Keeps it and its parts from planning for more than this, as when an Arrow allocator has less room. Returns it. */
    public Grant cappedAt(long bytes) {
        synchronized (budget) {
            capBytes = Math.max(1, bytes);
            return this;
        }
    }

    /** The memory to plan for now. It changes as operations come and go, so ask again for each step. */
    public long bytes() {
        synchronized (budget) {
            return portionOf(budget.shareOf(account));
        }
    }

    /** What {@link #bytes} would be if the lake had nothing else to do. */
    public long bytesIfAlone() {
        synchronized (budget) {
            return portionOf(budget.totalBytes());
        }
    }

    /** Where a structure that grows charges itself. */
    public MemoryBudget.Reservation reservation() {
        return budget.new Reservation(this);
    }

    /** Whether it should give memory back: it holds more than its part, and its operation more than its share. */
    public boolean isOverdrawn() {
        synchronized (budget) {
            return heldBytes > bytes() && !hasRoomFor(0);
        }
    }

    /** How much of {@link #bytes} other operations cannot take away. */
    public long claimedBytes() {
        synchronized (budget) {
            return account.claimedBytes == 0 ? 0 : portionOf(account.claimedBytes);
        }
    }

    /** Raises {@link #claimedBytes} to this much, if that is possible at once. */
    public void tryClaim(long bytes) {
        synchronized (budget) {
            budget.claims.tryClaim(account, shareThatGives(bytes));
        }
    }

    /**
     * Raises {@link #claimedBytes} to this much, waiting for other queries to end if that is worthwhile.
     *
     * @param rows about how many the caller has to read
     * @return false if the caller is to make do with its share
     */
    public boolean awaitClaim(long bytes, long rows) {
        boolean claimed;
        synchronized (budget) {
            claimed = budget.claims.awaitClaim(account, shareThatGives(bytes), rows);
        }
        requireNotCancelled();
        return claimed;
    }

    /** Tells those who wait for this query's claim that it is getting on. */
    public void noteRowsRead(int rows) {
        synchronized (budget) {
            budget.claims.noteProgress(account, rows);
        }
    }

    /** Throws if this thread, or another that works for the same operation, was interrupted. Long loops call it once a batch. */
    public void requireNotCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            account.cancelled = true;
        }
        if (account.cancelled) {
            throw new CancelledException(account.name + " was interrupted");
        }
    }

    /** Gives back all its parts and reservations. Closing those afterwards, or this again, does nothing. */
    @Override
    public void close() {
        synchronized (budget) {
            if (parent != null && isOpen()) {
                charge(-heldBytes, -stateBytes);
                parent.remove(this);
            }
            closed = true;
        }
        if (closeAccount != null) {
            closeAccount.clean();
        }
    }

    @Override
    public String toString() {
        return parent == null ? name : parent + " / " + name;
    }

    void charge(long moreBytes, long moreState) {
        if (isOpen()) {
            for (Grant grant = this; grant != null; grant = grant.parent) {
                grant.heldBytes += moreBytes;
                grant.stateBytes += moreState;
            }
            budget.update(account, account.heldBytes + moreBytes, account.claimedBytes, account.running);
        }
    }

    /** A part may use what its siblings leave, within the caps and the operation's share. */
    boolean hasRoomFor(long moreBytes) {
        return heldBytes + moreBytes <= capBytes
                && (parent == null ? heldBytes + moreBytes <= bytes() : parent.hasRoomFor(moreBytes));
    }

    long stateOfOperation() {
        return parent == null ? stateBytes : parent.stateOfOperation();
    }

    private boolean isOpen() {
        return !closed && (parent == null ? !account.closed : parent.isOpen());
    }

    private void remove(Grant part) {
        parts.remove(part);
        if (parent == null && parts.isEmpty()) {
            budget.claims.release(account);
            budget.update(account, account.heldBytes, 0, false);
        }
    }

    /** What this grant has when its operation has a share. */
    private long portionOf(long share) {
        return Math.min(capBytes, parent == null ? share : parent.divide(parent.portionOf(share), this));
    }

    /** One part's portion of these bytes. This grant's own state comes off first, and then what a sibling's has beyond its portion. */
    private long divide(long bytes, Grant part) {
        int count = Math.max(1, parts.size());
        long even = bytes / count;
        if (stateBytes == part.stateBytes) {
            return Math.max(1, even);
        }
        long stateOfParts = parts.stream().mapToLong(each -> each.stateBytes).sum();
        long portion = (bytes - (stateBytes - stateOfParts)) / count;
        long excess = parts.stream()
                .filter(each -> !each.equals(part))
                .mapToLong(each -> Math.max(0, each.stateBytes - portion))
                .sum();
        return Math.max(Math.max(1, even / MemoryBudget.FLOOR_DIVISOR), portion - excess / Math.max(1, count - 1));
    }

    /** The least share of the operation, to a kilobyte, that gives this grant these bytes. */
    private long shareThatGives(long bytes) {
        long tooLittle = 0;
        long enough = budget.totalBytes();
        while (enough - tooLittle > 1 << 10) {
            long middle = (tooLittle + enough) / 2;
            if (portionOf(middle) >= bytes) {
                enough = middle;
            } else {
                tooLittle = middle;
            }
        }
        return enough;
    }
}

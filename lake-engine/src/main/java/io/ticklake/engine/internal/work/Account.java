package io.ticklake.engine.internal.work;

import java.lang.ref.WeakReference;

/**
 * What the budget knows of one query or write. It refers to nothing of that operation, so the budget never keeps an
 * abandoned cursor alive. Guarded by the budget's lock.
 */
final class Account {
    final String name;

    long heldBytes;

    /** The share that it is sure of; see {@link ClaimQueue}. */
    long claimedBytes;

    /** The thread that made the claim. It is weak because a thread can refer to its task, and so to a cursor. */
    WeakReference<Thread> claimingThread = new WeakReference<>(null);

    /** Whether it has a part open, and so counts when the budget is divided. */
    boolean running;

    boolean closed;

    /** Read without the lock. */
    volatile boolean cancelled;

    Account(String name) {
        this.name = name;
    }

    long committedBytes() {
        return Math.max(heldBytes, claimedBytes);
    }
}

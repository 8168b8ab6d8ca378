package io.ticklake.engine.internal.work;

/**
 * What the budget knows of one query or write. It refers to nothing of that operation, so the budget never keeps an
 * abandoned cursor alive. Guarded by the budget's lock.
 */
final class Account {
    final String name;

    long heldBytes;

    /** The share that it is sure of; see {@link ClaimQueue}. */
    long claimedBytes;

    /** The id of the thread that made the claim. */
    long claimingThread;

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

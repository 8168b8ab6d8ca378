package io.ticklake.txlog.internal;

import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.store.PutOutcome;
import java.util.Arrays;
import java.util.Optional;

/**
 * The commit point: one put-if-absent of the next version. It is won, lost or unknown.
 *
 * <p>"Exists" alone does not mean lost, because a store's client may repeat a put whose reply went missing and then meet
 * its own object. So every answer but "created" is settled by reading the key back. While nothing is there, the put may
 * still be on its way, and the only safe move is to send the same bytes to the same key again.
 */
final class CommitPut {
    private static final int MAX_SENDS = 5;

    private CommitPut() {}

    /**
     * Whether this content, which must be unique, is now that version.
     *
     * @throws UnknownOutcomeException if the store would not say
     * @throws StorageException if the store refused outright, so that nothing can land
     */
    static boolean wins(LogFolder folder, long version, byte[] content) {
        String key = folder.commitKey(version);
        Backoff backoff = new Backoff();
        RuntimeException failure = null;
        for (int send = 0; send < MAX_SENDS; send++) {
            try {
                if (folder.store().putIfAbsent(key, content, folder.meter()) == PutOutcome.CREATED) {
                    return true;
                }
            } catch (RuntimeException e) {
                if (send == 0 && e instanceof TickLakeException) {
                    throw e;
                }
                failure = e;
            }
            try {
                Optional<byte[]> stored = folder.find(key);
                if (stored.isPresent()) {
                    return Arrays.equals(stored.get(), content);
                }
            } catch (RuntimeException e) {
                failure = e;
            }
            backoff.pause();
        }
        throw new UnknownOutcomeException(
                "The store did not say whether version " + version + " of " + folder.location()
                        + " was committed, and it may still land. Its files are kept; check the history, or repeat the"
                        + " write under the same batch id",
                failure);
    }
}

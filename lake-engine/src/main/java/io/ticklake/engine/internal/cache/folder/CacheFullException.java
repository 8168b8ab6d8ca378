package io.ticklake.engine.internal.cache.folder;

import java.io.IOException;

/** The cache has reached its limit, and all that it holds is in use. */
final class CacheFullException extends IOException {
    private static final long serialVersionUID = 1;

    CacheFullException(long maxBytes) {
        super("the replays that are running fill its limit of " + maxBytes + " bytes");
    }
}

package io.ticklake.importer.internal.unpack;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that an input holds once it is unpacked: the entries of an archive, or else just one. Not thread-safe. */
public interface Members extends Closeable {
    /** How a tar's entries come. A zip's always come in natural order. */
    enum Order {
        AS_STORED,
        /** Costs a second pass over a tar, and a temporary copy of one that is compressed. */
        NATURAL
    }

    /** The next member, or null after the last. The one before is closed, read or not. */
    @Nullable
    Member next() throws IOException;

    /** The {@link Member#name() name} of the member that is open, or that failed to open. */
    String name();

    /** The names of the entries so far that by their content hold no ticks. */
    List<String> leftOut();

    /** The part of the input that has been read, from 0 to 1. */
    double progress();
}

package io.ticklake.txlog.internal;

import io.ticklake.error.CorruptDataException;
import org.jspecify.annotations.Nullable;

/** The cause of a {@link CorruptDataException} that is about one commit, so that the versions before it can be read. */
final class DamagedCommit extends Exception {
    private static final long serialVersionUID = 1L;

    private final long version;

    private DamagedCommit(long version, @Nullable Throwable cause) {
        super("version " + version, cause);
        this.version = version;
    }

    /** The error for a commit, whose {@code problem} names its file. */
    static CorruptDataException error(long version, String problem, @Nullable Throwable cause) {
        return new CorruptDataException(
                problem + "; put it back from a copy of the table's folder", new DamagedCommit(version, cause));
    }

    /** The version that an error is about. The error is thrown again unless there is an earlier one to fall back on. */
    static long versionOf(CorruptDataException error) {
        if (error.getCause() instanceof DamagedCommit commit && commit.version > 0) {
            return commit.version;
        }
        throw error;
    }

    /** The same error with the remedy for a commit that no checkpoint covers, and which so hides all later versions. */
    static CorruptDataException blocking(CorruptDataException error) {
        long version = versionOf(error);
        return new CorruptDataException(
                error.getMessage() + ". Versions up to " + (version - 1)
                        + " can still be read. If there is no copy, stop"
                        + " all writers and move every file of version " + version
                        + " or later out of _delta_log: the table"
                        + " is then at version " + (version - 1) + ", without what those commits did",
                error.getCause());
    }
}

package io.ticklake.store.internal;

import io.ticklake.error.UnsupportedFeatureException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * Allows only plain files and folders inside a table. A table may come from anyone, and a symbolic link in it would let
 * its log name any file on the machine for a scan to read or a vacuum to delete; a pipe would block its reader for ever.
 * A link to a table, or among loose files, is the user's own and is followed.
 */
record TableFence(Path root) {
    private static final String LOG_FOLDER = "_delta_log";

    /** Checks each step from the root down to a path, as far as they exist. */
    Path requirePlainPath(Path path) {
        for (Path step = path; step != null && !step.equals(root); step = step.getParent()) {
            try {
                requirePlain(step, Files.readAttributes(step, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
            } catch (IOException absentOrForbidden) {
                // The operation that follows meets the same, and reports it in its own words.
            }
        }
        return path;
    }

    /** Checks one entry by attributes that were read without following links. */
    void requirePlain(Path entry, BasicFileAttributes attributes) {
        if (!attributes.isSymbolicLink() && !attributes.isOther()) {
            return;
        }
        for (Path above = entry.getParent(); above != null && above.startsWith(root); above = above.getParent()) {
            if (Files.exists(above.resolve(LOG_FOLDER), LinkOption.NOFOLLOW_LINKS)) {
                throw new UnsupportedFeatureException(entry + " is a "
                        + (attributes.isOther() ? "special file" : "symbolic link") + " inside the table " + above
                        + "; put a plain file or folder in its place, or mount the other disk there");
            }
        }
    }
}

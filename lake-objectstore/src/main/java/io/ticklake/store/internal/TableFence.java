package io.ticklake.store.internal;

import io.ticklake.error.UnsupportedFeatureException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.DosFileAttributes;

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
        if (!attributes.isSymbolicLink() && (!attributes.isOther() || isPlainReparsePoint(entry, attributes))) {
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

    /**
     * Windows calls every reparse point "other". OneDrive's files and folders and deduplicated files are reparse points that stay
     * where they are. A junction is one that leads elsewhere.
     */
    private static boolean isPlainReparsePoint(Path entry, BasicFileAttributes attributes) {
        Path folder = entry.getParent();
        try {
            return attributes instanceof DosFileAttributes
                    && folder != null
                    && entry.toRealPath().equals(folder.toRealPath().resolve(entry.getFileName()));
        } catch (IOException leadsNowhere) {
            return false;
        }
    }
}

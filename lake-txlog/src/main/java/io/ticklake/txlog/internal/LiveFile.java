package io.ticklake.txlog.internal;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.internal.Keys;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.codec.UriPaths;
import org.jspecify.annotations.Nullable;

/** A file of a version. Later versions share it, so its statistics are parsed once, and only if someone asks. */
final class LiveFile {
    private final String path;
    private final AddFile action;
    private volatile @Nullable FileEntry entry;

    LiveFile(String path, AddFile action) {
        this.path = path;
        this.action = action;
    }

    AddFile action() {
        return action;
    }

    FileEntry entry(Definition table) {
        FileEntry known = entry;
        if (known == null) {
            if (UriPaths.isAbsolute(action.path()) && UriPaths.isAbsolute(path)) {
                throw new UnsupportedFeatureException("Table " + table.location() + " uses the file " + path
                        + ", which is outside its folder, as in a shallow clone; copy the table instead");
            } else if (!Keys.isValid(path)) {
                throw new CorruptDataException("The log of " + table.location() + " names the file '" + action.path()
                        + "', which is not a path inside its folder");
            }
            try {
                known = table.files().decode(action, path);
            } catch (IllegalArgumentException | InvalidInputException e) {
                throw new CorruptDataException(
                        "The log of " + table.location() + " has bad tags for " + path + ": " + e.getMessage(), e);
            }
            entry = known;
        }
        return known;
    }
}

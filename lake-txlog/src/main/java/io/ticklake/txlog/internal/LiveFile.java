package io.ticklake.txlog.internal;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.internal.Keys;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.codec.FileCodec;
import io.ticklake.txlog.internal.codec.UriPaths;
import org.jspecify.annotations.Nullable;

/** A file of a version. Later versions share it, so its statistics are parsed once for each definition of the table, and only if someone asks. */
final class LiveFile {
    private record Decoded(FileCodec codec, FileEntry entry) {}

    private final String path;
    private final AddFile action;
    private volatile @Nullable Decoded decoded;

    LiveFile(String path, AddFile action) {
        this.path = path;
        this.action = action;
    }

    AddFile action() {
        return action;
    }

    FileId id() {
        return new FileId(path, action.vectorId());
    }

    FileEntry entry(Definition table) {
        Decoded known = decoded;
        if (known == null || known.codec != table.files()) {
            known = new Decoded(table.files(), decode(table));
            decoded = known;
        }
        return known.entry;
    }

    private FileEntry decode(Definition table) {
        requireInside(table, action.path(), path);
        FileEntry entry;
        try {
            entry = table.files().decode(action, path);
        } catch (IllegalArgumentException | InvalidInputException e) {
            throw new CorruptDataException(
                    "The log of " + table.location() + " has "
                            + (action.vector() == null ? "bad tags" : "bad tags or a bad vector") + " for " + path
                            + ": " + e.getMessage(),
                    e);
        }
        String vectorPath = entry.vector() == null ? null : entry.vector().path();
        if (vectorPath != null) {
            requireInside(table, vectorPath, vectorPath);
        }
        return entry;
    }

    private static void requireInside(Definition table, String spelled, String path) {
        if (UriPaths.isAbsolute(spelled) && UriPaths.isAbsolute(path)) {
            throw new UnsupportedFeatureException("Table " + table.location() + " uses the file " + path
                    + ", which is outside its folder, as in a shallow clone; copy the table instead");
        } else if (!Keys.isValid(path)) {
            throw new CorruptDataException("The log of " + table.location() + " names the file '" + spelled
                    + "', which is not a path inside its folder");
        }
    }
}

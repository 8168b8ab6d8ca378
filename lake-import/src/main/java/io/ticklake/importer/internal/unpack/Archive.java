package io.ticklake.importer.internal.unpack;

import io.ticklake.error.UnsupportedFeatureException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The files in a zip or a tar, without its folders. */
interface Archive extends Closeable {
    /** The next entry, or null after the last. The one before can no longer be read. */
    @Nullable
    Entry next() throws IOException;

    /** A file in an archive. It is opened only if it is wanted, and refused only then. */
    interface Entry {
        String name();

        /** The caller closes the stream. */
        InputStream open() throws IOException;
    }

    static UnsupportedFeatureException notPlainFile() {
        return new UnsupportedFeatureException(
                "it is a link or a special file; unpack the archive, and import its folder");
    }
}

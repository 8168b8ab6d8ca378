package io.ticklake.importer.internal.load;

import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/**
 * A file to load, as it was when the load began.
 *
 * @param path as the user wrote it, for messages
 * @param fullName the absolute path with forward slashes, for name patterns
 */
public record Input(Path path, String fullName, Path realPath, long bytes, FileTime modified) {
    static Input of(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new InvalidInputException(path + " is not a regular file; save what a pipe gives to a file first");
        }
        String fullName = path.toAbsolutePath()
                .normalize()
                .toString()
                .replace(path.getFileSystem().getSeparator(), "/");
        return new Input(path, fullName, path.toRealPath(), attributes.size(), attributes.lastModifiedTime());
    }

    /** The rows that were read must be those of the bytes that are recorded. */
    void requireUnchanged() throws IOException {
        if (!equals(of(path))) {
            throw new InvalidInputException("it changed while it was being loaded; load it once it is complete");
        }
    }
}

package io.ticklake.importer.internal.load;

import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.regex.Pattern;

/**
 * A file to load, as it was when the load began.
 *
 * @param path as the user wrote it, for messages
 * @param fullName the absolute path with forward slashes, for name patterns
 */
public record Input(Path path, String fullName, Path realPath, long bytes, FileTime modified) {
    private static final Pattern PACKING = Pattern.compile("(?i)(\\.csv)?(\\.(gz|zst|zip))?(~|\\.bak|\\.orig)?$");
    /** What browsers and file managers add to the name of a second copy. */
    private static final Pattern COPY = Pattern.compile("(?i)( ?\\(\\d+\\)|( -)? copy( \\d+)?)+(?=\\.|$)");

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

    /** The same for t.csv, t.csv.gz, t.zip and the backup t.csv~ in one folder. */
    String place() {
        return PACKING.matcher(realPath.toString()).replaceFirst("");
    }

    /** The same for t.csv and "t (1).csv", in any folder. */
    String originalName() {
        String name = COPY.matcher(realPath.getFileName().toString()).replaceAll("");
        return PACKING.matcher(name).replaceFirst("");
    }

    /** The rows that were read must be those of the bytes that are recorded. */
    void requireUnchanged() throws IOException {
        if (!equals(of(path))) {
            throw new InvalidInputException("it changed while it was being loaded; load it once it is complete");
        }
    }
}

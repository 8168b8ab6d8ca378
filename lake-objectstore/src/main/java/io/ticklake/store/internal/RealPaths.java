package io.ticklake.store.internal;

import io.ticklake.error.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds where a local path leads, however it is spelled. */
public final class RealPaths {
    private static final String LOG_FOLDER = "_delta_log";

    /** As many as Linux follows. */
    private static final int MAX_LINKS = 40;

    private RealPaths() {}

    /** As {@link Path#toRealPath}, but neither the file, its folders nor a link's target need exist yet. */
    public static Path of(Path path) {
        try {
            return follow(path.toAbsolutePath(), 0);
        } catch (IOException e) {
            throw LocalFiles.failure("follow", path, e);
        }
    }

    /** The Delta table that a path lies in, as it is spelled or where its links lead. */
    public static Optional<Path> tableAround(Path path) {
        return Stream.of(path.toAbsolutePath().normalize(), of(path))
                .flatMap(RealPaths::withFolders)
                .filter(step -> Files.isDirectory(step.resolve(LOG_FOLDER)))
                .findFirst();
    }

    /** A path, and then each folder above it. */
    public static Stream<Path> withFolders(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent);
    }

    private static Path follow(Path path, int links) throws IOException {
        Path folder = path.getParent();
        if (folder == null) {
            return path;
        } else if (links > MAX_LINKS) {
            throw new StorageException("The symbolic links at " + path + " go in a circle", false, null);
        }
        Path step = follow(folder, links).resolve(path.getFileName()).normalize();
        return Files.isSymbolicLink(step) ? follow(step.resolveSibling(Files.readSymbolicLink(step)), links + 1) : step;
    }
}

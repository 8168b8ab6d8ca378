package io.ticklake.engine.internal.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A store deletes only files, which on a disk leaves their folders behind. */
final class EmptyFolders {
    private static final Logger LOG = LoggerFactory.getLogger(EmptyFolders.class);

    private EmptyFolders() {}

    /** Removes every folder that holds no file, the root included. */
    static void removeWithin(Path root) {
        try (Stream<Path> contents = Files.walk(root)) {
            contents.filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                    .sorted(Comparator.reverseOrder())
                    .forEach(folder -> folder.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("Could not remove the empty folders in {}", root, e);
        }
    }
}

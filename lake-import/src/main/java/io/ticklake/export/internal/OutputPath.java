package io.ticklake.export.internal;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.RealPaths;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A local file that is about to be written, with the checks that it harms no table and no input. Files are compared by
 * identity, so neither another spelling nor a symbolic or hard link gets past them.
 */
public final class OutputPath {
    private final Path given;
    private final Path real;

    private OutputPath(Path given) {
        this.given = given;
        this.real = RealPaths.of(given);
    }

    /** Refuses a URI, a place in any table, and what is not a regular file. */
    public static OutputPath of(Path file) {
        OutputPath output = new OutputPath(Locations.requireLocal(file, "An output"));
        RealPaths.tableAround(file).ifPresent(table -> {
            throw output.refusal("it lies in the table " + table + "; name a file outside that folder");
        });
        if (RealPaths.withFolders(output.real).anyMatch(step -> step.endsWith("_delta_log"))) {
            throw output.refusal("a folder named _delta_log is a table's log; name a file outside it");
        } else if (Stream.of(file, output.real).anyMatch(path -> Files.exists(path) && !Files.isRegularFile(path))) {
            throw output.refusal("it is a folder, a pipe or a device; name a regular file");
        }
        return output;
    }

    /** Refuses a place in a table or file that is read or written, as a store locates it. It need not exist yet. */
    public void requireApartFrom(String location) {
        Locations.onDisk(location).ifPresent(this::requireApartFrom);
    }

    /** Refuses to be this file, or to lie in this folder or anywhere that a link in it leads to. */
    public void requireApartFrom(Path input) {
        if (real.startsWith(RealPaths.of(input))
                || !namesBelow(input, Integer.MAX_VALUE).isEmpty()) {
            throw refusal(
                    Files.isRegularFile(input) || real.equals(RealPaths.of(input))
                            ? "it is the input " + input + "; name another file"
                            : "it would become part of " + input + "; name a file outside that folder");
        }
    }

    /** The paths, relative to a root, under which a walk of this depth that follows links would find the output. */
    public List<Path> namesBelow(Path root, int depth) {
        try {
            Search search = new Search();
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), depth, search);
            return search.found.stream().map(root::relativize).toList();
        } catch (IOException e) {
            throw new StorageException("Cannot tell whether " + given + " is part of " + root + ": " + e, false, e);
        }
    }

    /** The error for this output, with its cause and what settles it. */
    public InvalidInputException refusal(String reason) {
        return new InvalidInputException("Cannot write " + given + ": " + reason);
    }

    /** The same for all names of a file. Windows gives no file key, so hard links are not seen there. */
    private static Object identity(Path path, BasicFileAttributes attributes) {
        return attributes.fileKey() != null ? attributes.fileKey() : RealPaths.of(path);
    }

    /** A walk that looks for the output and for the folders above it. */
    private final class Search extends SimpleFileVisitor<Path> {
        /** For each of these that exists, by its identity, the way from there to the output. */
        private final Map<Object, Path> ways = new HashMap<>();

        private final List<Path> found = new ArrayList<>();

        Search() throws IOException {
            for (Path step : RealPaths.withFolders(real).filter(Files::exists).toList()) {
                ways.put(identity(step, Files.readAttributes(step, BasicFileAttributes.class)), step.relativize(real));
            }
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return visitFile(folder, attributes);
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            Path way = ways.get(identity(file, attributes));
            if (way != null) {
                found.add(file.resolve(way));
            } else if (attributes.isSymbolicLink() && RealPaths.of(file).equals(real)) {
                // A link whose target does not exist yet.
                found.add(file);
            }
            return FileVisitResult.CONTINUE;
        }

        /** A writer may just have removed it. If it matters, whoever reads the input reports it. */
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
        }
    }
}

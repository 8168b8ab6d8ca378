package io.ticklake.importer.internal.load;

import io.ticklake.error.InvalidInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the Delta table that a path lies in. Its folders also hold removed files, and only its log knows which. */
final class Tables {
    private final Map<Path, Boolean> isTable = new HashMap<>();

    Optional<Path> around(Path path) {
        for (Path at = path.toAbsolutePath().normalize(); at != null; at = at.getParent()) {
            if (isTable.computeIfAbsent(at, folder -> Files.isDirectory(folder.resolve("_delta_log")))) {
                return Optional.of(at);
            }
        }
        return Optional.empty();
    }

    static InvalidInputException refusal(String input, Path table) {
        return new InvalidInputException(input + " leads into the Delta table " + table
                + ", of whose files only its log knows which count; run 'ticklake scan " + table
                + " --out x.parquet', and import that");
    }
}

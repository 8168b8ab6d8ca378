package io.ticklake.importer.internal.load;

import io.ticklake.error.InvalidInputException;
import io.ticklake.store.internal.RealPaths;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the Delta table that a path lies in. Its folders also hold removed files, and only its log knows which. */
final class Tables {
    private final Map<Path, Optional<Path>> byFolder = new HashMap<>();

    /** The table of a file's folder. A link to a single file is the user's own choice of it. */
    Optional<Path> around(Path file) {
        return byFolder.computeIfAbsent(file.toAbsolutePath().getParent(), RealPaths::tableAround);
    }

    static InvalidInputException refusal(String input, Path table) {
        return new InvalidInputException(input + " leads into the Delta table " + table
                + ", of whose files only its log knows which count; run 'ticklake scan " + table
                + " --out x.parquet', and import that");
    }
}

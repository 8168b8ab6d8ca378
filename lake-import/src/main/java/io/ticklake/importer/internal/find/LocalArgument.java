package io.ticklake.importer.internal.find;

import static java.util.Objects.requireNonNull;

import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.NotFoundException;
import io.ticklake.export.internal.OutputPath;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.RealPaths;
import io.ticklake.store.internal.UriSecrets;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path or glob on a disk. Links are followed. */
final class LocalArgument implements Argument {
    private final String text;
    private final @Nullable Glob glob;
    private final Map<Path, Optional<Path>> tablesByFolder = new HashMap<>();

    /** Takes a path, a {@code file:} URI or a glob, and refuses any other URI. */
    LocalArgument(String given) {
        UriSecrets.refuseIn(given, "An input");
        this.glob = Locations.isFileUri(given) || new File(given).exists()
                ? null
                : Glob.of(given).orElse(null);
        this.text =
                glob != null ? given : Locations.localPath(given, "An input").toString();
        Locations.requireLocal(root(), "An input");
    }

    static String withSlashes(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    /** Refuses an output that this is, or would find once it is written. */
    void requireApart(OutputPath output) {
        if (glob == null) {
            output.requireApartFrom(root());
        } else if (output.namesBelow(root(), glob.depth()).stream().anyMatch(glob::matches)) {
            throw output.refusal("the input " + text + " would take it too; name a file that it does not match");
        }
    }

    @Override
    public Optional<TableInput> table(BulkAccess engine) {
        if (glob != null || !Files.isDirectory(root().resolve("_delta_log"))) {
            return Optional.empty();
        }
        Path real = RealPaths.of(root());
        ObjectStore store = Stores.local(requireNonNull(real.getParent()));
        return Optional.of(TableInput.open(
                text, real.toString(), engine, store, real.getFileName().toString()));
    }

    @Override
    public Optional<String> file() {
        return Optional.of(text).filter(path -> glob == null && Files.exists(root()) && !Files.isDirectory(root()));
    }

    @Override
    public List<String> search() throws IOException {
        Path root = root();
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        // A link that leads nowhere is found, so that it is refused and not passed over.
        try (Stream<Path> paths =
                Files.walk(root, glob == null ? Integer.MAX_VALUE : glob.depth(), FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(
                            path -> Files.isRegularFile(path) || (Files.isSymbolicLink(path) && !Files.exists(path)))
                    .filter(path -> !FileNames.isHidden(withSlashes(root.relativize(path))))
                    .filter(path -> glob == null || glob.matches(root.relativize(path)))
                    .map(Path::toString)
                    .toList();
        }
    }

    /** That of the file's folder. A link to a single file is the user's own choice of it. */
    @Override
    public Optional<String> tableAround(String file) {
        return tablesByFolder
                .computeIfAbsent(Path.of(file).toAbsolutePath().getParent(), RealPaths::tableAround)
                .map(Path::toString);
    }

    @Override
    public StoredFile open(String file) throws IOException {
        Path path = Path.of(file);
        if (!Files.exists(path)) {
            throw new NotFoundException(file + " is a link that leads nowhere; mend or remove it");
        }
        return StoredFile.Local.of(path);
    }

    private Path root() {
        try {
            return Path.of(glob == null ? text : glob.root());
        } catch (InvalidPathException e) {
            throw Glob.invalid(text, e);
        }
    }
}

package io.ticklake.store.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.store.ObjectInfo;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists a tree of files in the order of their keys, looking only at the entries that can qualify. */
final class FolderListing {
    /** A folder's key ends in {@code /}, which sorts it where its objects belong. */
    private record Entry(String key, Path path, BasicFileAttributes attributes) {}

    private final TableFence fence;

    FolderListing(TableFence fence) {
        this.fence = fence;
    }

    /** The objects in {@code folder}, whose own key is {@code folderKey}, and in the folders below it. */
    Stream<ObjectInfo> objects(Path folder, String folderKey, String prefix, String afterKey) {
        Predicate<String> mayQualify = key -> key.startsWith(prefix)
                && (Keys.ORDER.compare(key + "/", afterKey) > 0 || afterKey.startsWith(key + "/"));
        return entries(folder, folderKey, mayQualify).stream().flatMap(entry -> {
            BasicFileAttributes file = entry.attributes();
            if (file.isDirectory()) {
                return objects(entry.path(), entry.key(), prefix, afterKey);
            }
            return Keys.ORDER.compare(entry.key(), afterKey) > 0
                    ? Stream.of(describe(entry.key(), file))
                    : Stream.empty();
        });
    }

    static ObjectInfo describe(String key, BasicFileAttributes file) {
        return new ObjectInfo(key, file.size(), file.lastModifiedTime().toInstant());
    }

    List<String> folders(Path folder) {
        return entries(folder, "", key -> true).stream()
                .filter(entry -> entry.attributes().isDirectory())
                .map(entry -> entry.path().getFileName().toString())
                .sorted(Keys.ORDER)
                .toList();
    }

    private List<Entry> entries(Path folder, String folderKey, Predicate<String> wanted) {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                String name = child.getFileName().toString();
                String key = folderKey + name;
                BasicFileAttributes attributes = wanted.test(key) && !StagedFile.isStaged(name) ? stat(child) : null;
                if (attributes != null) {
                    entries.add(new Entry(attributes.isDirectory() ? key + "/" : key, child, attributes));
                }
            }
        } catch (NoSuchFileException | NotDirectoryException e) {
            return List.of();
        } catch (DirectoryIteratorException e) {
            throw LocalFiles.failure("list", folder, requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw LocalFiles.failure("list", folder, e);
        }
        entries.sort(Comparator.comparing(Entry::key, Keys.ORDER));
        return entries;
    }

    private @Nullable BasicFileAttributes stat(Path path) throws IOException {
        try {
            BasicFileAttributes own = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            fence.requirePlain(path, own);
            return own.isSymbolicLink() ? Files.readAttributes(path, BasicFileAttributes.class) : own;
        } catch (NoSuchFileException deletedMeanwhile) {
            return null;
        }
    }
}

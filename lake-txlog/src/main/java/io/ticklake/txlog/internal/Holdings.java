package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.Vacuum;
import io.ticklake.internal.DataFileNames;
import io.ticklake.store.ObjectInfo;
import io.ticklake.txlog.internal.action.RemoveFile;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Why the files that a table's latest version lacks are still stored. The fields mean what they do in {@link
 * io.ticklake.TableStatus}. The log does not keep a removed file's size, so that comes from a listing.
 */
public record Holdings(
        SortedMap<String, Long> bytesByTag,
        long taggedBytes,
        long oldBytes,
        long expiredBytes,
        List<String> missingFiles) {
    /** For a table that is not looked into. */
    public static final Holdings NONE = new Holdings(Collections.emptySortedMap(), 0, 0, 0, List.of());

    /** {@code expired} is what a vacuum would delete of the {@code listed} files. */
    static Holdings of(LogFolder folder, LogState latest, Map<String, ObjectInfo> listed, Vacuum.Report expired) {
        SortedMap<String, Long> bytesByTag = new TreeMap<>();
        Set<String> live = latest.livePaths();
        Set<String> tagged = new HashSet<>();
        latest.marks().tags().forEach((tag, version) -> {
            Set<String> files = keptFor(version, folder, latest);
            files.removeIf(live::contains);
            bytesByTag.put(tag, bytesOf(files, listed));
            tagged.addAll(files);
        });
        Set<String> old = latest.removedPaths();
        old.removeIf(path -> live.contains(path) || tagged.contains(path));
        expired.files().forEach(old::remove);
        Set<String> storedNames =
                listed.keySet().stream().map(DataFileNames::nameOf).collect(Collectors.toSet());
        List<String> missing = live.stream()
                .filter(path -> !storedNames.contains(DataFileNames.nameOf(path)))
                .toList();
        return new Holdings(
                Collections.unmodifiableSortedMap(bytesByTag),
                bytesOf(tagged, listed),
                bytesOf(old, listed),
                expired.bytes(),
                missing);
    }

    /** At least the removed files that vacuum keeps for a version. As in {@link KeptFiles}, the tombstones usually tell. */
    private static Set<String> keptFor(long version, LogFolder folder, LogState latest) {
        Set<String> files = new HashSet<>();
        boolean inDoubt = false;
        for (RemoveFile tombstone : latest.tombstones().values()) {
            RemoveFile.Lifespan lifespan = requireNonNull(tombstone.lifespan());
            Long from = lifespan.from();
            if (from == null || from >= lifespan.until()) {
                inDoubt |= version < lifespan.until();
            } else if (from <= version && version < lifespan.until()) {
                latest.definition().paths().objectsOf(tombstone).forEach(files::add);
            }
        }
        if (inDoubt) {
            files.addAll(new LogReader(folder).at(version).livePaths());
        }
        return files;
    }

    private static long bytesOf(Set<String> paths, Map<String, ObjectInfo> listed) {
        return paths.stream()
                .map(listed::get)
                .filter(Objects::nonNull)
                .mapToLong(ObjectInfo::bytes)
                .sum();
    }
}

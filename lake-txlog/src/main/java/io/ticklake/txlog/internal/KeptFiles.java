package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.txlog.internal.action.RemoveFile;
import io.ticklake.txlog.internal.codec.UriPaths;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** The data files that vacuum must leave: those of every version from a horizon to the latest, and of every tagged one. */
record KeptFiles(LogFolder folder, LogState latest, long horizon) {
    /**
     * From the tombstones' lifespans, at no request. The log is read only for tombstones that do not say when their file
     * came, as in another writer's checkpoint. It may name a few more files than {@link #byReplay} does, and never fewer,
     * provided that no tombstone has been dropped.
     */
    Set<String> byTombstones() {
        Set<String> kept = new HashSet<>(latest.live().keySet());
        NavigableSet<Long> tagged = new TreeSet<>(latest.marks().tags().values());
        long unknownUntil = 0;
        for (Map.Entry<String, RemoveFile> tombstone : latest.tombstones().entrySet()) {
            RemoveFile.Lifespan lifespan = requireNonNull(tombstone.getValue().lifespan());
            Long from = lifespan.from();
            if (from == null || from >= lifespan.until()) {
                unknownUntil = Math.max(unknownUntil, lifespan.until());
            } else if (lifespan.until() > horizon
                    || !tagged.subSet(from, lifespan.until()).isEmpty()) {
                kept.add(tombstone.getKey());
            }
        }
        kept.addAll(removedUpTo(unknownUntil));
        kept.addAll(ofTagsBelow(unknownUntil));
        return kept;
    }

    /** From every commit since the horizon, and each older tag's state. */
    Set<String> byReplay() {
        Set<String> kept = new HashSet<>(latest.live().keySet());
        kept.addAll(removedUpTo(latest.version()));
        kept.addAll(ofTagsBelow(horizon));
        return kept;
    }

    /** A file of a version from the horizon on is either still live, or was removed by a later commit. */
    private Set<String> removedUpTo(long last) {
        Set<String> removed = new HashSet<>();
        if (last > horizon) {
            UriPaths paths = new UriPaths(folder.location());
            for (long version = Math.max(horizon + 1, folder.oldestCommit());
                    version <= Math.min(last, latest.version());
                    version++) {
                folder.commit(version)
                        .all(RemoveFile.class)
                        .forEach(remove -> removed.add(paths.decode(remove.path())));
            }
        }
        return removed;
    }

    private Set<String> ofTagsBelow(long limit) {
        Set<String> files = new HashSet<>();
        for (long tagged : new TreeSet<>(latest.marks().tags().values()).headSet(Math.min(limit, horizon))) {
            files.addAll(new LogReader(folder).at(tagged).live().keySet());
        }
        return files;
    }
}

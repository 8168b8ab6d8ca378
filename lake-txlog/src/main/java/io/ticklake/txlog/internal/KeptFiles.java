package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.txlog.internal.action.RemoveFile;
import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** The data files and files of deletion vectors that vacuum must leave: those of every version from a horizon to the latest, and of every tagged one. */
record KeptFiles(LogFolder folder, LogState latest, long horizon) {
    /**
     * From the tombstones' lifespans, at no request. The log is read only for tombstones that do not say when their file
     * came, as in another writer's checkpoint. It may name a few more files than {@link #byReplay} does, and never fewer,
     * provided that no tombstone has been dropped.
     */
    Set<String> byTombstones() {
        Set<String> kept = latest.livePaths();
        NavigableSet<Long> tagged = new TreeSet<>(latest.marks().tags().values());
        long unknownUntil = 0;
        for (RemoveFile tombstone : latest.tombstones().values()) {
            RemoveFile.Lifespan lifespan = requireNonNull(tombstone.lifespan());
            Long from = lifespan.from();
            if (from == null || from >= lifespan.until()) {
                unknownUntil = Math.max(unknownUntil, lifespan.until());
            } else if (lifespan.until() > horizon
                    || !tagged.subSet(from, lifespan.until()).isEmpty()) {
                latest.definition().paths().objectsOf(tombstone).forEach(kept::add);
            }
        }
        kept.addAll(removedUpTo(unknownUntil));
        kept.addAll(ofTagsBelow(unknownUntil));
        return kept;
    }

    /** From every commit since the horizon, and each older tag's state. */
    Set<String> byReplay() {
        Set<String> kept = latest.livePaths();
        kept.addAll(removedUpTo(latest.version()));
        kept.addAll(ofTagsBelow(horizon));
        return kept;
    }

    /** A file of a version from the horizon on is either still live, or was removed by a later commit. */
    private Set<String> removedUpTo(long last) {
        Set<String> removed = new HashSet<>();
        if (last > horizon) {

            for (long version = Math.max(horizon + 1, folder.oldestCommit());
                    version <= Math.min(last, latest.version());
                    version++) {
                removed.addAll(latest.pathsOf(folder.commit(version).all(RemoveFile.class)));
            }
        }
        return removed;
    }

    private Set<String> ofTagsBelow(long limit) {
        Set<String> files = new HashSet<>();
        for (long tagged : new TreeSet<>(latest.marks().tags().values()).headSet(Math.min(limit, horizon))) {
            files.addAll(new LogReader(folder).at(tagged).livePaths());
        }
        return files;
    }
}

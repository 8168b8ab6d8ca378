package io.ticklake.engine.internal.cache;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.engine.internal.cache.folder.CacheFolder;
import io.ticklake.engine.internal.cache.folder.EntryName;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries that an ordered scan needs, one for each {@link Stretch}. The filter's times are kept out of their keys, so
 * that a narrower range finds the entries of a wider one. Not thread-safe.
 */
public final class ScanEntries {
    private final CacheFolder folder;
    private final Column time;
    private final KeySet times;
    private final Predicate otherConditions;
    private final EntryKeys keys;
    private final List<Stretch> stretches;

    /** The files have bounds on their times. */
    public ScanEntries(CacheFolder folder, FileSet files, Predicate predicate, Schema columns) {
        this.folder = folder;
        this.time = files.timeColumn();
        KeySet wanted = KeySet.FULL;
        List<Predicate> others = new ArrayList<>();
        for (Predicate term :
                predicate instanceof Predicate.Junction all && all.conjunction() ? all.terms() : List.of(predicate)) {
            if (term instanceof Predicate.Leaf leaf && leaf.column().name().equals(time.name())) {
                wanted = wanted.intersect(leaf.keys());
            } else {
                others.add(term);
            }
        }
        this.times = wanted;
        this.otherConditions = Predicate.join(true, others);
        this.keys = new EntryKeys(files, columns);
        this.stretches = new StretchCutter(files).cut(files.candidates(otherConditions), times);
    }

    /** How many entries the scan needs. */
    public int count() {
        return stretches.size();
    }

    /** How many of them the cache has now. */
    public int countPresent() {
        return (int) stretches.stream().filter(stretch -> find(stretch) != null).count();
    }

    List<Stretch> stretches() {
        return stretches;
    }

    /** The times that the scan wants of a stretch. An entry may have more. */
    Predicate.Leaf timesOf(Stretch stretch) {
        return new Predicate.Leaf(time, times.intersect(stretch.times()), false);
    }

    /** The name under which the scan's rows of a stretch are kept. If its times have holes, they are part of the key. */
    EntryName nameOf(Stretch stretch) {
        return name(stretch, hasHoles(stretch) ? otherConditions.and(timesOf(stretch)) : otherConditions);
    }

    /** An entry that has the scan's rows of a stretch, if there is one. */
    @Nullable
    EntryName find(Stretch stretch) {
        EntryName found = folder.find(nameOf(stretch));
        return found == null && hasHoles(stretch) ? folder.find(name(stretch, otherConditions)) : found;
    }

    private boolean hasHoles(Stretch stretch) {
        return timesOf(stretch).keys().edges().size() > 2;
    }

    private EntryName name(Stretch stretch, Predicate filter) {
        return new EntryName(keys.of(stretch.files(), filter), stretch.first(), stretch.last());
    }
}

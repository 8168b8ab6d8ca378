package io.ticklake.engine.internal.keys;

import io.ticklake.TableSpec;
import io.ticklake.internal.FileEntry;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the files of a list that overlap an {@link Extent}, without a look at each of them. */
public final class OverlapIndex {
    private final List<FileEntry> files;
    private final List<Extent> extents;

    /** The files' places in the list, by their first time. */
    private final int[] byFirst;

    /** For each place in {@link #byFirst}, the latest time of the files up to it. */
    private final long[] reach;

    public OverlapIndex(TableSpec table, List<FileEntry> files) {
        this.files = files;
        extents = files.stream().map(file -> Extent.of(table, List.of(file))).toList();
        byFirst = IntStream.range(0, files.size())
                .boxed()
                .sorted(Comparator.comparingLong(place -> extents.get(place).first()))
                .mapToInt(place -> place)
                .toArray();
        reach = Arrays.stream(byFirst)
                .mapToLong(place -> extents.get(place).last())
                .toArray();
        for (int i = 1; i < reach.length; i++) {
            reach[i] = Math.max(reach[i], reach[i - 1]);
        }
    }

    /** The overlapping files, in the list's order. */
    public List<FileEntry> overlapping(Extent extent) {
        return overlapping(extent, place -> true);
    }

    /** The overlapping files whose places in the list pass a test, in the list's order. */
    public List<FileEntry> overlapping(Extent extent, IntPredicate wanted) {
        int low = 0;
        for (int high = reach.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (reach[middle] < extent.first()) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Arrays.stream(byFirst, low, byFirst.length)
                .takeWhile(place -> extents.get(place).first() <= extent.last())
                .filter(place -> wanted.test(place) && extents.get(place).overlaps(extent))
                .sorted()
                .mapToObj(files::get)
                .toList();
    }
}

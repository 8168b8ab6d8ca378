package io.ticklake.internal.filter;

import io.ticklake.internal.Key;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of keys as the points at which membership flips: walking up from below all keys, which are members if {@code
 * startsInside}, each edge is the first key of the other kind. Every comparison, list and negation of one column is such
 * a set, so pruning and row tests each need one rule.
 */
public record KeySet(boolean startsInside, List<Key> edges) {
    public static final KeySet EMPTY = new KeySet(false, List.of());
    public static final KeySet FULL = new KeySet(true, List.of());

    /** The keys from {@code first} on; none if it is null, which stands for a key above all keys. */
    public static KeySet from(@Nullable Key first) {
        return first == null ? EMPTY : new KeySet(false, List.of(first));
    }

    /** The keys from {@code first} to {@code last}, both included. */
    public static KeySet closed(Key first, Key last) {
        return from(first).intersect(from(last.successor()).complement());
    }

    /** The union of many sets, by halves, so that a long list costs n log n. */
    public static KeySet union(List<KeySet> sets) {
        int half = sets.size() / 2;
        return switch (sets.size()) {
            case 0 -> EMPTY;
            case 1 -> sets.get(0);
            default -> union(sets.subList(0, half)).union(union(sets.subList(half, sets.size())));
        };
    }

    public KeySet complement() {
        return new KeySet(!startsInside, edges);
    }

    public KeySet union(KeySet other) {
        return complement().intersect(other.complement()).complement();
    }

    public KeySet intersect(KeySet other) {
        List<Key> merged = new ArrayList<>();
        boolean inside = startsInside && other.startsInside;
        int mine = 0;
        int theirs = 0;
        while (mine < edges.size() || theirs < other.edges.size()) {
            int order = mine == edges.size()
                    ? 1
                    : theirs == other.edges.size() ? -1 : edges.get(mine).compareTo(other.edges.get(theirs));
            Key edge = order <= 0 ? edges.get(mine) : other.edges.get(theirs);
            mine += order <= 0 ? 1 : 0;
            theirs += order >= 0 ? 1 : 0;
            if (inside != (insideAfter(mine) && other.insideAfter(theirs))) {
                inside = !inside;
                merged.add(edge);
            }
        }
        return new KeySet(startsInside && other.startsInside, merged);
    }

    public boolean contains(Key key) {
        return insideAfter(edgesUpTo(key));
    }

    /** How many of the keys from {@code min} to {@code max} are members; a null bound is open. */
    public Verdict covers(@Nullable Key min, @Nullable Key max) {
        int below = min == null ? 0 : edgesUpTo(min);
        int within = max == null ? edges.size() : edgesUpTo(max);
        return below != within ? Verdict.SOME : insideAfter(below) ? Verdict.ALL : Verdict.NONE;
    }

    /** Whether the keys that follow this many edges are members. */
    boolean insideAfter(int edgeCount) {
        return startsInside == (edgeCount % 2 == 0);
    }

    private int edgesUpTo(Key key) {
        int found = Collections.binarySearch(edges, key);
        return found >= 0 ? found + 1 : -found - 1;
    }
}

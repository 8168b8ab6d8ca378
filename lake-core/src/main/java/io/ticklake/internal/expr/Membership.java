package io.ticklake.internal.expr;

import static io.ticklake.internal.expr.Comparisons.below;
import static io.ticklake.internal.expr.Comparisons.rank;

import io.ticklake.internal.Key;
import io.ticklake.internal.batch.EntryMemo;
import io.ticklake.internal.filter.KeySet;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** The loops that test whether each value is in a set that is known beforehand. */
final class Membership {
    private static final long INFINITY = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);

    private Membership() {}

    static Program.Loop of(Register in, KeySet keys) {
        if (in.isText()) {
            return ofText(in, id -> keys.contains(Key.of(in.texts.copyOf(id))));
        }
        long start = keys.startsInside() ? 1 : 0;
        if (in.wide) {
            return ofWide(in, start, keys.edges());
        }
        long[] edges = keys.edges().stream().mapToLong(Key::asLong).toArray();
        boolean floating = in.type.isFloatingPoint();
        if (floating && edges.length == 1 && edges[0] > 0 && edges[0] <= INFINITY) {
            return (out, count) -> onePositiveEdge(in.values, start, edges[0], out.values, count);
        }
        return switch (edges.length) {
            case 1 -> (out, count) -> oneEdge(in.values, floating, start, edges[0], out.values, count);
            case 2 -> (out, count) -> twoEdges(in.values, floating, start, edges, out.values, count);
            default -> (out, count) -> anyEdges(in.values, floating, start, edges, out.values, count);
        };
    }

    /** Judges each distinct text once, by its id. */
    static Program.Loop ofText(Register in, IntPredicate isMember) {
        EntryMemo verdicts = new EntryMemo();
        return (out, count) -> {
            int[] known = verdicts.over(in.texts);
            for (int i = 0; i < count; i++) {
                if (out.states[i] == 0) {
                    int id = (int) in.values[i];
                    if (known[id] == EntryMemo.UNSET) {
                        known[id] = isMember.test(id) ? 1 : 0;
                    }
                    out.values[i] = known[id];
                }
            }
        };
    }

    private static void oneEdge(long[] values, boolean floating, long start, long edge, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = below(floating ? rank(values[i]) : values[i], edge) ^ start ^ 1;
        }
    }

    /** The usual test of a double needs no ranks: it has passed the edge if its bits have and it has no sign, or if it is NaN. */
    private static void onePositiveEdge(long[] bits, long start, long edge, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            long passed = ((edge - 1 - bits[i]) & ~bits[i]) | (INFINITY - (bits[i] & Long.MAX_VALUE));
            out[i] = (passed >>> (Long.SIZE - 1)) ^ start;
        }
    }

    private static void twoEdges(long[] values, boolean floating, long start, long[] edges, long[] out, int count) {
        long first = edges[0];
        long second = edges[1];
        for (int i = 0; i < count; i++) {
            long key = floating ? rank(values[i]) : values[i];
            out[i] = below(key, first) ^ below(key, second) ^ start;
        }
    }

    private static void anyEdges(long[] values, boolean floating, long start, long[] edges, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            int found = Arrays.binarySearch(edges, floating ? rank(values[i]) : values[i]);
            out[i] = (start + (found >= 0 ? found + 1 : -found - 1)) & 1;
        }
    }

    private static Program.Loop ofWide(Register in, long start, List<Key> edges) {
        long[] highs = edges.stream()
                .mapToLong(edge -> Int128.decodeHigh(edge.asBytes(), 0))
                .toArray();
        long[] lows = edges.stream()
                .mapToLong(edge -> Int128.decodeLow(edge.asBytes(), 0))
                .toArray();
        return (out, count) -> {
            for (int i = 0; i < count; i++) {
                out.values[i] = (start + edgesUpTo(highs, lows, in.highs[i], in.values[i])) & 1;
            }
        };
    }

    private static int edgesUpTo(long[] highs, long[] lows, long high, long low) {
        int passed = 0;
        int end = highs.length;
        while (passed < end) {
            int middle = (passed + end) >>> 1;
            if (Int128.compare(highs[middle], lows[middle], high, low) <= 0) {
                passed = middle + 1;
            } else {
                end = middle;
            }
        }
        return passed;
    }
}

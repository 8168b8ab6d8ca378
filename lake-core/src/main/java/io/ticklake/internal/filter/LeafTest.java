package io.ticklake.internal.filter;

import io.ticklake.internal.Key;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.EntryMemo;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;

/** The loops that test one column's values against one {@link Predicate.Leaf}. */
final class LeafTest {
    private final Predicate.Leaf leaf;
    private final EntryMemo verdicts = new EntryMemo();
    private final long[] fixedEdges;

    LeafTest(Predicate.Leaf leaf) {
        this.leaf = leaf;
        fixedEdges = leaf.keys().edges().stream()
                .filter(Key.Fixed.class::isInstance)
                .mapToLong(Key::asLong)
                .toArray();
    }

    void test(Vector vector, int offset, int count, byte[] mask) {
        if (vector instanceof BytesVector text) {
            testBytes(text, offset, count, mask);
        } else if (vector instanceof LongVector longs) {
            testLongs(longs.values(), vector.type().isFloatingPoint(), offset, count, mask);
        } else {
            testInts(((IntVector) vector).values(), vector.type().isFloatingPoint(), offset, count, mask);
        }
        if (vector.mightHaveNulls()) {
            byte[] nulls = vector.nullFlags();
            boolean matchesNull = leaf.matchesNull();
            for (int i = 0; i < count; i++) {
                mask[i] = (byte) (matchesNull ? mask[i] | nulls[offset + i] : mask[i] & ~nulls[offset + i]);
            }
        }
    }

    private void testLongs(long[] values, boolean doubles, int offset, int count, byte[] mask) {
        int start = leaf.keys().startsInside() ? 1 : 0;
        for (int i = 0; i < count; i++) {
            long key = doubles ? Key.rank(Double.longBitsToDouble(values[offset + i])) : values[offset + i];
            mask[i] = (byte) ((start + edgesUpTo(key)) & 1);
        }
    }

    private void testInts(int[] values, boolean floats, int offset, int count, byte[] mask) {
        int start = leaf.keys().startsInside() ? 1 : 0;
        for (int i = 0; i < count; i++) {
            long key = floats ? Key.rank(Float.intBitsToFloat(values[offset + i])) : values[offset + i];
            mask[i] = (byte) ((start + edgesUpTo(key)) & 1);
        }
    }

    private int edgesUpTo(long key) {
        long[] edges = fixedEdges;
        if (edges.length == 1) {
            return key >= edges[0] ? 1 : 0;
        } else if (edges.length == 2) {
            return (key >= edges[0] ? 1 : 0) + (key >= edges[1] ? 1 : 0);
        }
        int found = Arrays.binarySearch(edges, key);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** Judges each distinct value once. */
    private void testBytes(BytesVector vector, int offset, int count, byte[] mask) {
        int[] known = verdicts.over(vector.pool());
        int[] ids = vector.ids();
        // The id of a null names no entry if there is none.
        int done = vector.pool().size() == 0 ? count : 0;
        for (int run; (run = vector.longRunAt(offset + done, offset + count)) > 0; done += run) {
            Arrays.fill(mask, done, done + run, (byte) judge(known, vector.pool(), ids[offset + done]));
        }
        while ((done = copyKnown(known, ids, offset, mask, done, count)) < count) {
            judge(known, vector.pool(), ids[offset + done]);
        }
    }

    private int judge(int[] known, BytesPool pool, int id) {
        if (known[id] == EntryMemo.UNSET) {
            known[id] = leaf.keys().contains(Key.of(pool.copyOf(id))) ? 1 : 0;
        }
        return known[id];
    }

    /** Fills the mask up to the first row whose value is new, and returns that row's index. The loop makes no call, so the JIT can unroll it. */
    private static int copyKnown(int[] known, int[] ids, int offset, byte[] mask, int from, int count) {
        for (int i = from; i < count; i++) {
            int verdict = known[ids[offset + i]];
            if (verdict == EntryMemo.UNSET) {
                return i;
            }
            mask[i] = (byte) verdict;
        }
        return count;
    }
}

package io.ticklake.internal.filter;

import io.ticklake.Column;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Tests rows against a {@link Predicate}, a column at a time. It keeps scratch arrays, so it is not thread-safe. */
public final class RowFilter {
    /** The rows under test: for each column, a vector and the place in it of the first of them. */
    public interface Rows {
        Vector vector(Column column);

        int offset(Column column);
    }

    private final IdentityHashMap<Predicate.Leaf, LeafTest> tests = new IdentityHashMap<>();
    private final List<byte[]> masks = new ArrayList<>();
    private int[] selected = {};

    /** Finds the matching rows among the first {@code count} and returns how many {@link #selected()} now lists. */
    public int select(Predicate predicate, Rows rows, int count) {
        byte[] mask = evaluate(predicate, rows, count, 0);
        if (selected.length < count) {
            selected = new int[count];
        }
        int found = 0;
        for (int i = 0; i < count; i++) {
            selected[found] = i;
            found += mask[i];
        }
        return found;
    }

    /** Finds the matching rows of a whole batch. */
    public int select(Predicate predicate, Batch batch) {
        Rows rows = new Rows() {
            @Override
            public Vector vector(Column column) {
                return batch.vector(batch.schema().indexOf(column.name()));
            }

            @Override
            public int offset(Column column) {
                return 0;
            }
        };
        return select(predicate, rows, batch.size());
    }

    /** The matches of the last selection, ascending, counted from its first row. */
    public int[] selected() {
        return selected;
    }

    /** Drops what was prepared for earlier predicates. */
    public void reset() {
        tests.clear();
    }

    /** Fills the mask of this depth with 1 for a match and 0 otherwise. */
    private byte[] evaluate(Predicate predicate, Rows rows, int count, int depth) {
        byte[] mask = mask(depth, count);
        if (predicate instanceof Predicate.Leaf leaf) {
            tests.computeIfAbsent(leaf, LeafTest::new)
                    .test(rows.vector(leaf.column()), rows.offset(leaf.column()), count, mask);
            return mask;
        }
        Predicate.Junction junction = (Predicate.Junction) predicate;
        boolean conjunction = junction.conjunction();
        Arrays.fill(mask, 0, count, (byte) (conjunction ? 1 : 0));
        for (Predicate term : junction.terms()) {
            byte[] other = evaluate(term, rows, count, depth + 1);
            for (int i = 0; i < count; i++) {
                mask[i] = (byte) (conjunction ? mask[i] & other[i] : mask[i] | other[i]);
            }
        }
        return mask;
    }

    private byte[] mask(int depth, int count) {
        if (depth == masks.size()) {
            masks.add(new byte[count]);
        } else if (masks.get(depth).length < count) {
            masks.set(depth, new byte[count]);
        }
        return masks.get(depth);
    }
}

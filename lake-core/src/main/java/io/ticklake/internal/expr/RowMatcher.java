package io.ticklake.internal.expr;

import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.RowFilter;
import org.jspecify.annotations.Nullable;

/** Tests whole batches against both parts of a {@link Condition} that does not look back. Not thread-safe. */
public final class RowMatcher {
    private final Predicate prunes;
    private final @Nullable Evaluator rest;
    private final RowFilter filter = new RowFilter();
    private @Nullable Batch candidates;

    public RowMatcher(Condition condition) {
        prunes = condition.prunes();
        rest = condition.rest() == null ? null : condition.rest().evaluator();
    }

    /** Finds the matching rows, and returns how many {@link #selected()} now lists. */
    public int select(Batch rows) {
        int passed = filter.select(prunes, rows);
        if (rest == null || passed == 0) {
            return passed;
        }
        int[] places = filter.selected();
        // The rest must not see the other rows, since the part that prunes may be its guard against an overflow.
        int found = rest.select(passed == rows.size() ? rows : view(rows, places, passed), null);
        int[] among = rest.selected();
        for (int i = 0; i < found; i++) {
            places[i] = places[among[i]];
        }
        return found;
    }

    /** The matches of the last selection, ascending. */
    public int[] selected() {
        return filter.selected();
    }

    private Batch view(Batch rows, int[] places, int count) {
        if (candidates == null || !candidates.schema().equals(rows.schema())) {
            candidates = new Batch(rows.schema());
        }
        candidates.view(rows, places, 0, count);
        return candidates;
    }
}

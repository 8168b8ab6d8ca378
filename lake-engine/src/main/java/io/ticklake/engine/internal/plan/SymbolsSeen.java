package io.ticklake.engine.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.internal.Key;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.filter.KeySet;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Which of the symbols that a filter names have given a row. It looks at the rows as they pass, at no request. Thread-safe. */
public final class SymbolsSeen {
    private final Set<String> unseen = new LinkedHashSet<>();
    private final Consumer<List<String>> listener;

    /** Expects each key that stands alone in the set, and not those of its ranges. */
    public SymbolsSeen(KeySet allowed, Consumer<List<String>> listener) {
        this.listener = listener;
        List<Key> edges = allowed.edges();
        for (int i = allowed.startsInside() ? 1 : 0; i + 1 < edges.size(); i += 2) {
            if (edges.get(i + 1).equals(edges.get(i).successor())) {
                unseen.add(new String(edges.get(i).asBytes(), UTF_8));
            }
        }
    }

    public synchronized boolean expectsAny() {
        return !unseen.isEmpty();
    }

    /** Takes note of a batch's symbols. Its pool may hold others, of rows that were dropped. */
    public synchronized void see(BytesVector symbols) {
        BitSet used = new BitSet();
        for (int row = 0; !unseen.isEmpty() && row < symbols.size(); row++) {
            int entry = symbols.ids()[row];
            if (!used.get(entry) && !symbols.isNull(row)) {
                used.set(entry);
                unseen.remove(symbols.pool().stringOf(entry));
            }
        }
    }

    /** Takes note of each symbol for which the test holds. */
    public synchronized void seeWhere(Predicate<String> present) {
        unseen.removeIf(present);
    }

    /** Tells the listener of the others, once. */
    public synchronized void reportMissing() {
        List<String> missing = List.copyOf(unseen);
        unseen.clear();
        if (!missing.isEmpty()) {
            listener.accept(missing);
        }
    }
}

package io.ticklake.internal.expr;

import io.ticklake.internal.batch.BytesPool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The one pool of a program's text, in which equal text has equal ids. Between chunks it drops what nothing holds. */
final class Texts {
    private static final long SLACK_BYTES = 1 << 18;

    /** Something that keeps ids from one chunk to the next. */
    interface Holder {
        /** Replaces each id that it needs by its new one, and forgets the others. */
        void renumber(IntUnaryOperator newId);
    }

    final BytesPool pool = new BytesPool();
    private final List<Holder> holders = new ArrayList<>();
    private int pinned;
    private long limitBytes = SLACK_BYTES;

    /** Keeps the ids of all entries so far for good. They are the program's constants. */
    void pinAll() {
        pinned = pool.size();
    }

    void register(Holder holder) {
        holders.add(holder);
    }

    void dropUnused() {
        if (pool.usedBytes() <= limitBytes) {
            return;
        }
        BytesPool kept = new BytesPool();
        for (int id = 0; id < pinned; id++) {
            copy(pool, id, kept);
        }
        holders.forEach(holder -> holder.renumber(id -> copy(pool, id, kept)));
        pool.clear();
        for (int id = 0; id < kept.size(); id++) {
            copy(kept, id, pool);
        }
        limitBytes = 2 * pool.usedBytes() + SLACK_BYTES;
    }

    /** Interns an entry of one pool in another, and returns its id there. */
    static int copy(BytesPool from, int id, BytesPool to) {
        return to.intern(from.bytes(), from.start(id), from.length(id));
    }
}

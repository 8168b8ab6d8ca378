package io.ticklake.engine.internal.replay;

import io.ticklake.internal.batch.BytesPool;
import java.util.ArrayList;
import java.util.List;

/** Dense ids for symbols, which count up in the order in which they are first asked for. Not thread-safe. */
final class SymbolTable {
    private final BytesPool symbols = new BytesPool();
    private final List<String> names = new ArrayList<>();

    String name(int id) {
        return names.get(id);
    }

    /** The id of an entry of some batch's pool. */
    int idOf(BytesPool pool, int entry) {
        int id = symbols.intern(pool.bytes(), pool.start(entry), pool.length(entry));
        if (id == names.size()) {
            names.add(pool.stringOf(entry));
        }
        return id;
    }
}

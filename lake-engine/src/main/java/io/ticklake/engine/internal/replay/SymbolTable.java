package io.ticklake.engine.internal.replay;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.BytesPool;
import java.util.ArrayList;
import java.util.List;

/** Dense ids for symbols, which count up in the order in which they are first asked for. Not thread-safe. */
final class SymbolTable {
    private final BytesPool symbols = new BytesPool();
    private final List<String> names = new ArrayList<>();

    int size() {
        return names.size();
    }

    String name(int id) {
        if (id < 0 || id >= size()) {
            throw new InvalidInputException("No symbol has the id " + id + ": " + size() + " have appeared so far");
        }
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

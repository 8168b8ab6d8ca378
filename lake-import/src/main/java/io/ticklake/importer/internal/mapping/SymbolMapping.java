package io.ticklake.importer.internal.mapping;

import java.util.List;

/** Where a file keeps its symbol. */
public sealed interface SymbolMapping {
    /** The fields that are used up by it. */
    List<Integer> fields();

    /** In one field, or in several whose values are joined by dots. */
    record Fields(List<Integer> fields) implements SymbolMapping {}

    /** The same in all rows. */
    record Constant(String symbol) implements SymbolMapping {
        @Override
        public List<Integer> fields() {
            return List.of();
        }
    }
}

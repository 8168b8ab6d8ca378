package io.ticklake;

import java.util.List;

/**
 * What identifies a tick, so that a table holds it once; see {@link TableSpec#key(List, OnDuplicate)}.
 *
 * @param columns the time, the symbol, and then any others in the schema's order
 * @param onDuplicate what a write does with a tick that the table has already
 */
public record TickKey(List<String> columns, OnDuplicate onDuplicate) {
    /** Copies the columns. */
    public TickKey {
        columns = List.copyOf(columns);
    }

    @Override
    public String toString() {
        return String.join(", ", columns) + " (" + onDuplicate + ")";
    }
}

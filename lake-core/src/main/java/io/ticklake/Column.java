package io.ticklake;

import io.ticklake.error.InvalidInputException;

/**
 * A named, typed column.
 *
 * @param name any text that is not blank
 * @param type what its values are
 * @param nullable whether it takes nulls
 */
public record Column(String name, ColumnType type, boolean nullable) {
    /** Refuses a blank name. */
    public Column {
        if (name.isBlank()) {
            throw new InvalidInputException("A column needs a name");
        }
    }

    /** A column that refuses nulls. */
    public static Column required(String name, ColumnType type) {
        return new Column(name, type, false);
    }

    /** A column that takes nulls, and that a writer may leave out. */
    public static Column optional(String name, ColumnType type) {
        return new Column(name, type, true);
    }

    @Override
    public String toString() {
        return name + " " + type + (nullable ? "" : " not null");
    }
}

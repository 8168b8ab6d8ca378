package io.ticklake.importer.internal.map;

import io.ticklake.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * What the settings say of one column.
 *
 * @param decimals how far the point moves to the left
 * @param onlyIfWhole whether a value that spells its own point is left as it is
 * @param placeholder a value that stands for null
 */
record ColumnRule(
        @Nullable ColumnType type,
        int decimals,
        boolean onlyIfWhole,
        @Nullable String placeholder,
        boolean keepSpaces) {
    boolean changesValues() {
        return decimals != 0 || placeholder != null;
    }
}

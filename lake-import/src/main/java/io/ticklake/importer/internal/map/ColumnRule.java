package io.ticklake.importer.internal.map;

import io.ticklake.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * What the settings say of one column.
 *
 * @param decimals how far the point moves to the left
 * @param onlyIfWhole whether the point moves only in a file of whole numbers; see {@link WholeScale}
 * @param placeholder a value that stands for null
 */
record ColumnRule(
        @Nullable ColumnType type,
        int decimals,
        boolean onlyIfWhole,
        @Nullable String placeholder,
        boolean keepSpaces) {
    boolean scalesWhole() {
        return onlyIfWhole && decimals != 0;
    }

    ColumnRule withoutWholeScale() {
        return scalesWhole() ? new ColumnRule(type, 0, false, placeholder, keepSpaces) : this;
    }

    boolean changesValues() {
        return decimals != 0 || placeholder != null;
    }
}

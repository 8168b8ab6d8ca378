package io.ticklake.importer.internal.mapping;

import io.ticklake.importer.internal.value.FixedPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happens to the values of one field on their way into a column.
 *
 * @param decimals how far the point moves to the left
 * @param wholeOnly whether a value with a fraction is refused, because it may have been scaled already
 * @param placeholders values that stand for null
 * @param typeGiven whether the column's type was asked for, so that 007 may become the number 7
 */
public record ValueRule(
        int decimals,
        boolean wholeOnly,
        List<String> placeholders,
        @Nullable FixedPoint fixedPoint,
        boolean keepSpaces,
        boolean typeGiven) {

    public static final ValueRule AS_IT_IS = new ValueRule(0, false, List.of(), null, false, false);

    public boolean changesValues() {
        return decimals != 0 || !placeholders.isEmpty() || fixedPoint != null;
    }
}

package io.ticklake.importer.internal.map;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.NumberText;
import java.math.BigDecimal;

/** Some vendors write prices either as whole counts of a small unit or as they are. One choice holds for a whole file. */
final class WholeScale {
    /** Counts that all stay below a thousandth are likelier to be prices that happen to be whole. */
    private static final int DOUBTFUL_PLACES = 3;

    private WholeScale() {}

    /** Whether the columns under {@code scale-whole} hold counts, going by the first rows. Refuses if that is unclear. */
    static boolean applies(Reading reading) {
        NumberText number = new NumberText(reading.mark);
        String doubtful = null;
        boolean counts = false;
        for (Reading.Other other : reading.others) {
            ColumnRule rule = other.rule();
            if (!rule.scalesWhole()) {
                continue;
            }
            Cells cells = reading.sample.text(other.field());
            for (int row = 0; row < reading.sample.size(); row++) {
                boolean absent = !cells.moveTo(row) || (rule.placeholder() != null && cells.is(rule.placeholder()));
                if (absent || !number.read(cells) || !number.isFinite() || number.isZero()) {
                    continue;
                }
                BigDecimal value = number.toBigDecimal();
                int wholeDigits = value.precision() - value.scale();
                if (number.isSpelledWhole() && wholeDigits > rule.decimals() - DOUBTFUL_PLACES) {
                    counts = true;
                } else if (!number.isSpelledWhole()
                        && (wholeDigits <= rule.decimals()
                                || value.stripTrailingZeros().scale() > 0)) {
                    return false;
                } else if (doubtful == null) {
                    doubtful = "'" + cells + "' in column '" + other.name()
                            + "' may be a price or a count; give --scale " + other.name()
                            + "=1e0 to keep it as it is, or --scale " + other.name() + "=1e" + rule.decimals();
                }
            }
        }
        if (!counts && doubtful != null) {
            throw new InvalidInputException(doubtful);
        }
        return true;
    }
}

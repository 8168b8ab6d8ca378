package io.ticklake.importer.internal.detect;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.NumberText;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Some vendors write prices either as whole counts of a small unit or as they are. One choice holds for a whole file. */
final class WholeScale {
    /** The settings that scale a column, of which the last to be given holds. */
    static final List<Setting<Integer>> SCALES = List.of(Setting.SCALE, Setting.COUNTS, Setting.SCALE_WHOLE);

    /** Counts that all stay below a thousandth are likelier to be prices that happen to be whole. */
    private static final int DOUBTFUL_PLACES = 3;

    private WholeScale() {}

    /** Whether the columns under {@code scale-whole} hold counts, going by the first rows. Refuses if that is unclear. */
    static boolean applies(Sample sample, DecimalMark mark) {
        NumberText number = new NumberText(mark);
        String doubtful = null;
        boolean counts = false;
        for (int field = 0; field < sample.names.size(); field++) {
            String name = sample.names.get(field);
            Optional<Integer> scale = sample.settings
                    .last(SCALES, name)
                    .filter(found -> found.getKey() == Setting.SCALE_WHOLE)
                    .map(found -> Setting.SCALE_WHOLE.parse(found.getValue()));
            if (scale.isEmpty()
                    || ColumnType.BINARY.equals(sample.fields.get(field).type())) {
                continue;
            }
            int decimals = scale.get();
            List<String> placeholders = sample.settings.get(Setting.NULL, name).orElse(List.of());
            Cells cells = sample.rows.text(field);
            for (int row = 0; row < sample.rows.size(); row++) {
                if (!cells.moveTo(row)
                        || cells.isAny(placeholders)
                        || !number.read(cells)
                        || !number.isFinite()
                        || number.isZero()) {
                    continue;
                }
                BigDecimal value = number.toBigDecimal();
                int wholeDigits = value.precision() - value.scale();
                if (number.isSpelledWhole() && wholeDigits > decimals - DOUBTFUL_PLACES) {
                    counts = true;
                } else if (!number.isSpelledWhole()
                        && (wholeDigits <= decimals
                                || value.stripTrailingZeros().scale() > 0)) {
                    return false;
                } else if (doubtful == null) {
                    doubtful = "'" + cells + "' in column '" + name + "' may be a price or a count; give "
                            + Setting.SCALE.with(name + "=1e0") + " to keep it as it is, or "
                            + Setting.SCALE.with(name + "=1e" + decimals);
                }
            }
        }
        if (!counts && doubtful != null) {
            throw new InvalidInputException(doubtful);
        }
        return true;
    }
}

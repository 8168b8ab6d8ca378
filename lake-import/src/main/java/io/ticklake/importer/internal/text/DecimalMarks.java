package io.ticklake.importer.internal.text;

import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.NumberText;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a file's decimal mark from the numbers in its first rows that can be read in only one way. */
final class DecimalMarks {
    private static final int SAMPLE_ROWS = 200;
    private static final Pattern MARKED =
            Pattern.compile("[-+\u2212]?[\\d '\u00a0\u202f]*[.,][\\d.,]*\\d([eE][-+]?\\d+)?");

    private final NumberText withPoint = new NumberText(DecimalMark.POINT);
    private final NumberText withComma = new NumberText(DecimalMark.COMMA);
    private int points;
    private int commas;
    private @Nullable String ambiguous;

    private DecimalMarks() {}

    /** The mark; {@code notes} is told if it rests on the habit that semicolons go with decimals and no grouping. */
    static DecimalMark of(RawRows rows, int fields, char delimiter, List<String> notes) {
        DecimalMarks marks = new DecimalMarks();
        for (int field = 0; field < fields; field++) {
            Cells cells = rows.text(field);
            for (int row = 0; row < Math.min(rows.size(), SAMPLE_ROWS); row++) {
                if (cells.moveTo(row)) {
                    marks.weigh(cells);
                }
            }
        }
        return marks.verdict(delimiter, notes);
    }

    private void weigh(Cells cell) {
        String text = cell.toString();
        if (!MARKED.matcher(text).matches()) {
            return;
        } else if (DecimalMark.isAmbiguous(text)) {
            ambiguous = ambiguous == null || text.contains(",") ? text : ambiguous;
        } else {
            points += withPoint.read(cell) ? 1 : 0;
            commas += withComma.read(cell) ? 1 : 0;
        }
    }

    private DecimalMark verdict(char delimiter, List<String> notes) {
        if (points + commas > 0) {
            return commas > points ? DecimalMark.COMMA : DecimalMark.POINT;
        } else if (ambiguous == null || delimiter != ';') {
            return DecimalMark.OPEN;
        }
        boolean comma = ambiguous.contains(",");
        notes.add("Numbers such as 1" + (comma ? "," : ".") + "234 were read as having three decimals; if that mark "
                + "groups thousands, give --decimal " + (comma ? "point" : "comma"));
        return comma ? DecimalMark.COMMA : DecimalMark.OPEN;
    }
}

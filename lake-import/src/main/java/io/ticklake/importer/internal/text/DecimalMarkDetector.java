package io.ticklake.importer.internal.text;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.NumberText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells the decimal mark from the numbers in a file's first rows that can be read in only one way. That 101,5 has a
 * decimal comma does not show that 1.200 groups thousands; only a number such as 1.101,5 does.
 */
final class DecimalMarkDetector {
    private static final int SAMPLE_ROWS = 200;
    private static final Pattern NUMERAL = Pattern.compile("[-+\u2212]?[\\d.,][\\d., '\u00a0\u202f]*([eE][-+]?\\d+)?");
    /** Programs that write decimal commas leave the point in 6.85E7. */
    private static final Pattern POINT_AND_EXPONENT = Pattern.compile("[^,]*[eE].*");

    private static final Pattern GROUPED = Pattern.compile(".*[.,].*[.,].*");

    private final NumberText withPoint = new NumberText(DecimalMark.POINT);
    private final NumberText withComma = new NumberText(DecimalMark.COMMA);
    // The first number that showed each mark, with its column.
    private @Nullable String point;
    private @Nullable String comma;
    private boolean grouped;

    private DecimalMarkDetector() {}

    /** The mark of the chosen fields. Where they show both, one column may hold lists such as 12,37. */
    static DecimalMark of(RawRows rows, List<String> names, IntPredicate chosen, char delimiter) {
        DecimalMarkDetector marks = new DecimalMarkDetector();
        for (int field = 0; field < names.size(); field++) {
            for (String number : chosen.test(field) ? numerals(rows, field) : List.<String>of()) {
                marks.weigh(number, names.get(field));
            }
        }
        return marks.verdict(delimiter);
    }

    /** None if the column is mostly words. */
    private static List<String> numerals(RawRows rows, int field) {
        List<String> numerals = new ArrayList<>();
        int words = 0;
        Cells cells = rows.text(field);
        for (int row = 0; row < Math.min(rows.size(), SAMPLE_ROWS); row++) {
            if (!cells.moveTo(row) || cells.isNullWord() || rows.misshapen().containsKey(row)) {
                continue;
            }
            if (NUMERAL.matcher(cells.toString()).matches()) {
                numerals.add(cells.toString());
            } else {
                words++;
            }
        }
        return words > numerals.size() ? List.of() : numerals;
    }

    private void weigh(String number, String column) {
        int firstPoint = number.indexOf('.');
        boolean showsNothingNew =
                number.indexOf(',') < 0 && (firstPoint < 0 || (point != null && firstPoint == number.lastIndexOf('.')));
        if (showsNothingNew || POINT_AND_EXPONENT.matcher(number).matches() || DecimalMark.isAmbiguous(number)) {
            return;
        } else if (withPoint.read(Cells.of(number))) {
            point = point != null ? point : number + " in '" + column + "'";
        } else if (withComma.read(Cells.of(number))) {
            comma = comma != null ? comma : number + " in '" + column + "'";
        } else {
            return;
        }
        grouped |= GROUPED.matcher(number).matches();
    }

    /** A file with commas between its cells and points in its numbers has no other use for a comma than to group. */
    private DecimalMark verdict(char delimiter) {
        if (point != null && comma != null && delimiter == ';') {
            // A spreadsheet leaves the point in the cells that it took for text.
            return DecimalMark.UNDECIDED;
        } else if (point != null && comma != null) {
            throw new InvalidInputException(
                    "it has both " + point + " and " + comma
                            + "; give --decimal point or --decimal comma, or --type COL=string for a column that holds no numbers");
        } else if (comma != null) {
            return grouped ? DecimalMark.COMMA : DecimalMark.COMMA_ONLY;
        } else if (point != null) {
            return grouped || delimiter == ',' ? DecimalMark.POINT : DecimalMark.POINT_ONLY;
        }
        return delimiter == ';' ? DecimalMark.UNDECIDED : DecimalMark.POINT_ONLY;
    }
}

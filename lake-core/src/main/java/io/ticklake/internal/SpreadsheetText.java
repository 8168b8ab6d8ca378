package io.ticklake.internal;

/**
 * Text in CSV cells. A spreadsheet runs a cell that starts with {@code = + - @}, a tab or a carriage return as a formula,
 * unless an apostrophe comes first. Text that has apostrophes there already gets one more, so that {@link #unescape} gives
 * back exactly what {@link #escape} was given.
 */
public final class SpreadsheetText {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private SpreadsheetText() {}

    public static String escape(String text) {
        return isFormulaAfterApostrophes(text) ? "'" + text : text;
    }

    public static String unescape(String cell) {
        return cell.startsWith("'") && isFormulaAfterApostrophes(cell) ? cell.substring(1) : cell;
    }

    /** Whether an import drops this character from the ends of a cell without quotes. An export quotes such text. */
    public static boolean isPadding(char c) {
        return c <= ' ' ? c == ' ' || (c >= '\t' && c <= '\r') || c == 0 || c == 0x1a : c == '\u00a0';
    }

    private static boolean isFormulaAfterApostrophes(String text) {
        int apostrophes = 0;
        while (text.startsWith("'", apostrophes)) {
            apostrophes++;
        }
        String rest = text.substring(apostrophes);
        String start = rest.startsWith(" ") ? rest.stripLeading() : rest;
        return !start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0;
    }
}

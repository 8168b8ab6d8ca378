package io.ticklake.importer.internal.value;

import io.ticklake.internal.SpreadsheetText;
import java.util.List;

/** A view of one column of text that is pointed at one row at a time. Not thread-safe. */
public final class Cells {
    private static final List<String> NULL_WORDS = List.of("NA", "N/A", "#N/A", "null", "None", "NaT", "\\N");

    private final char[] chars;
    private final int[] bounds;
    private final boolean[] verbatim;
    private final int first;
    private final int stride;
    private int cell;
    private int start;
    private int end;

    /**
     * @param bounds cell {@code i} is {@code chars[bounds[i]..bounds[i + 1])}
     * @param verbatim whether a cell's text counts as it is, even if it is empty or padded
     * @param first the cell of this column's first row, with {@code stride} cells from one row to the next
     */
    public Cells(char[] chars, int[] bounds, boolean[] verbatim, int first, int stride) {
        this.chars = chars;
        this.bounds = bounds;
        this.verbatim = verbatim;
        this.first = first;
        this.stride = stride;
    }

    /** A view of one text. */
    public static Cells of(String text) {
        Cells cells = repeating(text);
        cells.moveTo(0);
        return cells;
    }

    /** A view of a column that has one text in every row. */
    public static Cells repeating(String text) {
        return new Cells(text.toCharArray(), new int[] {0, text.length()}, new boolean[1], 0, 0);
    }

    /** Shows a row's cell without the padding around it; false if nothing is left. */
    public boolean moveTo(int row) {
        cell = first + row * stride;
        start = bounds[cell];
        end = bounds[cell + 1];
        while (start < end && isPadding(chars[start])) {
            start++;
        }
        while (start < end && isPadding(chars[end - 1])) {
            end--;
        }
        return start < end;
    }

    public boolean isVerbatim() {
        return verbatim[cell];
    }

    /** Shows the current cell with its padding. */
    public void restorePadding() {
        start = bounds[cell];
        end = bounds[cell + 1];
    }

    public char[] chars() {
        return chars;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Whether the cell is this text, in any letter case. */
    public boolean is(String text) {
        if (end - start != text.length()) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (Character.toLowerCase(chars[start + i]) != Character.toLowerCase(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    public boolean isAny(List<String> texts) {
        for (int i = 0; i < texts.size(); i++) {
            if (is(texts.get(i))) {
                return true;
            }
        }
        return false;
    }

    public boolean hasDigit() {
        for (int at = start; at < end; at++) {
            if (Character.isDigit(chars[at])) {
                return true;
            }
        }
        return false;
    }

    /** Whether the cell is one of the words that exports write for a missing number or time. */
    public boolean isNullWord() {
        if (start == end || end - start > 4 || (chars[start] < 'A' && chars[start] != '#')) {
            return false;
        }
        return isAny(NULL_WORDS);
    }

    @Override
    public String toString() {
        return new String(chars, start, end - start);
    }

    public static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** White space, no-break spaces, and the NUL and Ctrl-Z with which some exports pad or end. */
    public static boolean isPadding(char c) {
        return SpreadsheetText.isPadding(c);
    }
}

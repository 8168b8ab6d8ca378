package io.ticklake.importer.internal.value;

import java.util.regex.Pattern;

/** What separates a number's fraction, and so how 1,234 and 1.234 are read. */
public enum DecimalMark {
    /** A comma groups thousands. */
    POINT,
    /** A point groups thousands. */
    COMMA,
    /** Nothing has shown what a comma is, so 1,234 is refused. */
    POINT_ONLY,
    /** Nothing has shown what a point is, so 1.234 is refused. */
    COMMA_ONLY,
    /** Either may be the mark, so both 1,234 and 1.234 are refused. */
    UNDECIDED;

    private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

    /** Whether the text is a number under both marks, with different values: 1,234 or 1.234. */
    public static boolean isAmbiguous(String text) {
        return EITHER.matcher(text).matches();
    }

    boolean isComma() {
        return this == COMMA || this == COMMA_ONLY;
    }

    /** Whether the text is ambiguous, and this does not settle it. */
    boolean leavesUndecided(String text) {
        return this != POINT
                && this != COMMA
                && isAmbiguous(text)
                && (this == UNDECIDED || isComma() != text.contains(","));
    }
}

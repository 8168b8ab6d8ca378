package io.ticklake.importer.internal.value;

import java.util.regex.Pattern;

/** What separates a number's fraction. Once that is known, the other mark may group thousands. */
public enum DecimalMark {
    POINT,
    COMMA,
    /** Nothing has shown it yet: a point is the mark, and so is a comma that cannot be a thousands separator. */
    OPEN;

    private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

    /** Whether the text is a number under both marks, with different values: 1,234 or 1.234. */
    public static boolean isAmbiguous(String text) {
        return EITHER.matcher(text).matches();
    }
}

package io.ticklake.importer.internal.unpack;

/** The order of names in which runs of digits count by value, so that x.2 comes before x.10. */
public final class NaturalOrder {
    private NaturalOrder() {}

    public static int compare(String left, String right) {
        int i = 0;
        int j = 0;
        while (i < left.length() && j < right.length()) {
            String first = runAt(left, i);
            String second = runAt(right, j);
            int order = isDigit(left, i) && isDigit(right, j) ? byValue(first, second) : first.compareTo(second);
            if (order != 0) {
                return order;
            }
            i += first.length();
            j += second.length();
        }
        int byRest = Boolean.compare(i < left.length(), j < right.length());
        if (byRest != 0) {
            return byRest;
        }
        return left.length() != right.length() ? left.length() - right.length() : left.compareTo(right);
    }

    /** The digits that start here, or the other characters. */
    private static String runAt(String text, int start) {
        int end = start;
        while (end < text.length() && isDigit(text, end) == isDigit(text, start)) {
            end++;
        }
        return text.substring(start, end);
    }

    private static int byValue(String first, String second) {
        int width = Math.max(first.length(), second.length());
        return ("0".repeat(width - first.length()) + first).compareTo("0".repeat(width - second.length()) + second);
    }

    private static boolean isDigit(String text, int at) {
        return text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }
}

package io.ticklake.internal.filter;

import java.util.Locale;

/** The functions that an expression can call. Each prints as its name in text. */
public enum Builtin {
    ABS(1, 1),
    SIGN(1, 1),
    ROUND(1, 2),
    FLOOR(1, 1),
    CEIL(1, 1),
    LN(1, 1),
    EXP(1, 1),
    SQRT(1, 1),
    LEAST(1, Integer.MAX_VALUE),
    GREATEST(1, Integer.MAX_VALUE),
    COALESCE(1, Integer.MAX_VALUE),
    NULLIF(2, 2),
    TIME_OF_DAY(1, 1),
    PREV(1, 1),
    FILL(1, 1);

    private final int fewest;
    private final int most;

    Builtin(int fewest, int most) {
        this.fewest = fewest;
        this.most = most;
    }

    boolean takes(int arguments) {
        return arguments >= fewest && arguments <= most;
    }

    /** How many arguments it takes, in words for an error. */
    String arity() {
        return most == 1 ? "1 argument" : fewest + (most == fewest ? "" : " or " + most) + " arguments";
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package io.ticklake.cli;

import io.ticklake.TickSource;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.FilterParser;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of {@code --with} or {@code --compute}: {@code NAME=EXPR}, split at its first equals sign. */
record ComputedColumn(String name, String text, Expression expression) {
    /** The name has no part of an operator, so that a condition such as {@code price>=3} is not taken for one. */
    private static final Pattern FORM = Pattern.compile("(?s)(?:\\s*\"([^\"]+)\"\\s*|([^=<>!'\"]+))=(.*)");

    static ComputedColumn parse(String argument) {
        Matcher form = FORM.matcher(argument);
        if (!form.matches() || (form.group(1) == null && form.group(2).isBlank())) {
            throw new InvalidInputException(
                    "'" + argument + "' does not name its column; write it as in mid=(bid + ask) / 2");
        }
        String name = form.group(1) != null ? form.group(1) : form.group(2).strip();
        return new ComputedColumn(name, form.group(3), FilterParser.parseFormula(form.group(3)));
    }

    TickSource addTo(TickSource rows) {
        return rows.with(name, text);
    }
}

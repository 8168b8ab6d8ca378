package io.ticklake.internal.filter;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Allowance;
import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.Expression.Operator;
import io.ticklake.internal.filter.FilterLexer.Kind;
import io.ticklake.internal.filter.FilterLexer.Token;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads filter text by recursive descent.
 *
 * <pre>
 * or        = and { OR and }
 * and       = not { AND not }
 * not       = NOT not | "(" or ")" | TRUE | FALSE | value operator name | name [ condition ]
 * condition = operator value | IS [NOT] NULL | [NOT] IN "(" values ")" | [NOT] BETWEEN value AND value
 * value     = number | 'text' | TRUE | FALSE | NaN | Infinity | DATE 'text' | TIMESTAMP 'text' | X'hex'
 * </pre>
 */
public final class FilterParser {
    private static final int MAX_CHARS = 16_000_000;

    /** Roughly what a token takes on the heap until its filter is bound. */
    private static final int TOKEN_BYTES = 128;

    private final FilterLexer lexer;
    private final Allowance allowance = new Allowance("The filter");
    private Token token;
    private int depth;

    private FilterParser(String text) {
        lexer = new FilterLexer(text);
        token = lexer.next();
    }

    public static Expression parse(String text) {
        if (text.length() > MAX_CHARS) {
            throw new InvalidInputException("A filter's text has at most " + MAX_CHARS + " characters, not "
                    + text.length() + "; give a long list of values to Filter.in");
        }
        FilterParser parser = new FilterParser(text);
        Expression expression = parser.or();
        if (parser.token.kind() != Kind.END) {
            throw parser.expected("AND, OR or the end");
        }
        return expression;
    }

    private Expression or() {
        return Expression.or(separated(this::and, "OR"));
    }

    private Expression and() {
        return Expression.and(separated(this::not, "AND"));
    }

    private Expression not() {
        if (accept("NOT")) {
            // A negation prints with brackets, which must not count a second time when it is read back.
            return new Expression.Not(token.is("(") ? not() : nested(this::not));
        } else if (accept("(")) {
            Expression inner = nested(this::or);
            require(")");
            return inner;
        } else if (accept("TRUE")) {
            return new Expression.And(List.of());
        } else if (accept("FALSE")) {
            return new Expression.Or(List.of());
        } else if (token.kind() == Kind.NUMBER || token.kind() == Kind.STRING || token.is("-")) {
            Object value = value();
            Operator operator = operator().mirrored();
            return new Expression.Comparison(name(), operator, value);
        }
        return condition(name());
    }

    private Expression condition(String column) {
        if (token.kind() == Kind.END || token.is(")") || token.is("AND") || token.is("OR")) {
            return new Expression.Comparison(column, Operator.EQUAL, true);
        }
        boolean nullTest = accept("IS");
        boolean negated = accept("NOT");
        Expression condition;
        if (nullTest) {
            require("NULL");
            condition = new Expression.IsNull(column);
        } else if (accept("IN")) {
            require("(");
            condition = new Expression.In(column, token.is(")") ? List.of() : separated(this::value, ","));
            require(")");
        } else if (accept("BETWEEN")) {
            Expression low = new Expression.Comparison(column, Operator.AT_LEAST, value());
            require("AND");
            condition = new Expression.And(List.of(low, new Expression.Comparison(column, Operator.AT_MOST, value())));
        } else if (negated) {
            throw expected("IN or BETWEEN");
        } else {
            condition = new Expression.Comparison(column, operator(), value());
        }
        return negated ? new Expression.Not(condition) : condition;
    }

    private String name() {
        if (!token.isName()) {
            throw expected("a column name");
        }
        return advance().text();
    }

    private Operator operator() {
        for (Operator operator : Operator.values()) {
            if (accept(operator.sign)) {
                return operator;
            }
        }
        if (accept("==")) {
            return Operator.EQUAL;
        } else if (accept("!=")) {
            return Operator.NOT_EQUAL;
        }
        throw expected("one of =, <>, <, <=, >, >=, IN, BETWEEN or IS");
    }

    private Object value() {
        if (token.kind() == Kind.STRING) {
            return advance().text();
        } else if (token.is("TRUE") || token.is("FALSE")) {
            return advance().is("TRUE");
        } else if (accept("DATE") || accept("TIMESTAMP")) {
            return converted(Kind.STRING, "a date or time such as '2025-03-14T13:30:00Z'", Literals::parseTime);
        } else if (accept("X")) {
            return converted(
                    Kind.STRING,
                    "pairs of hexadecimal digits in quotes",
                    hex -> Key.of(HexFormat.of().parseHex(hex)));
        } else if (token.is("NULL")) {
            throw lexer.error(token.position(), "nothing equals NULL; write IS NULL or IS NOT NULL");
        }
        return number();
    }

    private Object number() {
        String sign = token.is("-") || token.is("+") ? advance().text() : "";
        if (accept("NaN")) {
            return Double.NaN;
        } else if (accept("Infinity")) {
            return Double.valueOf(sign + "Infinity");
        } else if (token.kind() == Kind.NUMBER && token.text().length() > FormatLimits.MAX_NUMBER_CHARS) {
            throw lexer.error(
                    token.position(), "a number has at most " + FormatLimits.MAX_NUMBER_CHARS + " characters");
        }
        return converted(
                Kind.NUMBER,
                "a value (text goes in single quotes)",
                digits -> Literals.normalise(new BigDecimal(sign + digits)));
    }

    private Object converted(Kind kind, String wanted, Function<String, Object> conversion) {
        if (token.kind() != kind) {
            throw expected(wanted);
        }
        Object value;
        try {
            value = conversion.apply(token.text());
        } catch (IllegalArgumentException | ArithmeticException | InvalidInputException e) {
            throw expected(wanted);
        }
        advance();
        return value;
    }

    private <T> List<T> separated(Supplier<T> item, String separator) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(separator));
        return List.copyOf(items);
    }

    private Expression nested(Supplier<Expression> inner) {
        if (++depth > Expression.MAX_DEPTH) {
            throw lexer.error(token.position(), "a filter nests at most " + Expression.MAX_DEPTH + " levels deep");
        }
        Expression expression = inner.get();
        depth--;
        return expression;
    }

    private Token advance() {
        Token current = token;
        allowance.take(TOKEN_BYTES + 2L * current.text().length());
        token = lexer.next();
        return current;
    }

    private boolean accept(String spelling) {
        boolean found = token.is(spelling);
        if (found) {
            advance();
        }
        return found;
    }

    private void require(String spelling) {
        if (!accept(spelling)) {
            throw expected(spelling);
        }
    }

    private InvalidInputException expected(String wanted) {
        String found = token.kind() == Kind.END ? "the end" : "'" + token.text() + "'";
        return lexer.error(token.position(), "expected " + wanted + ", found " + found);
    }
}

package io.ticklake.internal.filter;

import static io.ticklake.internal.filter.Expression.limited;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.Expression.Case;
import io.ticklake.internal.filter.Expression.Literal;
import io.ticklake.internal.filter.Expression.Name;
import io.ticklake.internal.filter.Expression.Numeral;
import io.ticklake.internal.filter.Expression.Operator;
import io.ticklake.internal.filter.FilterLexer.Kind;
import io.ticklake.internal.filter.FilterLexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads filters and formulas by recursive descent. Words such as CASE, END and LIKE are keywords only where no name could
 * stand, so a column may have such a name without quotes.
 *
 * <pre>
 * or      = and { OR and }
 * and     = not { AND not }
 * not     = NOT not | bits [ test ]
 * test    = operator bits | IS [NOT] NULL | [NOT] IN "(" [ bits { "," bits } ] ")" | [NOT] BETWEEN bits AND bits
 *         | [NOT] LIKE 'text' [ ESCAPE 'text' ]
 * bits    = minus { infix minus }, by the precedence of each {@link Infix}
 * minus   = "-" minus | primary { "::" type }
 * primary = value | name | "(" or ")" | function "(" or { "," or } ")" | CAST "(" or AS type ")"
 *         | CASE [ or ] WHEN or THEN or { WHEN or THEN or } [ ELSE or ] END
 * </pre>
 */
public final class FilterParser {
    private static final int MAX_CHARS = 16_000_000;
    private static final List<Infix> INFIXES = List.of(Infix.values());
    private static final Expression ALWAYS = new Expression.And(List.of());
    private static final Expression NEVER = new Expression.Or(List.of());

    private final Tokens tokens;
    private final ValueParser values;
    private int depth;

    private FilterParser(String text, String subject) {
        if (text.length() > MAX_CHARS) {
            throw new InvalidInputException("The text of a filter or expression has at most " + MAX_CHARS
                    + " characters, not " + text.length() + "; give a long list of values to Filter.in");
        }
        tokens = new Tokens(text, subject);
        values = new ValueParser(tokens);
    }

    /** Reads a filter, in which a name alone means that the column is true. */
    public static Expression parse(String text) {
        return asCondition(new FilterParser(text, "filter").whole());
    }

    /** Reads an expression of any type. */
    public static Expression parseFormula(String text) {
        return new FilterParser(text, "expression").whole();
    }

    private Expression whole() {
        Expression expression = or();
        if (tokens.current().kind() != Kind.END) {
            throw tokens.expected("AND, OR or the end");
        }
        return expression;
    }

    private Expression or() {
        return joined(separated(this::and, "OR"), Expression::or);
    }

    private Expression and() {
        return joined(separated(this::not, "AND"), Expression::and);
    }

    private static Expression joined(List<Expression> terms, Function<List<Expression>, Expression> junction) {
        if (terms.size() == 1) {
            return terms.get(0);
        }
        Expression all =
                junction.apply(terms.stream().map(FilterParser::asCondition).toList());
        return all.equals(ALWAYS) || all.equals(NEVER) ? new Literal(all.equals(ALWAYS)) : limited(all);
    }

    /** Gives a lone name, TRUE or FALSE the form that {@link io.ticklake.Filter}'s methods would. */
    private static Expression asCondition(Expression expression) {
        if (expression instanceof Literal literal && literal.value() instanceof Boolean truth) {
            return truth ? ALWAYS : NEVER;
        }
        return expression instanceof Name
                ? Expression.compare(expression, Operator.EQUAL, new Literal(true))
                : expression;
    }

    private Expression not() {
        return limited(tokens.accept("NOT") ? new Expression.Not(asCondition(afterPrefix(this::not))) : test(bits()));
    }

    private Expression test(Expression operand) {
        boolean nullTest = tokens.accept("IS");
        boolean negated = tokens.accept("NOT");
        Expression test;
        if (nullTest) {
            tokens.require("NULL");
            test = new Expression.IsNull(operand);
        } else if (tokens.accept("IN")) {
            tokens.require("(");
            test = new Expression.In(operand, tokens.current().is(")") ? List.of() : separated(this::compared, ","));
            tokens.require(")");
        } else if (tokens.accept("BETWEEN")) {
            test = between(operand);
        } else if (tokens.accept("LIKE")) {
            test = like(operand);
        } else if (negated) {
            throw tokens.expected("LIKE, IN or BETWEEN");
        } else {
            Operator operator = operator();
            return operator == null ? operand : Expression.compare(operand, operator, compared());
        }
        return negated ? new Expression.Not(test) : test;
    }

    private Expression between(Expression operand) {
        Expression low = compared();
        tokens.require("AND");
        Expression high = compared();
        return operand instanceof Name
                ? new Expression.And(List.of(
                        Expression.compare(operand, Operator.AT_LEAST, low),
                        Expression.compare(operand, Operator.AT_MOST, high)))
                : new Expression.Between(operand, low, high);
    }

    private Expression like(Expression operand) {
        String pattern = tokens.convert(Kind.STRING, "a pattern in single quotes", text -> text);
        if (!tokens.accept("ESCAPE")) {
            return new Expression.Like(operand, pattern, "");
        }
        Token escape = tokens.current();
        if (escape.kind() != Kind.STRING || escape.text().codePoints().count() != 1) {
            throw tokens.expected("one character in single quotes");
        }
        return new Expression.Like(operand, pattern, tokens.advance().text());
    }

    private @Nullable Operator operator() {
        for (Operator operator : Operator.values()) {
            if (tokens.accept(operator.sign)) {
                return operator;
            }
        }
        return tokens.accept("==") ? Operator.EQUAL : tokens.accept("!=") ? Operator.NOT_EQUAL : null;
    }

    private Expression compared() {
        Token first = tokens.current();
        Expression value = bits();
        if (value instanceof Expression.Null) {
            throw tokens.error(first, "nothing equals NULL; write IS NULL or IS NOT NULL");
        }
        return value;
    }

    private Expression bits() {
        return chain(Precedence.BITS);
    }

    /** Reads operands that are joined by signs of this precedence or a tighter one. */
    private Expression chain(Precedence loosest) {
        Expression left = minus();
        for (Infix infix; (infix = infix(loosest)) != null; ) {
            left = limited(new Expression.Binary(left, infix, chain(infix.precedence.tighter())));
        }
        return left;
    }

    private @Nullable Infix infix(Precedence loosest) {
        for (Infix infix : INFIXES) {
            if (infix.precedence.compareTo(loosest) >= 0 && tokens.accept(infix.toString())) {
                return infix;
            }
        }
        return null;
    }

    private Expression minus() {
        if (tokens.current().is("-") && !ValueParser.isNumber(tokens.following())) {
            tokens.advance();
            return negative(afterPrefix(this::minus));
        }
        Expression operand = primary();
        while (tokens.accept("::")) {
            operand = limited(new Expression.Cast(operand, values.type()));
        }
        return operand;
    }

    private static Expression negative(Expression operand) {
        if (operand instanceof Numeral number) {
            return new Numeral(number.text().startsWith("-") ? number.text().substring(1) : "-" + number.text());
        }
        return operand instanceof Literal literal && literal.value() instanceof Double notFinite
                ? new Literal(-notFinite)
                : new Expression.Minus(operand);
    }

    private Expression primary() {
        Expression value = values.value();
        if (value != null) {
            return value;
        } else if (tokens.accept("(")) {
            Expression inner = nested(this::or);
            tokens.require(")");
            return inner;
        } else if (!tokens.current().isName()) {
            throw tokens.expected("a column name or a value");
        }
        Token name = tokens.advance();
        if (name.is("CASE") && startsCase(tokens.current())) {
            return nested(this::choice);
        } else if (name.kind() == Kind.WORD && tokens.accept("(")) {
            Expression call = nested(() -> name.is("CAST") ? cast() : call(name));
            tokens.require(")");
            return call;
        }
        return new Name(name.text());
    }

    /** Whether the token after the word CASE is WHEN or starts a subject, and so cannot follow a column of that name. */
    private static boolean startsCase(Token next) {
        return next.isName()
                || next.is("(")
                || next.is("TRUE")
                || next.is("FALSE")
                || next.kind() == Kind.STRING
                || next.kind() == Kind.NUMBER;
    }

    private Expression choice() {
        Expression subject = tokens.current().is("WHEN") ? null : or();
        tokens.require("WHEN");
        List<Case.Branch> branches = separated(this::branch, "WHEN");
        Expression otherwise = tokens.accept("ELSE") ? or() : new Expression.Null();
        tokens.require("END");
        return new Case(subject, branches, otherwise);
    }

    private Case.Branch branch() {
        Expression test = or();
        tokens.require("THEN");
        return new Case.Branch(test, or());
    }

    private Expression cast() {
        Expression operand = or();
        tokens.require("AS");
        return new Expression.Cast(operand, values.type());
    }

    private Expression call(Token name) {
        Builtin function = Stream.of(Builtin.values())
                .filter(known -> name.is(known.name()))
                .findFirst()
                .orElseThrow(() -> tokens.error(
                        name,
                        "unknown function '" + name.text() + "'; the functions are "
                                + Stream.of(Builtin.values())
                                        .map(Builtin::toString)
                                        .collect(Collectors.joining(", "))));
        List<Expression> arguments = separated(this::or, ",");
        if (!function.takes(arguments.size())) {
            throw tokens.error(name, function + " takes " + function.arity() + ", not " + arguments.size());
        }
        return new Expression.Call(function, arguments);
    }

    private <T> List<T> separated(Supplier<T> item, String separator) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (tokens.accept(separator));
        return List.copyOf(items);
    }

    /** NOT and a minus may print with brackets, which must not count a second time when they are read back. */
    private Expression afterPrefix(Supplier<Expression> operand) {
        return tokens.current().is("(") ? operand.get() : nested(operand);
    }

    private Expression nested(Supplier<Expression> inner) {
        if (++depth > Expression.MAX_DEPTH) {
            throw tokens.error(tokens.current(), "it nests at most " + Expression.MAX_DEPTH + " levels deep");
        }
        Expression expression = inner.get();
        depth--;
        return expression;
    }
}

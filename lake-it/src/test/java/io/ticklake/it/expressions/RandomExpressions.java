package io.ticklake.it.expressions;

import io.ticklake.ColumnType;
import io.ticklake.internal.expr.Formula;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes one well-typed expression, as our text and as DuckDB's. The two differ only by the casts and guards that stand
 * for the differences in docs/expressions.md.
 */
final class RandomExpressions {
    private static final String LOCAL_TIME = "timezone('" + Sample.ZONE + "', timezone('UTC', ts))";

    record Term(String text, String sql) {
        Term(String both) {
            this(both, both);
        }

        ColumnType type() {
            return Formula.bind(text, Sample.SCOPE).type();
        }
    }

    private final Random random;
    private final Sample sample;

    /** The rows to select from. Each look-back adds a column to them, since DuckDB's windows do not nest. */
    private String from = "t";

    private int windows;
    private final List<String> steps = new ArrayList<>(List.of("0"));

    RandomExpressions(Random random, Sample sample) {
        this.random = random;
        this.sample = sample;
    }

    String from() {
        return from;
    }

    /** DuckDB's condition for the rows in which some step of the expression overflows. */
    String anyStepFails() {
        return steps.stream().map(sql -> "TRY([" + sql + "]) IS NULL").collect(Collectors.joining(" OR "));
    }

    /** Logarithms and powers come only last, as they may be off by a bit, which later steps would magnify. */
    Term any(int depth) {
        return switch (random.nextInt(12)) {
            case 0 -> guarded("ln", " <= 0", number(depth - 1));
            case 1 -> form("exp(#)", asDouble(number(depth - 1)));
            case 2 -> text(depth);
            case 3 -> time(depth);
            case 4, 5, 6, 7 -> condition(depth);
            default -> anyPrecision(depth);
        };
    }

    /** The precision of a decimal is ours to choose, and decides the types of the steps after it. */
    private Term number(int depth) {
        Term number = anyPrecision(depth);
        steps.add(number.sql);
        return isDecimal(number) ? sqlCast(number, number.type()) : number;
    }

    private Term anyPrecision(int depth) {
        if (depth <= 0) {
            return new Term(pick("i8", "i16", "i32", "i64", "f32", "f64", "d9", "d18", "d38"));
        }
        int inner = depth - 1;
        return switch (random.nextInt(14)) {
            case 0, 1, 2, 3 -> arithmetic(number(inner), pick("+", "-", "*", "/", "%"), numberOrNumeral(inner));
            case 4 -> arithmetic(integer(inner), pick("//", "&", "|", "<<", ">>"), integer(inner - 1));
            case 5 -> form(pick("(- #)", "abs(#)", "sign(#)", "floor(#)", "ceil(#)", "round(#)"), number(inner));
            case 6 -> form("round(#, " + (random.nextInt(6) - 2) + ")", number(inner));
            case 7 -> guarded("sqrt", " < 0", number(inner));
            case 8 -> cast(random.nextInt(8) == 0 ? condition(inner) : number(inner), numberType());
            case 9 -> span(inner);
            case 10 -> lookBack(number(inner));
            default -> choice(number(inner), numberOrNumeral(inner), inner);
        };
    }

    private Term numberOrNumeral(int depth) {
        return random.nextInt(3) == 0
                ? new Term(pick("0", "1", "2", "-3", "1000", "5000000000", "0.5", "-2.25", "1.50", "2e0", "1e2"))
                : number(depth - random.nextInt(2));
    }

    private Term integer(int depth) {
        Term number = number(depth);
        return number.type().isInteger() ? number : cast(number, ColumnType.INT64);
    }

    private ColumnType numberType() {
        return ColumnType.parse(
                pick("int8", "int32", "int64", "float", "double", "decimal(4,1)", "decimal(18,3)", "decimal(30,5)"));
    }

    private Term arithmetic(Term left, String sign, Term right) {
        String text = "(" + left.text + " " + sign + " " + right.text + ")";
        ColumnType type = new Term(text).type();
        Term a = sign.equals("*") ? widened(left, type) : sqlCast(left, type);
        Term b = sign.equals("*") ? widened(right, type) : sqlCast(right, type);
        boolean divides = List.of("/", "//", "%").contains(sign);
        // DuckDB refuses the least long modulo -1, which is 0.
        boolean remainder = sign.equals("%") && type.isInteger();
        String divisor = remainder ? "abs(" + b.sql + "::HUGEINT)" : b.sql;
        String sql = "(" + a.sql + " " + sign + " " + (divides ? "nullif(" + divisor + ", '0')" : b.sql) + ")";
        return new Term(text, remainder ? sql + "::BIGINT" : sql);
    }

    /** The factor of a product keeps its scale. */
    private Term widened(Term operand, ColumnType result) {
        return sqlCast(
                operand,
                result.kind() == ColumnType.Kind.DECIMAL
                        ? ColumnType.decimal(38, operand.type().scale())
                        : result);
    }

    private Term guarded(String function, String undefined, Term operand) {
        String sql = asDouble(operand).sql;
        return new Term(
                function + "(" + operand.text + ")",
                "(CASE WHEN " + sql + undefined + " THEN NULL ELSE " + function + "(" + sql + ") END)");
    }

    private Term span(int depth) {
        Term time = time(depth);
        return switch (random.nextInt(3)) {
            case 0 -> new Term("(" + time.text + " - ts)", "((epoch_us(" + time.sql + ") - epoch_us(ts)) * 1000)");
            case 1 -> new Term("time_of_day", "(epoch_us(" + LOCAL_TIME + "::TIME) * 1000)");
            default -> new Term("(expiry + 3 - date)", "(expiry + 3 - " + LOCAL_TIME + "::DATE)");
        };
    }

    private Term condition(int depth) {
        if (depth <= 0) {
            return new Term(pick("flag", "(i32 > 1)", "(d18 <= 0.75)", "(note <> 'a')", "(f64 < f32)"));
        }
        int inner = depth - 1;
        String operator = pick(" = ", " <> ", " < ", " <= ", " > ", " >= ");
        return switch (random.nextInt(13)) {
            case 0, 1 -> form("(#" + operator + "#)", alike(number(inner), numberOrNumeral(inner)));
            case 2 -> form("(#" + operator + "#)", alike(numberOrNumeral(inner), number(inner)));
            case 3 -> form("(#" + operator + "#)", text(inner), text(inner));
            case 4 -> form("(#" + operator + "#)", time(inner), time(inner));
            case 5, 6 -> form(pick("(# AND #)", "(# OR #)", "(NOT # = #)"), condition(inner), condition(inner));
            case 7 -> form(pick("(# IS NULL)", "(# IS NOT NULL)"), anyKind(inner));
            case 8 -> {
                Term operand = number(inner);
                yield form(
                        pick("(# BETWEEN # AND #)", "(# NOT IN (#, #))", "(# IN (#, #))"),
                        operand,
                        cast(number(0), operand.type()),
                        new Term(pick("1", "2")));
            }
            case 9 -> {
                String pattern = Stream.generate(() -> pick("%", "_", "a", "b", "!_", "!%", "€"))
                        .limit(random.nextInt(4))
                        .collect(Collectors.joining());
                yield form("(# LIKE '" + pattern + "' ESCAPE '!')", text(inner));
            }
            case 10 -> lookBack(condition(inner));
            case 11 -> cast(number(inner), ColumnType.BOOLEAN);
            default -> choice(condition(inner), condition(inner), inner);
        };
    }

    private Term anyKind(int depth) {
        return this.<IntFunction<Term>>pick(this::number, this::text, this::time, this::condition)
                .apply(depth);
    }

    private Term text(int depth) {
        if (depth <= 0) {
            return new Term(pick("venue", "note"));
        }
        return switch (random.nextInt(4)) {
            case 0 -> lookBack(text(depth - 1));
            case 1 -> cast(new Term(pick("i64", "d9", "d38", "flag", "expiry")), ColumnType.STRING);
            default -> choice(text(depth - 1), random.nextBoolean() ? text(0) : new Term("'ab'"), depth - 1);
        };
    }

    private Term time(int depth) {
        if (depth <= 0) {
            return new Term(pick("ts", "sent"));
        }
        return switch (random.nextInt(3)) {
            case 0 -> lookBack(time(depth - 1));
            case 1 -> form(pick("(# + INTERVAL '1 hour')", "(# - INTERVAL '1 microsecond')"), time(depth - 1));
            default -> choice(time(depth - 1), time(0), depth - 1);
        };
    }

    private Term choice(Term first, Term second, int depth) {
        Term[] both = alike(first, second);
        return switch (random.nextInt(6)) {
            case 0 -> form("CASE WHEN # THEN # ELSE # END", condition(depth), both[0], both[1]);
            case 1 -> form("CASE i8 WHEN 1 THEN # WHEN i16 THEN # END", both);
            case 2 -> form("nullif(#, #)", first, cast(second, first.type()));
            default -> form(pick("coalesce", "least", "greatest") + "(#, #)", both);
        };
    }

    private Term lookBack(Term operand) {
        // A window would fail as a whole for one such row.
        if (sample.evaluate(Formula.bind(operand.text, Sample.SCOPE), 1).contains(Sample.FAILS)) {
            return operand;
        }
        boolean fill = random.nextBoolean();
        String column = "w" + windows++;
        from = "(SELECT *, "
                + (fill ? "last_value(TRY(" + operand.sql + ") IGNORE NULLS)" : "lag(TRY(" + operand.sql + "))")
                + " OVER (PARTITION BY series ORDER BY place) AS " + column + " FROM " + from + ")";
        return new Term((fill ? "fill(" : "prev(") + operand.text + ")", column);
    }

    /** Two values that are to meet in their common type. DuckDB is left to find it, unless one is a decimal. */
    private Term[] alike(Term left, Term right) {
        if (!isDecimal(left) && !isDecimal(right)) {
            return new Term[] {left, right};
        }
        ColumnType common = form("coalesce(#, #)", left, right).type();
        return new Term[] {sqlCast(left, common), sqlCast(right, common)};
    }

    private Term cast(Term operand, ColumnType type) {
        return new Term("CAST(" + operand.text + " AS " + type + ")", sqlCast(operand, type).sql);
    }

    private Term asDouble(Term operand) {
        return sqlCast(operand, ColumnType.DOUBLE);
    }

    /** A cast in DuckDB's text alone. Only by way of text does it find the double that is nearest to a long decimal. */
    private Term sqlCast(Term operand, ColumnType type) {
        String way = isDecimal(operand) && type.isFloatingPoint() ? "::VARCHAR::DOUBLE" : "";
        String sql = "CAST((" + operand.sql + ")" + way + " AS " + Sample.sqlType(type) + ")";
        steps.add(sql);
        return new Term(operand.text, sql);
    }

    private static boolean isDecimal(Term term) {
        return term.type().kind() == ColumnType.Kind.DECIMAL;
    }

    /** Puts the operands in the places of the # signs. */
    private static Term form(String pattern, Term... operands) {
        String format = pattern.replace("%", "%%").replace("#", "%s");
        return new Term(
                format.formatted(Stream.of(operands).map(Term::text).toArray()),
                format.formatted(Stream.of(operands).map(Term::sql).toArray()));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}

package io.ticklake.it.expressions;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.ColumnType;
import io.ticklake.internal.expr.Formula;
import io.ticklake.it.DuckDb;
import io.ticklake.it.expressions.RandomExpressions.Term;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Random expressions have DuckDB's types, nulls, values and errors. {@code -Dexpression.cases} sets their number. */
class ExpressionsAgreeTest {
    private static final int CASES = Integer.getInteger("expression.cases", 300);
    private static final int CASES_PER_SAMPLE = 50;

    /** DuckDB may compute an operand of these for a row that the other operand settles. */
    private static final Pattern GUARD = Pattern.compile(" (AND|OR|IN) ");

    @Test
    void randomExpressionsGiveWhatDuckDbGives() throws SQLException {
        List<String> differences = new ArrayList<>();
        try (Connection duck = DuckDb.connect();
                Statement statement = duck.createStatement()) {
            // Its rewrites move and drop overflows.
            statement.execute("PRAGMA disable_optimizer");
            statement.execute("SET threads = 1");
            for (int first = 0; first < CASES; first += CASES_PER_SAMPLE) {
                Random random = new Random(first);
                Sample sample = new Sample(random);
                for (String sql : sample.sql()) {
                    statement.execute(sql);
                }
                for (int i = 0; i < CASES_PER_SAMPLE; i++) {
                    RandomExpressions expressions = new RandomExpressions(random, sample);
                    Term term = expressions.any(1 + random.nextInt(3));
                    compare(duck, sample, term, expressions, differences);
                }
            }
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }

    private static void compare(
            Connection duck, Sample sample, Term term, RandomExpressions source, List<String> differences)
            throws SQLException {
        Formula formula = Formula.bind(term.text(), Sample.SCOPE);
        assertThat(Formula.bind(formula.toString(), Sample.SCOPE)).isEqualTo(formula);
        List<Object> ours = sample.evaluate(formula, 1);
        assertThat(formula.nullable() || !ours.contains(null)).as(term.text()).isTrue();
        if (!ours.contains(Sample.FAILS)) {
            assertThat(sample.evaluate(formula, 37)).as(term.text()).isEqualTo(ours);
        }
        // The value comes in a list, so that a null from TRY means an error.
        List<List<Object>> theirs = DuckDb.rows(
                duck,
                "SELECT v IS NULL, v[1]::VARCHAR, typeof(v[1]) FROM (SELECT place, TRY([" + term.sql() + "]) AS v FROM "
                        + source.from() + ") ORDER BY place");
        String type = withoutPrecision((String) theirs.get(0).get(2));
        if (!type.equals(withoutPrecision(Sample.sqlType(formula.type())))) {
            differences.add(term.text() + " is " + formula.type() + ", not " + type);
            return;
        }
        for (int row = 0; row < ours.size(); row++) {
            boolean fails = (Boolean) theirs.get(row).get(0);
            String value = (String) theirs.get(row).get(1);
            boolean agree = Sample.FAILS.equals(ours.get(row))
                    ? fails || skipsAnOverflow(duck, source, row)
                    : fails
                            ? GUARD.matcher(term.text()).find()
                            : same(
                                    ours.get(row),
                                    value,
                                    formula.type(),
                                    term.text().matches("(ln|exp).*"));
            if (!agree) {
                differences.add(term.text() + " is " + ours.get(row) + ", not " + (fails ? Sample.FAILS : value)
                        + ", in " + DuckDb.rows(duck, "SELECT t::VARCHAR FROM t WHERE place = " + row));
                return;
            }
        }
    }

    /** DuckDB does not compute an operand where an earlier one is null. */
    private static boolean skipsAnOverflow(Connection duck, RandomExpressions source, int row) throws SQLException {
        String sql = "SELECT " + source.anyStepFails() + " FROM " + source.from() + " WHERE place = " + row;
        return (Boolean) DuckDb.rows(duck, sql).get(0).get(0);
    }

    private static String withoutPrecision(String type) {
        return type.replaceFirst("\\(\\d+,", "(_,");
    }

    private static boolean same(Object ours, String theirs, ColumnType type, boolean toLastBit) {
        if (ours == null || theirs == null) {
            return ours == null && theirs == null;
        } else if (type.isFloatingPoint()) {
            String text = theirs.replace("inf", "Infinity").replace("nan", "NaN");
            double expected = type.equals(ColumnType.FLOAT) ? Float.parseFloat(text) : Double.parseDouble(text);
            double found = ((Number) ours).doubleValue();
            return found == expected
                    || (Double.isNaN(found) && Double.isNaN(expected))
                    || (toLastBit && Math.abs(found - expected) <= Math.ulp(expected));
        } else if (type.isTimestamp()) {
            return ours.equals(Instant.parse(theirs.replace(' ', 'T') + "Z"));
        }
        return ours instanceof BigDecimal number
                ? number.equals(new BigDecimal(theirs))
                : ours.toString().equals(theirs);
    }
}

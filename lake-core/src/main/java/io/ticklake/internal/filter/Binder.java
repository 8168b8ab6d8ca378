package io.ticklake.internal.filter;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.Expression.Operator;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks a plain filter against a schema and turns it into a {@link Predicate}. A condition on the derived {@code date}
 * becomes one on the time column, so it prunes under every partitioning and never trusts a stored date.
 */
public final class Binder {
    private static final Column DERIVED_DATE = Column.required(TableSpec.DATE, ColumnType.DATE);

    private final Schema columns;
    private final @Nullable Column dateSource;
    private final Session session;

    private Binder(Schema columns, @Nullable Column dateSource, Session session) {
        this.columns = columns;
        this.dateSource = dateSource;
        this.session = session;
    }

    public static Predicate bind(Filter filter, TableSpec table) {
        return bind(filter, table.schema(), table.schema().column(table.timeColumn()), table.session());
    }

    /** Binds to stored columns, and to the date that is derived from {@code dateSource} unless that is null. */
    public static Predicate bind(Filter filter, Schema stored, @Nullable Column dateSource, Session session) {
        return new Binder(dateSource == null ? stored : stored.with(DERIVED_DATE), dateSource, session)
                .bind(FilterTree.expressionOf(filter), false);
    }

    /** Binds to plain columns, with no derived date. */
    public static Predicate bind(Filter filter, Schema schema) {
        return bind(filter, schema, null, Session.UTC);
    }

    /** Whether this compares a name with normalised values, or tests it for null. Only such tests can be bound. */
    public static boolean isPlainTest(Expression expression) {
        if (!(expression instanceof Expression.Comparison
                || expression instanceof Expression.In
                || expression instanceof Expression.IsNull)) {
            return false;
        }
        List<Expression> operands = expression.operands();
        return operands.get(0) instanceof Expression.Name
                && operands.stream().skip(1).allMatch(Expression.Literal.class::isInstance);
    }

    private Predicate bind(Expression expression, boolean negated) {
        List<Expression> operands = expression.operands();
        if (expression instanceof Expression.Not not) {
            return bind(not.operand(), !negated);
        } else if (expression instanceof Expression.And || expression instanceof Expression.Or) {
            return Predicate.join(
                    expression instanceof Expression.And != negated,
                    operands.stream().map(term -> bind(term, negated)).toList());
        } else if (!isPlainTest(expression)) {
            throw new InvalidInputException("This filter can only compare columns with values (text goes in single"
                    + " quotes), and cannot compute " + expression);
        }
        Column column = columns.column(((Expression.Name) operands.get(0)).name());
        if (expression instanceof Expression.IsNull) {
            return leaf(column, negated ? KeySet.FULL : KeySet.EMPTY, !negated);
        }
        Operator operator = expression instanceof Expression.Comparison test ? test.operator() : Operator.EQUAL;
        KeySet keys = KeySet.union(operands.stream()
                .skip(1)
                .map(value -> keys(column, operator, ((Expression.Literal) value).value(), session))
                .toList());
        return leaf(column, negated ? keys.complement() : keys, false);
    }

    /** The keys of a column that compare so with a normalised value. */
    public static KeySet keys(Column column, Operator operator, Object value, Session session) {
        Cut cut = Cut.of(column, value, session);
        return switch (operator) {
            case AT_LEAST -> cut.atOrAbove();
            case GREATER -> cut.above();
            case LESS -> cut.atOrAbove().complement();
            case AT_MOST -> cut.above().complement();
            case EQUAL -> cut.atOrAbove().intersect(cut.above().complement());
            case NOT_EQUAL -> cut.atOrAbove().complement().union(cut.above());
        };
    }

    private Predicate leaf(Column column, KeySet keys, boolean matchesNull) {
        if (dateSource == null || !column.equals(DERIVED_DATE)) {
            return new Predicate.Leaf(column, keys, matchesNull);
        }
        // Each run of dates becomes the times from its first session's start to the start of the one after its last.
        List<KeySet> runs = new ArrayList<>();
        KeySet onward = KeySet.FULL;
        for (int passed = 0; passed <= keys.edges().size(); passed++) {
            KeySet beyond = passed == keys.edges().size()
                    ? KeySet.EMPTY
                    : Cut.of(
                                    dateSource,
                                    LocalDate.ofEpochDay(
                                            keys.edges().get(passed).asLong()),
                                    session)
                            .atOrAbove();
            if (keys.insideAfter(passed)) {
                runs.add(onward.intersect(beyond.complement()));
            }
            onward = beyond;
        }
        return new Predicate.Leaf(dateSource, KeySet.union(runs), matchesNull);
    }
}

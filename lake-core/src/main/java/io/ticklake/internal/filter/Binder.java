package io.ticklake.internal.filter;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.internal.filter.Expression.Operator;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks a filter against a schema and turns it into a {@link Predicate}. A condition on the derived {@code date}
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

    private Predicate bind(Expression expression, boolean negated) {
        if (expression instanceof Expression.Not not) {
            return bind(not.term(), !negated);
        } else if (expression instanceof Expression.And and) {
            return Predicate.join(
                    !negated,
                    and.terms().stream().map(term -> bind(term, negated)).toList());
        } else if (expression instanceof Expression.Or or) {
            return Predicate.join(
                    negated,
                    or.terms().stream().map(term -> bind(term, negated)).toList());
        } else if (expression instanceof Expression.IsNull test) {
            return leaf(columns.column(test.column()), negated ? KeySet.FULL : KeySet.EMPTY, !negated);
        } else if (expression instanceof Expression.In in) {
            Column column = columns.column(in.column());
            KeySet keys = KeySet.union(in.values().stream()
                    .map(value -> keys(column, Operator.EQUAL, value))
                    .toList());
            return leaf(column, negated ? keys.complement() : keys, false);
        }
        Expression.Comparison comparison = (Expression.Comparison) expression;
        Column column = columns.column(comparison.column());
        KeySet keys = keys(column, comparison.operator(), comparison.value());
        return leaf(column, negated ? keys.complement() : keys, false);
    }

    private KeySet keys(Column column, Operator operator, Object value) {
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

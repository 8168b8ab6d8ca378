package io.ticklake.internal.expr;

import io.ticklake.Column;
import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.internal.filter.Binder;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.FilterTree;
import io.ticklake.internal.filter.Predicate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A bound filter. A row matches if it passes {@code prunes} and then {@code rest}.
 *
 * @param prunes what statistics can judge; true for all rows if the filter looks back, since it must then see them all
 * @param rest what has to be computed, if anything
 */
public record Condition(Predicate prunes, @Nullable Formula rest) {
    public static Condition bind(Filter filter, Scope scope) {
        Expression whole = FilterTree.expressionOf(filter);
        if (whole.looksBack()) {
            return new Condition(Predicate.constant(true), new Formula(whole, scope, true));
        }
        List<Predicate> prunes = new ArrayList<>();
        List<Expression> rest = new ArrayList<>();
        for (Expression term : whole instanceof Expression.And all ? all.operands() : List.of(whole)) {
            Pruning pruning = new Pruning(scope);
            prunes.add(pruning.implied(term, false));
            if (!pruning.exact) {
                rest.add(term);
            }
        }
        return new Condition(
                Predicate.join(true, prunes), rest.isEmpty() ? null : new Formula(Expression.and(rest), scope, true));
    }

    /** Binds a filter for work that sees rows in no set order. The user, such as "A delete", starts the refusal. */
    public static Condition bindStateless(Filter filter, Scope scope, String user) {
        Condition condition = bind(filter, scope);
        if (condition.rest != null) {
            condition.rest.requireStateless(user);
        }
        return condition;
    }

    /** Whether every row matches, with no need for a test. */
    public boolean isAlways() {
        return rest == null && prunes.isConstant(true);
    }

    /** What is true of each row that matches. If the filter looks back, that is more than may be pruned. */
    public Predicate ofMatches(Supplier<Scope> scope) {
        return rest != null && rest.looksBack() ? new Pruning(scope.get()).implied(rest.expression(), false) : prunes;
    }

    /** The names of the columns that either part reads. */
    public Stream<String> columns() {
        return Stream.concat(prunes.columns().map(Column::name), rest == null ? Stream.of() : rest.columns().stream())
                .distinct();
    }

    /** Finds a predicate that is true wherever an expression is, by taking each test that it cannot express as passed. */
    private static final class Pruning {
        private final Scope scope;

        /** Whether the predicate is also false wherever the expression is not true. */
        boolean exact = true;

        Pruning(Scope scope) {
            this.scope = scope;
        }

        Predicate implied(Expression expression, boolean negated) {
            if (expression instanceof Expression.Not not) {
                return implied(not.operand(), !negated);
            } else if (expression instanceof Expression.And || expression instanceof Expression.Or) {
                return Predicate.join(
                        expression instanceof Expression.And != negated,
                        expression.operands().stream()
                                .map(term -> implied(term, negated))
                                .toList());
            }
            Expression test = withConstantsFolded(expression);
            if (!Binder.isPlainTest(test) || !isColumn(test.operands().get(0))) {
                exact = false;
                return Predicate.constant(true);
            }
            return Binder.bind(
                    new FilterTree(negated ? new Expression.Not(test) : test),
                    scope.columns(),
                    scope.columns().find(TableSpec.DATE).isPresent() ? null : scope.dateSource(),
                    scope.session());
        }

        private Expression withConstantsFolded(Expression expression) {
            if (expression instanceof Expression.Comparison test) {
                return Expression.compare(
                        folded(test.left(), test.right()), test.operator(), folded(test.right(), test.left()));
            } else if (expression instanceof Expression.In test) {
                return new Expression.In(
                        test.operand(),
                        test.values().stream()
                                .map(value -> folded(value, test.operand()))
                                .toList());
            }
            return expression;
        }

        /** One side of a comparison as a literal, if it is constant and the other is a column. */
        private Expression folded(Expression side, Expression other) {
            if (side instanceof Expression.Value
                    || !isColumn(other)
                    || side.columns().findAny().isPresent()) {
                return side;
            }
            ProgramBuilder builder = new ProgramBuilder(new Program(1), scope);
            Object value = Comparisons.constantAgainst(builder.compile(other), builder.compile(side));
            return value == null ? side : new Expression.Literal(value);
        }

        private boolean isColumn(Expression expression) {
            return expression instanceof Expression.Name name
                    && (scope.columns().find(name.name()).isPresent()
                            || (scope.dateSource() != null && name.name().equalsIgnoreCase(TableSpec.DATE)));
        }
    }
}

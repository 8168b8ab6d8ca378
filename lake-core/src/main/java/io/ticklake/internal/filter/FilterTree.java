package io.ticklake.internal.filter;

import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import java.util.List;

/** What every {@link Filter} is: a syntax tree, which the API does not show. */
public record FilterTree(Expression expression) implements Filter {
    public FilterTree {
        Expression.limited(expression);
    }

    public static Expression expressionOf(Filter filter) {
        if (filter instanceof FilterTree tree) {
            return tree.expression;
        }
        throw new InvalidInputException("Only Filter's own methods make filters, and this is a "
                + filter.getClass().getName());
    }

    @Override
    public Filter and(Filter other) {
        return new FilterTree(Expression.and(List.of(expression, expressionOf(other))));
    }

    @Override
    public Filter or(Filter other) {
        return new FilterTree(Expression.or(List.of(expression, expressionOf(other))));
    }

    @Override
    public String toString() {
        return expression.toString();
    }
}

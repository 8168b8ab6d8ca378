package io.ticklake.iceberg;

import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;

/** A filter that the model and each reader can apply. The value is in the form of {@link Ticks}. */
record Condition(String column, Kind kind, Object value) {
    /** Named as in PyIceberg. */
    enum Kind {
        EqualTo,
        GreaterThanOrEqual,
        IsNull,
        IsNaN
    }

    boolean holdsFor(Object found) {
        return switch (kind) {
            case EqualTo -> value.equals(found);
            case GreaterThanOrEqual -> (Long) found >= (Long) value;
            case IsNull -> found == null;
            case IsNaN -> found instanceof Number number && Double.isNaN(number.doubleValue());
        };
    }

    Expression toExpression() {
        return switch (kind) {
            case EqualTo -> Expressions.equal(column, value);
            case GreaterThanOrEqual -> Expressions.greaterThanOrEqual(column, value);
            case IsNull -> Expressions.isNull(column);
            case IsNaN -> Expressions.isNaN(column);
        };
    }
}

package io.ticklake.market.internal.query;

import static java.util.Objects.requireNonNull;

import io.ticklake.BookEvents;
import io.ticklake.BookEvents.Role;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.operator.Compute;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.expr.Formula;
import io.ticklake.market.internal.book.Units;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks what a feed's rows are said to mean, and adds the steps that compute their {@link EventColumns}. */
final class EventBinder {
    private static final List<Role> OF_ORDERS = List.of(Role.ADD, Role.MODIFY, Role.REDUCE, Role.REMOVE);
    private static final int MAX_DIGITS = 18;

    private final Map<Role, String> expressions;
    private Plan plan;

    EventBinder(Plan rows, BookEvents meaning) {
        this.plan = rows;
        this.expressions = meaning.expressions();
    }

    /** The rows, with the columns that {@link #bind} has added. */
    Plan plan() {
        return plan;
    }

    EventColumns bind() {
        boolean orders = expressions.containsKey(Role.ORDER_ID);
        requireRoles(orders);
        String price = column(Role.PRICE, "a number of up to 18 digits", EventBinder::isNarrowNumber);
        String size = column(Role.SIZE, "a number of up to 18 digits", EventBinder::isNarrowNumber);
        return new EventColumns(
                computed("kind", kinds(orders)),
                computed("side", sides()),
                price,
                size,
                orders ? column(Role.ORDER_ID, "an integer", ColumnType::isInteger) : null,
                expressions.containsKey(Role.GAP) ? computed("gap", "CASE" + when(Role.GAP, 1) + " ELSE 0 END") : null,
                expressions.containsKey(Role.VENUE)
                        ? column(Role.VENUE, "text or an integer", ColumnMeanings::fitsSeries)
                        : null,
                isDaily(),
                new Units(widened(price), widened(size), orders));
    }

    private void requireRoles(boolean orders) {
        for (Role role : List.of(Role.PRICE, Role.SIZE, Role.BID)) {
            if (!expressions.containsKey(role)) {
                throw new InvalidInputException("A book needs an expression for the role " + role);
            }
        }
        if (orders && !expressions.containsKey(Role.ADD)) {
            throw new InvalidInputException("A book of orders needs a condition for the role " + Role.ADD);
        } else if (!orders && OF_ORDERS.stream().anyMatch(expressions::containsKey)) {
            throw new InvalidInputException(
                    "The roles " + OF_ORDERS + " are for a book of orders, which needs the role " + Role.ORDER_ID);
        }
    }

    private String kinds(boolean orders) {
        String branches = Stream.of(EventKind.values())
                .filter(kind -> kind.condition != null && expressions.containsKey(kind.condition))
                .map(kind -> when(requireNonNull(kind.condition), kind.code()))
                .collect(Collectors.joining());
        int otherwise = (orders ? EventKind.NONE : EventKind.LEVEL).code();
        return branches.isEmpty() ? Integer.toString(otherwise) : "CASE" + branches + " ELSE " + otherwise + " END";
    }

    private String sides() {
        String ask = expressions.containsKey(Role.ASK)
                ? when(Role.ASK, EventColumns.ASK)
                : " WHEN NOT (" + expressions.get(Role.BID) + ") THEN " + EventColumns.ASK;
        return "CASE" + when(Role.BID, EventColumns.BID) + ask + " ELSE 0 END";
    }

    private String when(Role role, int code) {
        typed(role, "a condition", ColumnType.BOOLEAN::equals);
        return " WHEN (" + expressions.get(role) + ") THEN " + code;
    }

    private boolean isDaily() {
        String daily = expressions.getOrDefault(Role.DAILY, "false").strip();
        if (!daily.equalsIgnoreCase("true") && !daily.equalsIgnoreCase("false")) {
            throw new InvalidInputException("A book's " + Role.DAILY + " is true or false, not '" + daily + "'");
        }
        return Boolean.parseBoolean(daily);
    }

    /** The column that a role names, or else one that is computed for it. A float becomes a double, which holds it exactly. */
    private String column(Role role, String wanted, Predicate<ColumnType> fits) {
        String expression = requireNonNull(expressions.get(role)).strip();
        Schema schema = plan.type().schema();
        if (typed(role, wanted, fits).equals(ColumnType.FLOAT)) {
            return computed(role.toString(), "cast((" + expression + ") as double)");
        }
        return schema.find(expression).isPresent()
                ? schema.column(expression).name()
                : computed(role.toString(), expression);
    }

    private ColumnType typed(Role role, String wanted, Predicate<ColumnType> fits) {
        String expression = requireNonNull(expressions.get(role));
        ColumnType type = Formula.bind(expression, plan.type().scope()).type();
        if (!fits.test(type)) {
            throw new InvalidInputException(
                    "A book's " + role + " must be " + wanted + ", but '" + expression + "' is " + type);
        }
        return type;
    }

    private String computed(String name, String expression) {
        plan = Compute.of(plan, "#" + name, expression);
        return "#" + name;
    }

    /** The type that holds any sum of a column's values. */
    private ColumnType widened(String column) {
        ColumnType type = plan.type().schema().column(column).type();
        return type.isInteger()
                ? ColumnType.INT64
                : type.isFloatingPoint() ? ColumnType.DOUBLE : ColumnType.decimal(MAX_DIGITS, type.scale());
    }

    private static boolean isNarrowNumber(ColumnType type) {
        return type.isNumeric() && !Vector.holdsBytes(type);
    }
}

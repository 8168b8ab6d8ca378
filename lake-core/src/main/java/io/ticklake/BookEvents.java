package io.ticklake;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.EnumNames;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.FilterParser;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Says how a feed's rows change an order book, as one expression over their columns for each {@link Role}. A table can
 * {@link TableSpec#bookEvents remember} it. Immutable: each refinement returns a new one.
 *
 * <pre>{@code
 * BookEvents feed = BookEvents.ofOrders("id", "px", "qty")
 *         .with(Role.BID, "side = 'buy'")
 *         .with(Role.ADD, "what = 'new'")
 *         .with(Role.REMOVE, "what = 'done'")
 *         .with(Role.CLEAR, "what = 'reset'");
 * }</pre>
 *
 * @param expressions by role, in the order of the roles
 */
public record BookEvents(Map<Role, String> expressions) {
    /**
     * What an expression tells. Those from {@link #BID} on are conditions. A row that meets several of {@link #CLEAR} to
     * {@link #REMOVE} is the first of them. In a feed of orders, one that meets none changes nothing, as a trade may.
     */
    public enum Role {
        /** An order's number, which is unique among the resting orders of its book. A feed of level sizes has none. */
        ORDER_ID,
        /** The price of the order or level. */
        PRICE,
        /** The size of the order, or what it is reduced by. For a level it is the whole new size, and 0 removes the level. */
        SIZE,
        /** Whose book the row is of. Rows of one series that differ in it are refused, so that two books are never mixed. */
        VENUE,
        /** The order or level is a bid. */
        BID,
        /** It is an ask. Without this role, whatever is known to be no bid is one. */
        ASK,
        /** The book is emptied, and is valid from then on. */
        CLEAR,
        /** The row is a level of a snapshot. A run of such rows at one instant replaces the book, and makes it valid. */
        SNAPSHOT,
        /** The row's side is replaced by this one order, or emptied if there is no price. */
        TOP,
        /** A new order joins the back of its price's queue. */
        ADD,
        /** An order gets a new price and size. It goes to the back, unless the price stays and the size does not grow. */
        MODIFY,
        /** An order shrinks by the size, and leaves once nothing remains. */
        REDUCE,
        /** An order leaves. */
        REMOVE,
        /** Events were lost before this row, so the book is not valid until the next clear or snapshot. */
        GAP,
        /** {@code true} if no order outlives its session. At its end each book then becomes empty, and is not valid. */
        DAILY;

        /** Reads a role's name, such as {@code order-id}. */
        public static Role parse(String text) {
            return EnumNames.parse(Role.class, "role of a book's event", text);
        }

        @Override
        public String toString() {
            return EnumNames.spell(this);
        }
    }

    /**
     * Copies the map.
     *
     * @throws InvalidInputException if an expression cannot be parsed, or looks back at earlier rows
     */
    public BookEvents {
        Map<Role, String> copy = new EnumMap<>(Role.class);
        copy.putAll(expressions);
        copy.forEach((role, expression) -> {
            if (FilterParser.parseFormula(expression).looksBack()) {
                throw new InvalidInputException("A book's " + role + " cannot use prev or fill, as '" + expression
                        + "' does; store that as a column first");
            }
        });
        expressions = Collections.unmodifiableMap(copy);
    }

    /** A feed of single orders. It also needs {@link Role#BID}, and the conditions for its kinds of event. */
    public static BookEvents ofOrders(String orderId, String price, String size) {
        return new BookEvents(Map.of(Role.ORDER_ID, orderId, Role.PRICE, price, Role.SIZE, size));
    }

    /** A feed in which each row gives the whole size at one price. It also needs {@link Role#BID}. */
    public static BookEvents ofLevels(String price, String size) {
        return new BookEvents(Map.of(Role.PRICE, price, Role.SIZE, size));
    }

    /** Gives a role this expression, in place of any other. */
    public BookEvents with(Role role, String expression) {
        Map<Role, String> next = new EnumMap<>(Role.class);
        next.putAll(expressions);
        next.put(role, expression);
        return new BookEvents(next);
    }

    /** The columns that the expressions name, as they spell them. */
    public List<String> columns() {
        return expressions.values().stream()
                .map(FilterParser::parseFormula)
                .flatMap(Expression::columns)
                .distinct()
                .toList();
    }
}

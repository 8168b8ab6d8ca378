package io.ticklake.market.internal.actions;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.error.InvalidInputException;
import io.ticklake.market.internal.ReferenceRow;
import java.time.Instant;
import java.util.List;

/**
 * One row of an actions table.
 *
 * @param time in epoch nanoseconds
 * @param split new shares for one old; 1 if there is none
 * @param dividend cash for one old share; 0 if there is none
 * @param newTicker the ticker itself if it stays
 */
public record Action(long time, String ticker, double split, double dividend, String newTicker) {
    public static final String SPLIT = "split";
    public static final String DIVIDEND = "dividend";
    public static final String NEW_SYMBOL = "new_symbol";
    public static final List<String> COLUMNS = List.of(SPLIT, DIVIDEND, NEW_SYMBOL);

    /** Vendors write an absent split as 0 or as 1, and pandas an absent number as NaN. */
    static Action of(ReferenceRow row) {
        double split = amount(row, SPLIT);
        Object newSymbol = requireNonNullElse(row.valueOf(NEW_SYMBOL), "");
        if (!(newSymbol instanceof String ticker)) {
            throw row.refusal(NEW_SYMBOL, "text");
        }
        return new Action(
                row.time(),
                row.symbol(),
                split == 0 ? 1 : split,
                amount(row, DIVIDEND),
                ticker.isEmpty() ? row.symbol() : ticker);
    }

    boolean renames() {
        return !newTicker.equals(ticker);
    }

    /** With another of the same company and instant. Their dividends add up, as a regular and a special one do. */
    Action plus(Action other) {
        if (split != 1 && other.split != 1) {
            throw new InvalidInputException("There are two splits of " + this + "; keep one row for each");
        }
        return new Action(time, ticker, split * other.split, dividend + other.dividend, newTicker);
    }

    /** What a price from just before it is worth just after. */
    double priceAfter(double before) {
        return (before - dividend) / split;
    }

    double priceBefore(double after) {
        return after * split + dividend;
    }

    @Override
    public String toString() {
        return ticker + " at " + Instant.EPOCH.plusNanos(time);
    }

    private static double amount(ReferenceRow row, String column) {
        Object value = requireNonNullElse(row.valueOf(column), 0);
        if (!(value instanceof Number number) || number.doubleValue() < 0 || Double.isInfinite(number.doubleValue())) {
            throw row.refusal(column, "a number that is not negative");
        }
        return Double.isNaN(number.doubleValue()) ? 0 : number.doubleValue();
    }
}

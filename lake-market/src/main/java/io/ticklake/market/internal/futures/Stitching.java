package io.ticklake.market.internal.futures;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.ColumnType;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.EnumNames;
import io.ticklake.internal.Times;
import io.ticklake.market.internal.PriceColumns;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the gaps between contracts are closed.
 *
 * @param prices the columns that move
 * @param measured the one column whose last values give a gap, or a bid and an ask, whose middle does
 * @param anchor prices are in the terms of the contract of this time; if null, of each series' first row
 */
public record Stitching(
        Method method,
        List<String> prices,
        List<String> measured,
        @Nullable Instant anchor) {
    public static final Stitching NONE = new Stitching(Method.NONE, List.of(), List.of(), null);

    /** Whether a gap is added to prices or multiplies them. */
    public enum Method {
        NONE,
        DIFFERENCE,
        RATIO
    }

    /** Of the named prices, or if none is named, of the rows' usual ones. */
    public static Stitching of(Method method, RowType rows, List<String> named, @Nullable Instant anchor) {
        List<String> prices = PriceColumns.prices(rows, named);
        return new Stitching(method, prices, measuredAmong(prices, rows, !named.isEmpty()), anchor);
    }

    /** The same, for those of its prices that are among some columns. */
    Stitching within(Collection<String> columns) {
        return new Stitching(method, prices.stream().filter(columns::contains).toList(), measured, anchor);
    }

    /** In epoch nanoseconds. Without an anchor it is before all times. */
    long anchorNanos() {
        return anchor == null ? Long.MIN_VALUE : Times.toUnitsClamped(anchor, ColumnType.TIMESTAMP_NS);
    }

    /** What it makes of some rows' prices, in words that are the same wherever the results can be compared. */
    @Nullable
    String adjustmentOf(RowType contracts) {
        TimeRange range = contracts.bounds().range();
        Object start = range.hasStart() ? Instant.EPOCH.plusNanos(range.start()) : "the first row";
        return method == Method.NONE
                ? contracts.meanings().adjustment()
                : "stitched by " + EnumNames.spell(method) + " to " + requireNonNullElse(anchor, start);
    }

    String describe() {
        return method == Method.NONE
                ? outline()
                : "stitching " + (prices.isEmpty() ? "nothing" : String.join(", ", prices)) + " " + outline();
    }

    /** Without the columns that are stitched. */
    String outline() {
        return method == Method.NONE
                ? "unstitched"
                : "by the " + EnumNames.spell(method) + " of " + String.join(" and ", measured) + ", in the terms of "
                        + (anchor == null ? "the first row" : anchor);
    }

    private static List<String> measuredAmong(List<String> prices, RowType rows, boolean named) {
        String own = rows.isBars() ? "close" : rows.meanings().priceOrUsual();
        Optional<String> ownPrice =
                prices.stream().filter(own::equalsIgnoreCase).findFirst();
        List<String> closes = prices.stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).endsWith("close"))
                .toList();
        List<String> candidates = closes.isEmpty() ? prices : closes;
        Optional<String> bid = candidates.stream().filter(PriceReader::isBid).findFirst();
        Optional<String> ask = candidates.stream().filter(PriceReader::isAsk).findFirst();
        if (ownPrice.isPresent()) {
            return List.of(ownPrice.get());
        } else if (bid.isPresent() && ask.isPresent()) {
            return List.of(bid.get(), ask.get());
        } else if (named || candidates.size() == 1) {
            return List.of(candidates.get(0));
        }
        throw new InvalidInputException("It is not clear which of " + String.join(", ", candidates)
                + " gives a roll's gap; name the prices with prices(...) or --prices, that one first");
    }
}

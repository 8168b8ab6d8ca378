package io.ticklake.market;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.market.internal.ReferenceRow;
import io.ticklake.market.internal.futures.Continuous;
import io.ticklake.market.internal.futures.Contracts;
import io.ticklake.market.internal.futures.Stitching;
import io.ticklake.market.internal.futures.VolumeRolls;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Series that follow one futures contract after another. An immutable value.
 *
 * <pre>{@code
 * TickSource es = ContinuousFutures.of(lake.table("futures").scan(), lake.table("rolls").scan()).stitchedByRatio();
 * }</pre>
 *
 * <p>The contracts are ticks or bars, each under its own symbol. The result has their columns, with the series as {@code
 * symbol}, and then {@code contract}. A series has no rows before its first roll, and a bar that straddles a roll is the new
 * contract's. A read fails with an {@link InvalidInputException} at a roll that is ambiguous, that names a contract without
 * rows, or whose gap is needed and not known.
 */
public final class ContinuousFutures {
    private final PlannedSource source;
    private final Plan rolls;
    private final TickSource shownRolls;
    private final List<String> prices;
    private final @Nullable Instant anchor;

    private ContinuousFutures(
            PlannedSource source, Plan rolls, TickSource shownRolls, List<String> prices, @Nullable Instant anchor) {
        this.source = source;
        this.rolls = rolls;
        this.shownRolls = shownRolls;
        this.prices = prices;
        this.anchor = anchor;
    }

    /**
     * A table of rolls: from {@code ts} on, the series {@code symbol} follows {@code contract}. A roll that is written again
     * replaces the one of that series and time.
     */
    public static TableSpec rollsSpec() {
        return ReferenceRow.spec(Column.required(Continuous.CONTRACT, ColumnType.STRING));
    }

    /**
     * Every series of some {@link #rollsSpec rolls}. Leave their time open, since the roll in force may be an old one.
     *
     * @throws InvalidInputException if the rolls lack the column that names the contract
     */
    public static ContinuousFutures of(TickSource contracts, TickSource rolls) {
        Plan plan = PlannedSource.of(rolls).input();
        Continuous.requireRolls(plan.type());
        return new ContinuousFutures(PlannedSource.of(contracts), plan, rolls, List.of(), null);
    }

    /**
     * One series of one product's contracts. At the end of each session it rolls to the later contract that traded most, if
     * that traded more than the one it follows. So the first session only chooses a contract, and gives no rows. Sessions
     * before the contracts' range of time count too.
     *
     * @throws InvalidInputException if the rows have no size or volume
     */
    public static ContinuousFutures rolledByVolume(TickSource contracts, String series) {
        PlannedSource source = PlannedSource.of(contracts);
        Plan rolls =
                VolumeRolls.of(Contracts.of(source.input(source.type().schema().names())), series);
        Predicate inRange = source.type()
                .bounds()
                .range()
                .withoutStart()
                .asPredicate(rolls.type().timeColumn());
        return new ContinuousFutures(source, rolls, source.then(Where.of(rolls, inRange)), List.of(), null);
    }

    /**
     * Names the columns that stitching moves, in place of the price, a bar's prices, and those named like bids and asks. Gaps
     * are measured on the price or close among them, or else on the middle of a bid and an ask, or else on the first.
     */
    public ContinuousFutures prices(String... columns) {
        return new ContinuousFutures(source, rolls, shownRolls, List.of(columns), anchor);
    }

    /**
     * Leaves the prices of the contract that is followed at this time as they are, and moves the others. Without this call it
     * is the contract of each series' first row. A time after the start of the contracts' range looks ahead, so a replay then
     * needs {@link TickSource#allowLookAhead}.
     */
    public ContinuousFutures inTermsOf(Instant time) {
        return new ContinuousFutures(source, rolls, shownRolls, prices, time);
    }

    /** The series with their prices as they were traded, which jump at each roll. */
    public TickSource unstitched() {
        return series(Stitching.NONE);
    }

    /**
     * The series with each roll's gap added to their prices, which keeps gains in points. The gap is between the two
     * contracts' last prices before the roll. Prices become doubles.
     *
     * @throws InvalidInputException if it is not clear which columns are prices
     */
    public TickSource stitchedByDifference() {
        return stitched(Stitching.Method.DIFFERENCE);
    }

    /** As {@link #stitchedByDifference}, but with a factor, which keeps returns in percent. Both last prices must be positive. */
    public TickSource stitchedByRatio() {
        return stitched(Stitching.Method.RATIO);
    }

    /** The rolls, to store or to merge into a replay. Those found by volume go up to the end of the contracts' range. */
    public TickSource rolls() {
        return shownRolls;
    }

    private TickSource stitched(Stitching.Method method) {
        return series(Stitching.of(method, source.input().type(), prices, anchor));
    }

    private TickSource series(Stitching stitching) {
        Plan step = Continuous.of(Contracts.of(source.input()), rolls, stitching);
        String symbol = source.type().symbolColumn().name();
        Stream<String> shown =
                source.schema().names().stream().map(name -> name.equals(symbol) ? Continuous.SYMBOL : name);
        return source.then(step)
                .select(Stream.concat(shown, Stream.of(Continuous.CONTRACT)).toList());
    }
}

package io.ticklake.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Partitioning;
import io.ticklake.Stored;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of the values that stored rows took from earlier days, once those have expired. */
class StoredLookBackTest extends StoredQueryFixture {
    @Test
    void aJoinKeepsTheQuotesThatHaveExpired() {
        Table quotes = lake.createTable("quotes", TableSpec.trades());
        addDay(quotes, 0, "A");
        addDay(quotes, 1, "B");
        addDay(trades, 1, "A");
        lake.store("bars", trades.scan().asOf(quotes.scan(), AsOf.inclusive()));
        quotes.delete(Filter.less("date", date(1)));
        addDay(trades, 2, "B");
        lake.store("bars", trades.scan().asOf(quotes.scan(), AsOf.inclusive()));
        assertThat(lake.scan("bars").where("quote_price = 2").count()).isEqualTo(4);
    }

    @ParameterizedTest
    @EnumSource
    void aJoinKeepsItsExpiredQuotesWhenTheLaterDaysAreOnlyRewritten(Partitioning partitioning) {
        Table quotes = lake.createTable("quotes", TableSpec.trades().partitioning(partitioning));
        Supplier<Stored> run = () -> lake.store("bars", joinedTo(quotes));
        addDay(quotes, 0, "A");
        addDay(quotes, 1, "B");
        addDay(quotes, 1, "C");
        addDay(quotes, 4, "B");
        IntStream.range(0, 5).forEach(day -> addDay(trades, day, "A"));
        run.get();
        quotes.compact();
        quotes.delete(Filter.less("date", date(1)));
        addTick(quotes, 0, "B", 7);

        assertThat(run.get().daysRedone()).isEmpty();
        assertThat(lake.scan("bars").where("quote_price > 0").count()).isEqualTo(10);

        addTick(quotes, 3, "A", 7);
        assertRefused(joinedTo(quotes), "rows of 2025-03-06, 2025-03-07 are out of date");
        lake.table("bars").delete(Filter.atLeast("date", date(3)));
        run.get();
        assertThat(lake.scan("bars").where("quote_price = 7").count()).isEqualTo(2);
    }

    @Test
    void aCorrectedQuoteReachesLaterDaysAlthoughItsOwnDaysTradesHaveExpired() {
        Table quotes = storeJoinOfTwoDaysWithOneQuoteOfA();
        trades.delete(Filter.less("date", date(1)));
        addTick(quotes, 0, "A", 99);
        assertThat(lake.store("bars", joinedTo(quotes)).daysRedone()).isEqualTo(dates(1));
        assertThat(lake.scan("bars").where("quote_price = 99").count()).isEqualTo(2);
    }

    @Test
    void aRangeThatMovesAfterAnExpiryRedoesNoWholeDay() {
        Table quotes = storeJoinOfTwoDaysWithOneQuoteOfA();
        quotes.delete(Filter.less("date", date(1)));
        for (TickSource moved :
                List.of(joinedTo(quotes).from(start(1)), joinedTo(quotes).until(start(2)), joinedTo(quotes))) {
            addDay(trades, 2, "B");
            assertThat(lake.store("bars", moved).daysRedone()).doesNotContain(date(1));

            assertThat(lake.scan("bars").symbols("A").where("quote_price > 0").count())
                    .isEqualTo(4);
        }
    }

    @Test
    void aQuoteThatChangedNoRowIsNotNewAgainAfterAnExpiry() {
        Table quotes = storeJoinOfTwoDaysWithOneQuoteOfA();
        addTick(quotes, 1, "B", 7);
        assertThat(lake.store("bars", joinedTo(quotes)).daysRedone()).isEmpty();
        quotes.delete(Filter.less("date", date(1)));
        assertThat(lake.store("bars", joinedTo(quotes)).daysRedone()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRangeThatTakesADayInAgainLeavesItsValues(boolean onTheScan) {
        IntStream.range(0, 6).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", previous(trades.scan()));
        trades.delete(Filter.less("date", date(2)));
        addDay(trades, 6, "A");
        addTick(trades, 3, "A", 7);

        for (Instant from : List.of(start(5), start(2), start(2).plusSeconds(60), start(0))) {
            lake.store(
                    "bars",
                    onTheScan
                            ? previous(trades.scan().from(from))
                            : previous(trades.scan()).from(from));
        }

        assertThat(lake.scan("bars").where("before is null").count()).isEqualTo(1);
        assertThat(lake.scan("bars").where("before = 7").count()).isEqualTo(1);
    }

    @Test
    void aLateTradeDoesNotCostAnotherSymbolItsExpiredQuote() {
        Table quotes = storeJoinOfTwoDaysWithOneQuoteOfA();
        quotes.delete(Filter.less("date", date(1)));
        addTick(trades, 1, "B", 7);
        assertRefused(joinedTo(quotes), "rows of 2025-03-04 are out of date");

        quotes.restore(2);
        assertThat(lake.store("bars", joinedTo(quotes)).daysRedone()).isEqualTo(dates(1));
        assertHolds(joinedTo(quotes));
    }

    @Test
    void aCorrectionThatTheMissingHistoryHidesIsNotPassedOver() {
        IntStream.range(0, 2).forEach(day -> addTick(trades, day, "A", 1 + day));
        Supplier<TickSource> changes = () -> trades.scan().with("price", "price - prev(price)");
        lake.store("bars", changes.get());
        trades.delete(Filter.less("date", date(1)));
        trades.replace(
                Filter.equal("date", date(1)),
                rows -> rows.tick(start(2).minusSeconds(1), "A").set("price", 9).set("size", 1));
        assertRefused(changes.get(), "rows of 2025-03-04 are out of date");
    }

    @Test
    void aBarThatTheRangeHadCutIsCompleted() {
        IntStream.range(0, 4).forEach(day -> addDay(trades, day, "A"));
        Supplier<TickSource> bars =
                () -> previous(trades.scan()).bars(Bars.daily().sum("before"));
        lake.store(
                "bars",
                previous(trades.scan())
                        .until(start(3).plusSeconds(60))
                        .bars(Bars.daily().sum("before")));
        trades.delete(Filter.less("date", date(1)));
        assertThat(lake.store("bars", bars.get()).daysRedone()).isEqualTo(dates(3));
        assertThat(lake.scan("bars").where("sum_before = 3").count()).isEqualTo(3);
    }

    @Test
    void onlyADayThatIsOlderThanTheExpiryNeedsTheVersionThatItsRunRead() {
        IntStream.range(0, 3).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", previous(trades.scan()));
        trades.delete(Filter.less("date", date(1)));
        addDay(trades, 3, "A");
        lake.store("bars", previous(trades.scan()));

        addTickAndVacuum(3);
        assertThat(lake.store("bars", previous(trades.scan())).daysRedone()).isEqualTo(dates(3));
        addTickAndVacuum(2);
        assertRefused(previous(trades.scan()), "would tell, but it is gone");
    }

    @Test
    void aJoinWithAGreatestAgeNeedsNoOldVersionForDaysBeyondIt() {
        IntStream.range(0, 4).forEach(day -> addDay(trades, day, "A"));
        Supplier<TickSource> joined =
                () -> trades.scan().asOf(trades.scan(), AsOf.strictlyBefore().within(Duration.ofHours(24)));
        lake.store("bars", joined.get());
        trades.delete(Filter.less("date", date(1)));
        addTickAndVacuum(2);
        assertThat(lake.store("bars", joined.get()).daysRedone()).isEqualTo(dates(2, 3));
    }

    @Test
    void aDayThatWasStoredAfterItsQuotesHadExpiredGoesWithItsTrades() {
        Table quotes = storeJoinOfTwoDaysWithOneQuoteOfA();
        addDay(quotes, 4, "A");
        lake.store("bars", joinedTo(quotes));
        quotes.delete(Filter.less("date", date(4)));
        addDay(trades, 3, "A");
        lake.store("bars", joinedTo(quotes));

        quotes.restore(3);
        trades.restore(2);
        trades.delete(Filter.less("date", date(1)));

        assertThat(lake.store("bars", joinedTo(quotes).from(start(2))).daysRedone())
                .isEqualTo(dates(3));
    }

    @Test
    void aLateQuoteOfAnEarlierDayIsNotPassedOverWhereItWouldRemoveARow() {
        Table quotes = lake.createTable("quotes", TableSpec.trades());
        addDay(quotes, 0, "A");
        addDay(quotes, 1, "B");
        addTick(trades, 2, "A", 5);
        lake.store("bars", joinedTo(quotes).where("price > quote_price"));
        quotes.delete(Filter.less("date", date(1)));
        addTick(quotes, 1, "A", 9);
        assertRefused(joinedTo(quotes).where("price > quote_price"), "rows of 2025-03-05 are out of date");
    }

    @Test
    void aLateQuoteOfAnExpiredDayDoesNotReplaceTheNewerOneThatARowHas() {
        Table quotes = storeJoinOfALaterDayAndExpireItsQuote(Partitioning.DAY);
        quotes.append(rows -> rows.tick(start(0), "A").set("price", 9).set("size", 1));
        addDay(trades, 3, "B");
        lake.store("bars", joinedTo(quotes));
        addTick(quotes, 2, "B", 7);
        assertRefused(joinedTo(quotes), "rows of 2025-03-05 are out of date");
    }

    @ParameterizedTest
    @EnumSource
    void anEmptyDayAfterTheExpiredOnesCanStillBeLoaded(Partitioning partitioning) {
        Table quotes = storeJoinOfALaterDayAndExpireItsQuote(partitioning);
        addTick(quotes, 1, "A", 7);
        assertRefused(joinedTo(quotes), "rows of 2025-03-05 are out of date");
    }

    @Test
    void aNewDayDoesNotReachTheReturnsOfOldBars() {
        Table ticks = lake.createTable("ticks", TableSpec.trades().partitioning(Partitioning.MONTH));
        Supplier<Stored> run =
                () -> lake.store("bars", ticks.scan().bars(Bars.daily()).with("before", "prev(close)"));
        IntStream.range(0, 3).forEach(day -> addDay(ticks, day, "A"));
        run.get();
        ticks.delete(Filter.less("date", date(1)));
        addDay(ticks, 3, "A");
        ticks.compact();
        ticks.vacuum(AT_ONCE);

        assertThat(run.get().daysAdded()).isEqualTo(dates(3));
        assertThat(lake.scan("bars").where("before = 2").count()).isEqualTo(3);
    }

    @Test
    void aDayThatRightlyHadNoRowsGainsNoneFromAnExpiry() {
        Table quotes = lake.createTable("quotes", TableSpec.trades());
        Supplier<TickSource> unquoted = () -> joinedTo(quotes).where("quote_price is null");
        addDay(quotes, 0, "A");
        IntStream.range(0, 3).forEach(day -> addDay(quotes, day, "B"));
        IntStream.range(0, 3).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", unquoted.get().from(start(0)));
        quotes.delete(Filter.less("date", date(2)));
        addDay(trades, 3, "C");

        assertThat(lake.store("bars", unquoted.get().from(start(1))).daysAdded())
                .isEqualTo(dates(3));

        addTick(trades, 2, "C", 7);
        assertRefused(unquoted.get(), "gave no rows for 2025-03-05,");
        lake.table("bars").append(unquoted.get().between(start(2), start(3)));
        lake.store("bars", unquoted.get());
        assertHolds(unquoted.get().from(start(2)));
    }

    @Test
    void aLaterStartGivesNoFirstRowsThatCouldNeverBeTakenBack() {
        IntStream.range(0, 3).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", trades.scan().where("prev(price) is null"));
        trades.delete(Filter.less("date", date(1)));
        assertThat(lake.store("bars", trades.scan().from(start(1)).where("prev(price) is null"))
                        .rowsAdded())
                .isZero();
    }

    @Test
    void aNewQuoteDoesNotReachOldBarsThatWereJoined() {
        Table quotes = lake.createTable("quotes", TableSpec.trades().partitioning(Partitioning.MONTH));
        Supplier<Stored> run = () -> lake.store("bars", daily().asOf(quotes.scan(), AsOf.inclusive()));
        addDay(quotes, 0, "A");
        addDay(quotes, 1, "B");
        IntStream.range(0, 2).forEach(day -> addDay(trades, day, "A"));
        run.get();
        quotes.delete(Filter.less("date", date(1)));
        addDay(quotes, 3, "A");
        quotes.compact();
        quotes.vacuum(AT_ONCE);

        assertThat(run.get().daysRedone()).isEmpty();
        assertThat(lake.scan("bars").where("price = 2").count()).isEqualTo(2);
    }

    @Test
    void aColumnThatItDoesNotUseLeavesAQueryTheSame() {
        Table quotes = lake.createTable("quotes", TableSpec.trades());
        Supplier<TickSource> joined = () -> joinedTo(quotes).select("ts", "symbol", "quote_price");
        addDay(quotes, 0, "A");
        addDay(quotes, 1, "B");
        IntStream.range(0, 4).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", joined.get());
        quotes.delete(Filter.less("date", date(1)));
        quotes.addColumn("note", ColumnType.STRING);
        trades.addColumn("note", ColumnType.STRING);
        assertThat(lake.store("bars", joined.get()).daysRedone()).isEmpty();
        assertRefused(joinedTo(quotes), "The query has a column 'price' that");

        trades.delete(Filter.equal("date", date(2)));
        assertRefused(joined.get(), "rows of 2025-03-05 are out of date");
    }

    /** Returns the quotes, of which the second day has none. The trades are of the third. */
    private Table storeJoinOfALaterDayAndExpireItsQuote(Partitioning partitioning) {
        Table quotes = lake.createTable("quotes", TableSpec.trades().partitioning(partitioning));
        addDay(quotes, 0, "A");
        addDay(quotes, 2, "B");
        quotes.compact();
        addDay(trades, 2, "A");
        lake.store("bars", joinedTo(quotes));
        quotes.delete(Filter.less("date", date(1)));
        return quotes;
    }

    private void addTickAndVacuum(int day) {
        addTick(trades, day, "A", 2);
        trades.compact();
        trades.vacuum(AT_ONCE);
    }

    private static TickSource previous(TickSource ticks) {
        return ticks.with("before", "prev(price)");
    }

    /** Returns the quotes. Only B has some on the second day. */
    private Table storeJoinOfTwoDaysWithOneQuoteOfA() {
        Table quotes = lake.createTable("quotes", TableSpec.trades());
        addDay(quotes, 0, "A");
        addDay(quotes, 1, "B");
        IntStream.range(0, 2).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", joinedTo(quotes));
        return quotes;
    }

    private TickSource joinedTo(Table quotes) {
        return trades.scan().asOf(quotes.scan(), AsOf.inclusive());
    }
}

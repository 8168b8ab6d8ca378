package io.ticklake.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.Filter;
import io.ticklake.Maintenance;
import io.ticklake.Partitioning;
import io.ticklake.Stored;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Which rows of a stored query outlive the ticks that they were made of. */
class StoredExpiryTest extends StoredQueryFixture {
    @Test
    void barsOutliveTheirTicksEvenIfALateOneComes() {
        IntStream.range(0, 5).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", daily());
        trades.delete(Filter.less("date", date(2)));
        addDay(trades, 5, "A");
        assertThat(lake.store("bars", daily()).daysKept()).isEqualTo(dates(0, 1));
        trades.delete(Filter.less("date", date(3)));
        addTick(trades, 0, "A", 7);
        assertThat(lake.store("bars", daily()))
                .isEqualTo(new Stored(2, 0, 0, 0, 0, 0, List.of(), List.of(), dates(0, 1, 2), dates(0)));
        assertThat(closes()).hasSize(6).containsOnly("A 2.0");

        lake.table("bars").delete(Filter.equal("date", date(0)));
        lake.store("bars", daily());
        assertThat(closes()).hasSize(6).startsWith("A 7.0");
    }

    @Test
    void aDayThatIsDeletedFromTheMiddleLosesItsBars() {
        IntStream.range(0, 3).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", daily());
        trades.delete(Filter.equal("date", date(1)));
        assertThat(lake.store("bars", daily()))
                .isEqualTo(new Stored(2, 0, 1, 0, 0, 1, List.of(), dates(1), List.of(), List.of()));
    }

    /** No run comes between the expiry and the late tick, so the input's files show no gap at its start. */
    @ParameterizedTest
    @CsvSource({"1, 0", "3, 0", "3, 1", "3, 2", "3, -365"})
    void aLateTickTakesNoBarOfTheDaysThatHaveJustExpired(int expired, int late) {
        IntStream.range(0, 5).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", daily());
        lake.maintain(Maintenance.DEFAULTS.keep(Duration.ofDays(4 - expired)).tables(List.of("trades")));
        addTick(trades, late, "A", 7);
        addTick(trades, 4, "A", 9);

        Stored stored = lake.store("bars", daily());

        assertThat(stored.daysRedone()).isEqualTo(dates(4));
        assertThat(stored.daysKept())
                .isEqualTo(dates(IntStream.range(0, expired).toArray()));
        assertThat(stored.daysOutdated()).isEqualTo(late < 0 ? dates() : dates(late));
        assertThat(closes()).endsWith("A 2.0", "A 2.0", "A 2.0", "A 2.0", "A 9.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    DAY   | 1 | date = '2025-03-03'
                    DAY   | 2 | date in ('2025-03-03', '2025-03-04')
                    DAY   | 2 | date = '2025-03-04'; date = '2025-03-03'
                    MONTH | 2 | date = '2025-03-04'; date = '2025-03-03'
                    MONTH | 2 | date >= '2025-01-01' and date <= '2025-03-04'
                    NONE  | 2 | symbol = 'A' and price * size > 0 and date < '2025-03-05'
                    DAY   | 4 | symbol = 'A'
                    """)
    void theFirstDaysExpireWhicheverDeleteEmptiesThem(Partitioning partitioning, int expired, String deletes) {
        Table ticks = lake.createTable("ticks", TableSpec.trades().partitioning(partitioning));
        IntStream.range(0, 4).forEach(day -> addDay(ticks, day, "A"));
        ticks.compact();
        lake.store("bars", ticks.scan().bars(Bars.daily()));
        Stream.of(deletes.split(";")).map(Filter::parse).forEach(ticks::delete);
        addTick(ticks, 0, "A", 7);

        Stored stored = lake.store("bars", ticks.scan().bars(Bars.daily()));

        assertThat(stored.daysKept())
                .isEqualTo(dates(IntStream.range(0, expired).toArray()));
        assertThat(stored.daysOutdated()).isEqualTo(dates(0));
        assertThat(closes()).hasSize(4).containsOnly("A 2.0");
    }

    @ParameterizedTest
    @EnumSource
    void theDayAfterALateTicksExpiresToo(Partitioning partitioning) {
        Table ticks = lake.createTable("ticks", TableSpec.trades().partitioning(partitioning));
        IntStream.range(0, 4).forEach(day -> addDay(ticks, day, "A"));
        lake.store("bars", ticks.scan().bars(Bars.daily()));
        ticks.delete(Filter.equal("date", date(0)));
        addTick(ticks, 0, "A", 7);
        ticks.compact();
        ticks.delete(Filter.equal("date", date(1)));
        addTick(ticks, 1, "A", 7);
        addDay(ticks, 4, "A");

        for (int run = 0; run < 2; run++) {
            assertThat(lake.store("bars", ticks.scan().bars(Bars.daily())).daysOutdated())
                    .isEqualTo(dates(0, 1));
        }
        assertThat(closes()).hasSize(5).containsOnly("A 2.0");
    }

    @Test
    void aRestoreTakesTheKeptDaysThatItsVersionLacks() {
        IntStream.range(0, 2).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", daily());
        addDay(trades, 2, "A");
        trades.delete(Filter.less("date", date(2)));
        lake.store("bars", daily());
        trades.restore(1);
        lake.store("bars", daily());
        assertHolds(daily());
    }

    @Test
    void aRestoreThatUndoesATickOfAnEarlierYearTakesItsBar() {
        addDay(trades, 0, "A");
        addTick(trades, -365, "A", 999);
        lake.store("bars", daily());
        trades.restore(1);
        assertThat(lake.store("bars", daily()).daysRedone()).isEqualTo(dates(-365));
        assertHolds(daily());
    }

    @Test
    void daysThatARestoreBringsBackToTheInputAreCorrectedAgain() {
        IntStream.range(0, 3).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", daily());
        trades.delete(Filter.less("date", date(2)));
        addDay(trades, 3, "A");
        assertThat(lake.store("bars", daily()).daysKept()).isEqualTo(dates(0, 1));
        trades.restore(3);
        addTick(trades, 0, "A", 7);

        assertThat(lake.store("bars", daily()).daysKept()).isEmpty();
        assertHolds(daily());
    }

    @Test
    void anExpiredDayThatIsLoadedAgainIsNotOutdated() {
        IntStream.range(0, 2).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", daily());
        trades.delete(Filter.equal("date", date(0)));
        addDay(trades, 0, "A");
        assertThat(lake.store("bars", daily()).daysOutdated()).isEmpty();
    }

    @Test
    void toReplaceTheFirstDayInOneCommitCorrectsIt() {
        IntStream.range(0, 2).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", daily());
        trades.replace(
                Filter.equal("date", date(0)),
                rows -> rows.tick(start(0), "A")
                        .set("price", 7)
                        .set("size", 1)
                        .set("side", 1)
                        .set("venue", "X"));
        assertThat(lake.store("bars", daily()).daysRedone()).isEqualTo(dates(0));
        assertHolds(daily());
    }

    @Test
    void aShorterExpiryAfterOneThatWasUndoneKeepsOnlyItsOwnDays() {
        IntStream.range(0, 4).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", daily());
        trades.delete(Filter.less("date", date(3)));
        trades.restore(4);
        trades.delete(Filter.less("date", date(1)));
        addTick(trades, 2, "A", 7);

        Stored stored = lake.store("bars", daily());

        assertThat(stored.daysKept()).isEqualTo(dates(0));
        assertThat(stored.daysRedone()).isEqualTo(dates(2));
    }

    @Test
    void anExpiryThatWasUndoneKeepsNoDay() {
        IntStream.range(0, 3).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", daily());
        trades.delete(Filter.less("ts", start(2)));
        trades.restore(3);
        addDay(trades, 3, "A");
        assertThat(lake.store("bars", daily()).daysKept()).isEmpty();

        addTick(trades, 0, "A", 7);
        assertThat(lake.store("bars", daily()).daysRedone()).isEqualTo(dates(0));
    }

    @Test
    void expiredDaysThatARestoreBringsBackStay() {
        IntStream.range(0, 3).forEach(day -> addDay(trades, day, "A"));
        long whole = lake.store("bars", daily()).version();
        trades.delete(Filter.less("date", date(2)));
        lake.table("bars").delete(Filter.less("date", date(2)));
        addDay(trades, 3, "A");
        lake.store("bars", daily());

        lake.table("bars").restore(whole);
        lake.store("bars", daily());
        addTick(trades, 0, "A", 7);
        lake.store("bars", daily());

        assertThat(closes()).containsExactly("A 2.0", "A 2.0", "A 2.0", "A 2.0");
    }

    @Test
    void barsByVolumeCannotGoOnOnceTheirFirstTicksHaveExpired() {
        IntStream.range(0, 3).forEach(day -> addDay(trades, day, "A"));
        lake.store("bars", trades.scan().bars(Bars.ofVolume(3)));
        trades.delete(Filter.less("date", date(1)));
        assertRefused(
                trades.scan().bars(Bars.ofVolume(3)), "lost its ticks before 2025-03-04, and its step 'bars of 3");
        lake.table("bars").delete(Filter.less("date", date(1)));
        lake.store("bars", trades.scan().bars(Bars.ofVolume(3)));
        assertHolds(trades.scan().bars(Bars.ofVolume(3)));
    }
}

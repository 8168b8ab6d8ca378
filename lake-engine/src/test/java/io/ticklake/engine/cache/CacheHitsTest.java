package io.ticklake.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.Explanation;
import io.ticklake.Filter;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Tail;
import io.ticklake.TickCursor;
import io.ticklake.engine.Replay;
import io.ticklake.engine.model.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which replays share entries, and which must not. */
class CacheHitsTest extends CacheFixture {
    private static Instant at(int day, int minutes) {
        return Study.open(day).plus(Duration.ofMinutes(minutes));
    }

    @Test
    void aChangeToOneDayLeavesTheOthersInUse() {
        Table table = days(3);
        expect(0, 3);
        expect(3, 0);

        table.append(rows -> Study.addDays(rows, 3, 4));
        expect(3, 1);
        table.append(rows -> Study.addDay(rows, 1, 50));
        expect(3, 1);
        table.delete(Filter.parse("date = '2025-03-12' AND size < 9"));
        expect(3, 1);
        table.compact();
        expect(3, 1);
        table.restore(1);
        expect(3, 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"MONTH", "NONE"})
    void aFileOfManyDaysHasAnEntryForEach(Partitioning partitioning) {
        Table table = plain.createTable(
                "t", TableSpec.trades().partitioning(partitioning).layout(Layout.BY_SYMBOL));
        table.append(rows -> {
            for (int day = 0; day < 3; day++) {
                Study.addDay(rows, day, 35_000);
            }
        });
        expect(0, 3);
        table.append(rows -> Study.addDay(rows, 1, 50));
        expect(2, 1);
        expect(1, 0, scan -> scan.from(Study.open(2)));
    }

    @Test
    void aDayOfManySmallCommitsIsOneEntry() {
        Table table = plain.createTable("t", TableSpec.trades());
        for (int commit = 0; commit < 5; commit++) {
            Instant time = at(0, commit);
            table.append(rows -> rows.tick(time, "A").set("price", 1.5).set("size", 1));
        }
        expect(0, 1);
        expect(1, 0);
    }

    @Test
    void aNarrowerRangeUsesTheEntriesOfAWiderOne() {
        days(3);
        UnaryOperator<Scan> wide = scan -> scan.between(at(0, 30), at(2, 200));
        expect(0, 3, wide);
        expect(3, 0, wide);
        expect(2, 0, scan -> scan.between(at(0, 170), at(1, 1)));
        expect(1, 0, scan -> scan.between(LocalDate.parse("2025-03-11"), LocalDate.parse("2025-03-12")));
        expect(1, 0, scan -> scan.where(Filter.between("ts", at(1, 5), at(1, 6)).or(Filter.equal("ts", at(1, 9)))));

        expect(1, 2);
        assertThat(cache.entries()).as("the wider ones replace the narrower").hasSize(3);
    }

    @Test
    void timesWithHolesAreNotTakenForTheWholeRange() {
        days(1);
        UnaryOperator<Scan> withoutLunch = scan -> scan.where(Filter.not(Filter.between("ts", at(0, 60), at(0, 120))));
        expect(0, 1, withoutLunch);
        expect(1, 0, withoutLunch);
        expect(0, 1);
    }

    @Test
    void otherColumnsAndFiltersHaveEntriesOfTheirOwn() {
        days(1);
        expect(0, 1, scan -> scan.select("price"));
        expect(0, 1, scan -> scan.select("size"));
        expect(0, 1, scan -> scan.select("price").symbols("S1"));
        expect(0, 1, scan -> scan.select("price").symbols("S2"));
        expect(0, 1, scan -> scan.select("price").where("size < 9"));
        expect(0, 1, scan -> scan.select("price").where("size >= 9"));
        expect(0, 1, scan -> scan.select("price").where("venue = 'V1'"));
        expect(0, 1, scan -> scan.select("price").where("venue = 'V1' OR venue IS NULL"));
        expect(1, 0, scan -> scan.select("price").where("size >= 0"));
        expect(1, 0, scan -> scan.select("price").where("price * 2 > 900"));
    }

    @Test
    void aTableThatIsMadeAgainSharesNothingWithTheOldOne() {
        days(1);
        expect(0, 1);
        plain.dropTable("t");
        days(1);
        expect(0, 1);
    }

    @Test
    void storedBarsAreKeptByTheirEnds() {
        Table ticks = plain.createTable("ticks", TableSpec.trades());
        ticks.append(rows -> Study.addDays(rows, 0, 3));
        plain.createTable("t", ticks.scan().bars(Bars.every(Duration.ofMinutes(30))));
        expect(0, 3);
        expect(2, 0, scan -> scan.from(Study.open(1)));
        run(scan -> scan.between(at(0, 45), at(1, 45)));
    }

    @Test
    void aReadOfAFewTicksPublishesNothing() {
        days(2);
        expect(0, 1, scan -> scan.limit(3));
        try (TickCursor ticks = cached.scan("t").replay()) {
            assertThat(ticks.next()).isTrue();
            assertThat(cache.drafts()).hasSize(1);
        }
        assertThat(cache.entries()).isEmpty();

        expect(0, 2, scan -> scan.limit(Study.TICKS_A_DAY + 3));
        expect(1, 1);
    }

    @Test
    void readsThatWouldGainNothingLeaveItEmpty() {
        days(1);
        Scan scan = cached.scan("t");
        assertThat(Ticks.scan(scan)).hasSize(Study.TICKS_A_DAY);
        assertThat(Ticks.replay(scan.bars(Bars.every(Duration.ofHours(1))))).isNotEmpty();
        Tail.Update update = cached.table("t").tail(1).poll().orElseThrow();
        assertThat(Replay.of(update.newTicks()).fingerprint().ticks()).isEqualTo(Study.TICKS_A_DAY);

        assertThat(cache.entries()).isEmpty();
    }

    @Test
    void explainForetellsHitsAndMisses() {
        days(3);
        expect(0, 1, scan -> scan.from(Study.open(2)));

        Explanation plan = cached.scan("t").inTimeOrder().explain();

        assertThat(plan.usage().replayCacheHits()).isEqualTo(1);
        assertThat(plan.usage().replayCacheMisses()).isEqualTo(2);
        assertThat(plan.exact()).isFalse();
        expect(1, 2);
    }

    @Test
    void aTickOfFourColumnsTakesAtMostTwentyBytes() {
        days(1);
        expect(0, 1, scan -> scan.select("price", "size"));
        assertThat(cache.bytes()).isLessThanOrEqualTo(20L * Study.TICKS_A_DAY);
    }

    /** The pools of text are emptied several times, and a read from the middle must start where they last were. */
    @Test
    void textThatNeverRepeatsCanBeReadFromAnyTime() {
        plain.createTable("t", TableSpec.trades()).append(rows -> {
            for (int tick = 0; tick < 60_000; tick++) {
                rows.tick(at(0, 0).plusMillis(100L * tick), "S" + tick % 3000)
                        .set("price", 1.0)
                        .set("size", tick)
                        .set("venue", "x".repeat(30) + tick);
            }
        });
        expect(0, 1);
        expect(1, 0);
        for (int minute = 7; minute < 100; minute += 23) {
            Instant from = at(0, minute);
            expect(1, 0, scan -> scan.between(from, from.plusSeconds(200)));
        }
    }
}

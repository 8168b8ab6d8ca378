package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IntoOptionTest extends QueryFixture {
    private static final String DAILY = "bars lake/t --every 1d --into lake/days";
    private static final String NEXT_DAY = "ts,symbol,price,size / 2025-03-11T10:00:00Z,A,5,1";
    private static final String LATE_TICK = "ts,symbol,price,size / T11:00:00,A,3,1";

    @BeforeEach
    void importTrades() {
        table("t", "ts,symbol,price,size / T10:00:00,A,1,1 / T10:00:01,B,2,1");
    }

    @Test
    void createsTheTableInOneCommitThatNamesItsInput() {
        Run run = run(DAILY);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("Stored 2 rows in " + path("days") + ", version 1");
        List<JsonNode> history = run("history lake/days --output jsonl").rows();
        assertThat(history).hasSize(2);
        assertThat(history.get(1).toString()).contains(path("t") + "@1");
        assertThat(query("replay lake/days")).isEqualTo(query("bars lake/t --every 1d"));
    }

    @Test
    void theSameQueryOfTheSameInputIsStoredOnce() {
        run(DAILY);
        run("tag lake/t seen");
        assertThat(run(DAILY.replace("1d", "24h")).err()).contains("Stored nothing: version 1");
        assertThat(closes()).isEqualTo("1.0 / 2.0");
    }

    @Test
    void runsThatRaceStoreItOnce() {
        List<CompletableFuture<Run>> runs = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> run(DAILY), task -> new Thread(task).start()))
                .limit(4)
                .toList();
        assertThat(runs)
                .map(run -> run.join().err())
                .filteredOn(told -> told.contains("Stored 2 rows"))
                .hasSize(1);
        assertThat(closes()).isEqualTo("1.0 / 2.0");
    }

    @Test
    void aNewDayIsAddedAndACorrectedOneRedone() {
        run(DAILY);
        table("t", NEXT_DAY);
        assertThat(run(DAILY).err()).contains("Stored 1 row in", "version 2").doesNotContain("redid");
        table("t", LATE_TICK);
        assertThat(run(DAILY).err()).contains("Stored 2 rows in", "redid 2025-03-10, which removed 2 rows");
        assertThat(closes()).isEqualTo("3.0 / 2.0 / 5.0");
    }

    @Test
    void theResultIsOneJsonObject() {
        run(DAILY);
        table("t", NEXT_DAY);
        table("t", LATE_TICK);
        Run run = run(DAILY + " --output jsonl");
        assertThat(run.rows()).hasSize(1);
        assertThat(run.out())
                .contains(
                        "\"version\":2,\"rowsAdded\":3,\"rowsRemoved\":2,\"rowsSkipped\":0,",
                        "\"daysAdded\":1,\"daysRedone\":1,\"daysKept\":0,\"daysOutdated\":0");
        assertThat(run(DAILY + " --output jsonl").out()).contains("\"version\":2,\"rowsAdded\":0,");
    }

    @Test
    void aRangeMayMoveFromNightToNight() {
        table("t", NEXT_DAY);
        run(DAILY + " --from 2025-03-10 --to 2025-03-11");
        run(DAILY + " --from 2025-03-11 --to 2025-03-12");
        table("t", LATE_TICK);
        assertThat(run(DAILY + " --from 2025-03-10 --to 2025-03-12").err()).contains("redid 2025-03-10,");
        assertThat(closes()).isEqualTo("3.0 / 2.0 / 5.0");
    }

    @Test
    void dailyClosesAsAMatrixAreStoredNightByNight() {
        String closes = "bars lake/t --every 1d --wide close --into lake/closes";
        table("t", NEXT_DAY);
        run(closes + " --from 2025-03-10 --to 2025-03-11");
        run(closes + " --from 2025-03-11");
        assertThat(query("replay lake/closes --columns A")).isEqualTo("1.0 / 5.0");
    }

    @Test
    void aMisspeltSymbolIsReportedButNotOneThatLacksADay() {
        String some = DAILY + " --symbols A,B,X";
        assertThat(run(some).err()).contains("No tick of X matches");
        table("t", NEXT_DAY);
        assertThat(run(some).err()).doesNotContain("No tick");
    }

    @Test
    void rowsThatWereRemovedAreStoredAgain() {
        run(DAILY);
        run("restore lake/days --version 0");
        run(DAILY);
        assertThat(run(DAILY).err()).contains("Stored nothing: version 3");
        assertThat(closes()).isEqualTo("1.0 / 2.0");
    }

    @Test
    void anInputThatHoldsOtherTimesEachDayIsAppended() {
        run(DAILY);
        run("delete lake/t --where price>0");
        table("t", NEXT_DAY);
        assertThat(run(DAILY).err()).contains("kept 2025-03-10, whose ticks have expired");
        table("t", LATE_TICK);
        assertThat(run(DAILY).err()).contains("The rows of 2025-03-10 may be out of date");
        assertThat(closes()).isEqualTo("1.0 / 2.0 / 5.0");
    }

    @Test
    void aKeyDoesNotKeepACorrectionOut() {
        run(DAILY);
        run("dedupe lake/days --key-columns end");
        table("t", NEXT_DAY);
        table("t", LATE_TICK);
        run(DAILY);
        assertThat(closes()).isEqualTo("3.0 / 2.0 / 5.0");
    }

    @Test
    void aQueryOfItsOwnTargetIsRefused() {
        String copy = "scan lake/t --symbols A --with price=price+1 --into lake/t";
        assertThat(failure(copy)).contains("would read the rows of the last");
        assertThat(sorted("scan lake/t --symbols A --columns price")).isEqualTo("1.0");
    }

    @Test
    void aLimitedResultAndAnotherToolsFileAreStoredOnceToo() {
        run("scan lake/t --out lake/t.parquet");
        String first = "scan lake/t.parquet --limit 1 --into lake/first";
        run(first);
        assertThat(run(first).err()).contains("Stored nothing");
        assertThat(query("scan lake/first --columns symbol")).isEqualTo("A");
    }

    @Test
    void aFileThatIsWrittenAnewEachNightAddsItsDay() {
        String store = "bars lake/today.parquet --every 1d --into lake/days";
        table("t", NEXT_DAY);
        run("scan lake/t --to 2025-03-11 --out lake/today.parquet");
        run(store);
        run("scan lake/t --from 2025-03-11 --out lake/today.parquet");
        assertThat(run(store).err()).contains("Stored 1 row").doesNotContain("out of date");
        assertThat(closes()).isEqualTo("1.0 / 2.0 / 5.0");
    }

    @Test
    void aMatrixIsStoredUnderTheNameOfItsColumn() {
        run("bars lake/t --wide close --into lake/closes");
        assertThat(query("replay lake/closes --columns end,symbol,A,B")).isEqualTo("T10:01:00,close,1.0,2.0");
        assertThat(failure("bars lake/t --wide close --columns end,A --into lake/a"))
                .contains("'symbol'", "select it too");
        run("bars lake/t --wide close --columns end,symbol,A --into lake/a");
    }

    @Test
    void aQueryThatFailsOrIsRefusedLeavesNoTable() {
        assertThat(failure("bars lake/t --size 0-size --into lake/x")).contains("no volume can hold");
        assertThat(badUsage("scan lake/t --into lake/x --out lake/x.csv")).contains("--out");
        assertThat(badUsage("scan lake/t --into lake/x --output arrow")).contains("--output");
        assertThat(badUsage("scan lake/t --into lake/x@3")).contains("@3");
        assertThat(badUsage("replay lake/t --into lake/x --fingerprint")).contains("--into");
        assertThat(path("x")).doesNotExist();
        assertThat(failure("bars lake/t --into lake/t")).contains("holds bars");
    }

    @Test
    void aNewTableCannotLieInWhatTheQueryReads() {
        run("scan lake/t --out lake/vendor/a.parquet");
        assertThat(failure("scan lake/t --into lake/t/inner")).contains("would become part of");
        assertThat(failure("scan lake/vendor --into lake/vendor/deep/inner")).contains("would become part of");
        run("scan lake/t --into lake/t2/inner");
    }

    private String closes() {
        return query("replay lake/days --columns close");
    }
}

package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest extends QueryFixture {
    @Test
    void printsTheFailuresInEveryFormAndExitsWithOne() {
        table(
                "t",
                "ts,symbol,venue,price,size / T10:00:00,A,X,10,1 / T10:01:00,A,X,-1,0 / T10:02:00,A,Y,10,0 / T10:03:00,A,Y,10,0");
        String check = "check lake/t --by venue --rule 'size=size > 0' ";

        Run csv = Run.of(arguments(check + "--output csv --stats --display-zone +01:00"));

        assertThat(csv.exit()).isOne();
        assertThat(csv.out()).isEqualTo("""
                symbol,venue,date,rule,failures,first
                A,X,2025-03-10,nonpositive,1,2025-03-10T11:01:00+01:00
                A,X,2025-03-10,size,1,2025-03-10T11:01:00+01:00
                A,Y,2025-03-10,size,2,2025-03-10T11:02:00+01:00
                """);
        assertThat(csv.err())
                .contains("Checked 4 rows", "size (size > 0 is false): 3 failures")
                .doesNotContain("crossed");
        assertThat(csv.stats().get("rows").asInt()).isEqualTo(3);
        assertThat(Run.of(arguments(check + "--output jsonl"))
                        .rows()
                        .get(2)
                        .get("failures")
                        .asInt())
                .isEqualTo(2);
        failure(check + "--output none");
        failure(check + "--limit 0");
        failure(check + "--out " + folder.resolve("failures.csv"));
        assertThat(folder.resolve("failures.csv")).content().hasLineCount(4);
        run("check lake/t --skip nonpositive");
        run("check lake/t --where 'price > 0'");
        assertThat(run("check lake/t --skip all --rule 'any=size >= 0'").err()).doesNotContain("missing");
    }

    @Test
    void badOptionsAreRefused() {
        table("t", "ts,symbol,price / T10:00:00,A,10");

        assertThat(badUsage("check lake/t --skip crosed")).contains("crosed", "crossed");
        assertThat(badUsage("check lake/t --outlier-percent 0")).contains("above 0");
        assertThat(badUsage("check lake/t --rule 'price>=0'")).contains("name");
        assertThat(failure("check lake/t --rule 'big=volume > 0'")).contains("'big'", "volume");
    }

    @Test
    void aNightlyCheckMissesASymbolAndCostsTheSameInAnOlderTable() {
        LocalDate night = LocalDate.parse("2025-03-10");
        long[] requests = IntStream.of(10, 100)
                .mapToLong(age -> {
                    String days = night.minusDays(age)
                            .datesUntil(night)
                            .map(date -> date + "T10:00:00Z,A,10 / " + date + "T10:00:00Z,B,20")
                            .collect(Collectors.joining(" / "));
                    table("t" + age, "ts,symbol,price / " + days + " / T10:00:00,A,10");
                    Run run = Run.of(arguments("check lake/t" + age + " --from " + night + " --output csv --stats"));
                    assertThat(run.out()).hasLineCount(2).endsWith("B,2025-03-10,missing,1,\n");
                    run("check lake/t" + age + " --from " + night + " --symbols A");
                    return run.stats().get("gets").asLong();
                })
                .toArray();

        assertThat(requests[1]).isEqualTo(requests[0]);
    }

    @ParameterizedTest
    @CsvSource({"--sessions 2", "--sessions 1 --quotes", "--workload orders"})
    void generatedTicksPass(String options) {
        run("generate lake/t --events 20000 " + options);

        assertThat(run("check lake/t").err()).contains("nonpositive");
    }

    /** Each fault is planted at one instant. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vendor/lean_ibm_20131007_trade.zip                      | --preset lean    |                 | price     | 2   | outlier
            vendor/lean_ibm_20131007_quote.zip                      | --preset lean    |                 | ask       | -1  | nonpositive
            vendor/PEPEUSDT-aggTrades-2024-10-27.zip                | --preset binance |                 | price     | 0.1 | outlier
            vendor/binance-futures_quotes_2020-02-22_BTCUSDT.csv.gz | --preset tardis  |                 | bid_price | 1.001 | crossed
            reference/QUANDL_ARCHIVE.zip                            | --partition none | --calendar XNYS | low       | 0   | nonpositive
            """)
    void realDataPassesUntilItIsSpoilt(
            String file, String preset, String options, String column, double factor, String rule) {
        String referenceData = System.getProperty("ticklake.referenceData", "");
        assumeFalse(referenceData.isEmpty(), "ticklake.referenceData is not set");
        load(Path.of(referenceData, file), preset);
        String check = "check lake/t --output jsonl " + (options == null ? "" : options);
        String time = run("replay lake/t --limit 50 --output jsonl --where '" + column + " > 0'")
                .rows()
                .get(49)
                .get("ts")
                .asText();

        assertThat(run(check).out()).isEmpty();
        Run spoilt = Run.of(arguments(check + " --with '" + column + "=" + column + " * CASE WHEN ts = `" + time
                + "` THEN " + factor + " ELSE 1 END'"));
        assertThat(spoilt.exit()).isOne();
        assertThat(spoilt.rows()).anyMatch(row -> row.get("rule").asText().equals(rule));
    }
}

package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adjusted prices against the vendors' own. */
class AdjustedVendorsTest {
    /** How far LEAN's and Quandl's factors for AAPL are from each other. */
    private static final double BETWEEN_VENDORS = 3.5e-5;

    @TempDir
    Path lake;

    private Path reference;

    @BeforeEach
    void findData() {
        String folder = System.getProperty("ticklake.referenceData", "");
        assumeFalse(folder.isEmpty(), "Set ticklake.referenceData to run this test");
        reference = Path.of(folder, "reference");
    }

    /** Quandl's series goes on after the file ends, so its prices differ from ours by one factor for each symbol. */
    @Test
    void quandlsPricesAndVolumes() {
        Path archive = reference.resolve("QUANDL_ARCHIVE.zip");
        Run.ok("import", lake.resolve("daily"), archive, "--partition", "none");
        Run.ok("import-actions", lake.resolve("actions"), archive);

        Map<String, List<JsonNode>> exact = adjusted("--adjust-to", "2015-01-01", "--dividends", "ex-date-close");
        assertThat(exact.keySet()).contains("AAPL", "MSFT");
        exact.values().forEach(bars -> {
            for (String column : List.of("open", "high", "low", "close", "volume")) {
                assertThat(spread(
                                bars,
                                bar -> bar.get(column).asDouble()
                                        / bar.get("adj_" + column).asDouble()))
                        .as(column)
                        .isLessThan(1e-9);
            }
        });
        assertThat(exact.get("AAPL").get(0).get("volume").asDouble())
                .isEqualTo(exact.get("AAPL").get(0).get("adj_volume").asDouble());
    }

    @Test
    void leansPricesAreItsRawOnesTimesItsFactors() throws IOException {
        importLean();
        Map<String, List<JsonNode>> adjusted = adjusted("--adjust-to", "2021-04-01");

        for (String company : List.of("aapl", "goog", "googl", "fb")) {
            NavigableMap<String, String[]> factors = untilDates("factor_files/" + company + ".csv");
            NavigableMap<String, String[]> tickers = untilDates("map_files/" + company + ".csv");
            Map<String, Double> raw = new HashMap<>();
            for (JsonNode bar :
                    Run.ok("scan", lake.resolve("daily"), "--output", "jsonl").rows()) {
                String date = dateOf(bar);
                if (date.compareTo(tickers.firstKey()) >= 0
                        && tickers.ceilingEntry(date)
                                .getValue()[1]
                                .equalsIgnoreCase(bar.get("symbol").asText())) {
                    raw.put(date, bar.get("close").asDouble());
                }
            }
            List<JsonNode> bars = adjusted.get(company.toUpperCase(Locale.ROOT));
            assertThat(bars.stream().map(AdjustedVendorsTest::dateOf))
                    .containsExactlyInAnyOrderElementsOf(raw.keySet());
            for (JsonNode bar : bars) {
                String[] factor = factors.ceilingEntry(dateOf(bar)).getValue();
                double expected = raw.get(dateOf(bar)) * Double.parseDouble(factor[1]) * Double.parseDouble(factor[2]);
                assertThat(bar.get("close").asDouble() / expected).as("%s", bar).isCloseTo(1, within(BETWEEN_VENDORS));
            }
        }
    }

    @Test
    void googAndFbAreNeverJoinedAcrossCompanies() {
        importLean();
        Map<String, List<JsonNode>> adjusted = adjusted("--symbols", "GOOG,FB,GOOCV");

        assertThat(adjusted.entrySet().stream()
                        .map(each -> each.getKey() + " "
                                + dateOf(each.getValue().get(0)) + " "
                                + dateOf(each.getValue().get(each.getValue().size() - 1))))
                .containsExactlyInAnyOrder(
                        "FB 19990929 20030328",
                        "FB#2 20120518 20210331",
                        "GOOG 20040819 20210331",
                        "GOOCV 20140327 20210331");
        assertThat(adjusted.get("GOOG").stream().filter(bar -> dateOf(bar).equals("20140403")))
                .singleElement()
                .satisfies(classA -> assertThat(classA.get("close").asDouble()).isEqualTo(2 * 571.5));
    }

    private void importLean() {
        Run.ok(
                "import",
                lake.resolve("daily"),
                reference.resolve("lean/daily"),
                "--preset",
                "lean",
                "--partition",
                "none");
        Run.ok("import-actions", lake.resolve("actions"), reference.resolve("lean"));
    }

    private Map<String, List<JsonNode>> adjusted(String... options) {
        return Run.ok(
                        "replay",
                        lake.resolve("daily"),
                        "--adjust",
                        lake.resolve("actions"),
                        "--output",
                        "jsonl",
                        List.of(options))
                .rows()
                .stream()
                .collect(Collectors.groupingBy(bar -> bar.get("symbol").asText()));
    }

    private NavigableMap<String, String[]> untilDates(String file) throws IOException {
        NavigableMap<String, String[]> rows = new TreeMap<>();
        Files.readAllLines(reference.resolve("lean").resolve(file)).stream()
                .map(line -> line.split(","))
                .forEach(cells -> rows.put(cells[0], cells));
        return rows;
    }

    private static String dateOf(JsonNode bar) {
        return bar.get("ts").asText().substring(0, 10).replace("-", "");
    }

    /** By how much the greatest of a ratio exceeds the least, relative to it. */
    private static double spread(List<JsonNode> bars, ToDoubleFunction<JsonNode> ratio) {
        DoubleSummaryStatistics all =
                bars.stream().mapToDouble(ratio).filter(Double::isFinite).summaryStatistics();
        assertThat(all.getCount()).isGreaterThan(100);
        return all.getMax() / all.getMin() - 1;
    }
}

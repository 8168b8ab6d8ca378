package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real vendors' files, against answers that other tools computed. */
class VendorFilesTest {
    @TempDir
    Path lake;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PEPEUSDT-aggTrades-2024-10-27.zip                | --preset binance
            bitmex_trade_20170430.csv.gz                     | --preset bitmex
            binance-futures_trades_2020-02-22_BTCUSDT.csv.gz | --preset tardis
            binance-futures_trades_2020-02-22_BTCUSDT.csv.gz |
            binance-futures_quotes_2020-02-22_BTCUSDT.csv.gz | --preset tardis
            lean_ibm_20131007_trade.zip                      | --preset lean
            lean_ibm_20131007_quote.zip                      | --preset lean
            AAPL_2012-06-21_34200000_37800000_message_50.csv | --preset lobster
            databento_ARL_20250717.mbo.csv                   | --preset databento --time ts_event
            databento_ARL_20250717.mbo.csv                   | --time ts_event
            EQY_US_ALL_TRADE_20250701.psv                    | --preset taq
            histdata_EURUSD_20200101.csv                     | --preset histdata
            kraken_BCHEUR.csv                                | --preset kraken
            b3_NegociosBalcao.csv                            | --symbol-column Codigo_IF --time-format day-first --zone America/Sao_Paulo
            PUBLIC_DAILY_202605140000_20260515040504.zip     | --preset aemo
            PUBLIC_DAILY_202605140000_20260515040504.zip     | --records D --symbol-column REGIONID --zone +10:00
            nasdaq_trades.csv                                |
            EURUSD_tick.h5                                   |
            XRP_ETH-trades.h5                                | --symbol XRP/ETH
            btcusdt-trades.parquet                           | --symbol BTC/USDT
            btcusdt-quotes.parquet                           |
            """)
    void oneCommandImportsAFileToItsKnownAnswers(String name, String options) throws IOException {
        String referenceData = System.getProperty("ticklake.referenceData", "");
        assumeFalse(referenceData.isEmpty(), "ticklake.referenceData is not set");
        Path vendor = Path.of(referenceData, "vendor");
        JsonNode expected =
                Run.json(Files.readString(vendor.resolve("expected.json"))).get(name);
        Path table = lake.resolve("ticks");

        Run.ok("import", table, vendor.resolve(name), options == null ? List.of() : List.of(options.split(" ")));

        List<String> columns = new ArrayList<>(List.of("ts", "symbol"));
        expected.get("size_sum").fieldNames().forEachRemaining(columns::add);
        expected.get("price").fieldNames().forEachRemaining(columns::add);
        List<String> query = List.of("--columns", String.join(",", columns), "--output", "jsonl");
        List<JsonNode> replay = Run.ok("replay", table, query).rows();
        List<Instant> times = replay.stream()
                .map(row -> Instant.parse(row.get("ts").asText()))
                .toList();
        assertThat(times)
                .isSorted()
                .startsWith(Instant.parse(expected.at("/time/min").asText()))
                .endsWith(Instant.parse(expected.at("/time/max").asText()));
        assertThat(new HashSet<>(times).size())
                .isEqualTo(expected.at("/time/distinct").asInt());
        check(replay, expected);
        check(Run.ok("scan", table, query).rows(), expected);
    }

    private static void check(List<JsonNode> rows, JsonNode expected) {
        assertThat(rows.size()).isEqualTo(expected.get("rows").asInt());
        Map<String, Long> bySymbol = rows.stream()
                .collect(Collectors.groupingBy(row -> row.get("symbol").asText(), Collectors.counting()));
        assertThat(bySymbol)
                .isEqualTo(expected.at("/symbol/rows").properties().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, entry -> entry.getValue().asLong())));
        expected.get("size_sum")
                .properties()
                .forEach(sum -> assertThat(values(rows, sum.getKey()).getSum())
                        .isCloseTo(sum.getValue().asDouble(), withinPercentage(1e-9)));
        BigDecimal divisor = BigDecimal.valueOf(expected.path("price_divisor").asLong(1));
        expected.get("price").properties().forEach(price -> {
            JsonNode known = price.getValue();
            DoubleSummaryStatistics found = values(rows, price.getKey());
            // A preset turns LEAN's zeros into nulls.
            String min = known.get(known.has("zeros") ? "min_nonzero" : "min").asText();
            assertThat(found.getMin())
                    .isEqualTo(new BigDecimal(min).divide(divisor).doubleValue());
            assertThat(found.getMax())
                    .isEqualTo(new BigDecimal(known.get("max").asText())
                            .divide(divisor)
                            .doubleValue());
            assertThat(rows.size() - found.getCount())
                    .isEqualTo(known.get("empty").asInt() + known.path("zeros").asInt());
        });
    }

    private static DoubleSummaryStatistics values(List<JsonNode> rows, String column) {
        return rows.stream()
                .map(row -> row.get(column))
                .filter(JsonNode::isNumber)
                .mapToDouble(JsonNode::asDouble)
                .summaryStatistics();
    }
}

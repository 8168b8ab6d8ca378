package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.RowAppender;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The S&amp;P 500 future from 1997 to 2020, against the series that pysystemtrade has stitched by differences. */
class PublishedSeriesTest {
    // The columns of the file of contracts.
    private static final int HELD_PRICE = 1;
    private static final int NEXT_PRICE = 2;
    private static final int HELD = 4;
    private static final int NEXT = 5;

    @Test
    void everyPublishedPriceIsMet() throws IOException {
        List<String[]> lines = read("SP500_contracts.csv");
        List<String[]> published = read("SP500_adjusted.csv");
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table prices = lake.createTable("prices", TableSpec.trades().partitioning(Partitioning.NONE));
            Table rolls = lake.createTable("rolls", ContinuousFutures.rollsSpec());
            prices.append(rows -> lines.forEach(line -> {
                addPrice(rows, line, HELD, HELD_PRICE);
                addPrice(rows, line, NEXT, NEXT_PRICE);
            }));
            rolls.append(
                    rows -> lines.forEach(line -> rows.tick(timeOf(line), "SP").set("contract", line[HELD])));

            List<List<Object>> stitched = Rows.of(ContinuousFutures.of(prices.scan(), rolls.scan())
                    .inTermsOf(timeOf(lines.get(lines.size() - 1)))
                    .stitchedByDifference()
                    .allowLookAhead()
                    .select("ts", "price", "contract"));

            // The published series also has 1,543 rows without a price, at times when the held contract had none.
            List<String[]> priced =
                    published.stream().filter(line -> !line[1].isEmpty()).toList();
            assertThat(stitched).hasSize(13_978).hasSameSizeAs(priced);
            assertThat(stitched.stream().map(row -> row.get(2)).distinct()).hasSize(92);
            for (int i = 0; i < priced.size(); i++) {
                assertThat(stitched.get(i).get(0)).isEqualTo(timeOf(priced.get(i)));
                assertThat((double) stitched.get(i).get(1))
                        .isCloseTo(Double.parseDouble(priced.get(i)[1]), within(1e-9));
            }
        }
    }

    private static void addPrice(RowAppender rows, String[] line, int contract, int price) {
        if (!line[price].isEmpty()) {
            rows.tick(timeOf(line), line[contract])
                    .set("price", Double.parseDouble(line[price]))
                    .set("size", 1);
        }
    }

    private static Instant timeOf(String[] line) {
        return Instant.parse(line[0].replace(' ', 'T') + "Z");
    }

    private static List<String[]> read(String name) throws IOException {
        String referenceData = System.getProperty("ticklake.referenceData", "");
        assumeFalse(referenceData.isEmpty(), "ticklake.referenceData is not set");
        return Files.readAllLines(Path.of(referenceData, "reference/futures", name)).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }
}

package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.store.Stores;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkloadTest {
    private final Lake lake = TickLake.open(Stores.memory());

    @AfterEach
    void closeLake() {
        lake.close();
    }

    @Test
    void calendarsAreThoseOfTheExchange() {
        List<LocalDate> quarter = Workload.quarter().dates();
        assertThat(quarter).hasSize(60).startsWith(LocalDate.of(2025, 1, 2)).endsWith(LocalDate.of(2025, 3, 31));
        assertThat(Workload.month().dates())
                .startsWith(LocalDate.of(2025, 3, 3))
                .endsWith(LocalDate.of(2025, 3, 28));
        assertThat(Workload.tenfold().dates())
                .doesNotContain(LocalDate.of(2025, 4, 18), LocalDate.of(2026, 4, 3), LocalDate.of(2026, 7, 3))
                .filteredOn(date -> date.getYear() == 2025)
                .hasSize(250);
        assertThat(Workload.tenfold().dates()).endsWith(LocalDate.of(2027, 5, 25));
        assertThat(Workload.month().sessions(10_000).dates()).hasSize(10_000);
        assertThat(Workload.heavyDay().symbols())
                .doesNotHaveDuplicates()
                .hasSize(8000)
                .allMatch(name -> name.matches("[A-Z]{4}"));
    }

    @Test
    void sessionsDoNotDependOnHowTheyAreGroupedOrOnThePriceType() {
        Workload workload = Workload.month().sessions(2);
        Table together = lake.createTable("together", workload.spec());
        workload.appendTo(together);
        List<Column> columns = new ArrayList<>(workload.spec().schema().columns());
        columns.set(2, Column.required("price", ColumnType.decimal(18, 2)));
        Table apart = lake.createTable("apart", workload.spec().schema(new Schema(columns)));
        workload.appendTo(apart, 1, 2);
        Workload.month().appendTo(apart, 0, 1);
        Table reseeded = lake.createTable("reseeded", workload.spec());
        workload.seed(7).appendTo(reseeded);

        assertThat(hash(apart)).isEqualTo(hash(together)).isNotEqualTo(hash(reseeded));
    }

    @Test
    void aSessionOfTheQuarterHasTheStatedDistributions() {
        Workload workload = Workload.quarter().sessions(1);
        Table table = lake.createTable("trades", workload.spec());
        workload.appendTo(table);
        int[] counts = new int[200];
        double[] last = new double[200];
        double squaredReturns = 0;
        DoubleSummaryStatistics sizes = new DoubleSummaryStatistics();
        try (TickCursor ticks = table.scan().replay()) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            TickCursor.DoubleField size = ticks.doubleField("size");
            while (ticks.next()) {
                int id = ticks.symbolId();
                squaredReturns += counts[id]++ == 0 ? 0 : Math.pow(Math.log(price.get() / last[id]), 2);
                last[id] = price.get();
                sizes.accept(size.get());
            }
        }
        Arrays.sort(counts);
        double rows = (double) sizes.getCount();
        Instant open = Instant.parse("2025-01-02T14:30:00Z");

        assertThat(rows * 60).isCloseTo(20.8e6, within(1e4));
        assertThat(counts[100]).isBetween(1200, 1330);
        assertThat(Math.log((double) counts[168] / counts[31]) / 2).isCloseTo(0.8, within(0.05));
        assertThat(Math.sqrt(squaredReturns / 200)).isCloseTo(0.02, within(0.002));
        assertThat(sizes.getAverage()).isCloseTo(50, within(0.5));
        assertThat(table.scan().where("size = 1").count() / rows).isCloseTo(0.02, within(0.002));
        assertThat(table.scan().where("venue = 'NYSE'").count() / rows).isCloseTo(0.3, within(0.01));
        assertThat(table.scan().where("side = -1").count() / rows).isCloseTo(0.5, within(0.01));
        assertThat(table.scan().between(open, open.plusSeconds(39 * 60)).count() / rows)
                .isCloseTo(0.1, within(0.01));
        assertThat(table.scan().between(open, open.plusSeconds(390 * 60)).count())
                .isEqualTo(sizes.getCount());
    }

    @Test
    void quotesComeFiveToATradeAndAreNeverCrossed() {
        Workload quotes = Workload.month().sessions(1).quotes();
        Table table = lake.createTable("quotes", quotes.spec());
        assertThat(quotes.appendTo(table).rowsAdded()).isEqualTo(500_000);
        double narrowest = Double.MAX_VALUE;
        try (TickCursor ticks = table.scan().replay()) {
            TickCursor.DoubleField bid = ticks.doubleField("bid");
            TickCursor.DoubleField ask = ticks.doubleField("ask");
            while (ticks.next()) {
                narrowest = Math.min(narrowest, ask.get() - bid.get());
            }
        }
        assertThat(narrowest).isCloseTo(0.01, within(1e-9));
    }

    @Test
    void aTableOfOtherColumnsIsRefused() {
        Table trades = lake.createTable("trades", TableSpec.trades());
        assertThatThrownBy(() -> Workload.month().quotes().appendTo(trades))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("bid");
        assertThat(trades.snapshot().version()).isZero();
    }

    private static long hash(Table table) {
        long hash = 0;
        try (TickCursor ticks = table.scan().replay()) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            while (ticks.next()) {
                hash = (hash * 31 + ticks.timeNanos()) * 31 + ticks.symbol().hashCode() + Double.hashCode(price.get());
            }
        }
        return hash;
    }
}

package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class OrdersWorkloadTest extends ImportTestBase {
    private record Order(boolean bid, double price, int size) {}

    @Test
    void eventsConcernRestingOrdersNearTheBestPriceAndNeverCrossTheBook() {
        Workload workload = Workload.named("orders").eventsPerSession(200_000);
        Table table = lake.createTable("orders", workload.spec());
        assertThat(workload.appendTo(table).rowsAdded()).isEqualTo(200_000);
        List<String> rows =
                replay(table).stream().filter(row -> row.contains(",BAGO,")).toList();
        assertThat(rows.get(0)).isEqualTo("2025-03-03T14:30:00.000000000Z,BAGO,R,N,,0,0");

        Map<String, Order> resting = new HashMap<>();
        Map<String, Integer> actions = new TreeMap<>();
        int near = 0;
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split(",", -1);
            Order event = new Order(cells[3].equals("B"), Double.parseDouble(cells[4]), Integer.parseInt(cells[5]));
            actions.merge(cells[2], 1, Integer::sum);
            near += Math.abs(event.price - best(resting, event.bid)) < 0.1 ? 1 : 0;
            apply(resting, cells[2], cells[6], event);
            assertThat(best(resting, true)).isLessThan(best(resting, false));
        }
        assertThat(actions).containsOnlyKeys("A", "C", "F", "M", "T");
        assertThat(near).isGreaterThan(rows.size() * 3 / 4);
        assertThat(resting).hasSizeGreaterThan(400);
    }

    @Test
    void refusesWhatItCannotMake() {
        assertThatThrownBy(() -> Workload.orders().quotes()).hasMessageContaining("no quotes");
        assertThatThrownBy(() -> Workload.orders().eventsPerSession(49)).hasMessageContaining("at least 50");
    }

    private static void apply(Map<String, Order> resting, String action, String id, Order event) {
        switch (action) {
            case "A" -> assertThat(resting.put(id, event)).isNull();
            case "M" -> assertThat(resting.put(id, event)).isNotNull();
            case "C" -> {
                int left = resting.remove(id).size - event.size;
                assertThat(left).isNotNegative();
                if (left > 0) {
                    resting.put(id, new Order(event.bid, event.price, left));
                }
            }
            default -> assertThat(event.price).isEqualTo(best(resting, action.equals("F") == event.bid));
        }
    }

    private static double best(Map<String, Order> resting, boolean bid) {
        double best = bid ? 0 : Double.MAX_VALUE;
        for (Order order : resting.values()) {
            if (order.bid == bid) {
                best = bid ? Math.max(best, order.price) : Math.min(best, order.price);
            }
        }
        return best;
    }
}

package io.ticklake.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.model.Ticks;
import io.ticklake.store.Stores;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Repeated text is copied and spelled out in bulk. */
class TextRunsTest {
    private static final List<String> NOTES = List.of("", "A", "é€", "SEVEN77");
    private static final List<Integer> RUN_ROWS = List.of(1, 2, 31, 32, 33, 64, 500, 4097);

    @Property(tries = 20, seed = "5", shrinking = ShrinkingMode.OFF)
    void runsOfAnyLengthComeBackAsWritten(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> notes = new ArrayList<>();
        while (notes.size() < 12_000) {
            notes.addAll(Collections.nCopies(
                    RUN_ROWS.get(random.nextInt(RUN_ROWS.size())), NOTES.get(random.nextInt(NOTES.size()))));
        }
        Schema schema = Schema.of(
                Column.required("ts", ColumnType.TIMESTAMP_NS),
                Column.required("symbol", ColumnType.STRING),
                Column.required("note", ColumnType.STRING));
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table table = lake.createTable("t", TableSpec.of(schema));
            table.append(rows -> {
                for (int row = 0; row < notes.size(); row++) {
                    rows.tick(row, "S").set("note", notes.get(row));
                }
            });

            assertThat(Ticks.scan(table.scan().select("note").inTimeOrder()))
                    .isEqualTo(notes.stream().map(List::<Object>of).toList());
        }
    }
}

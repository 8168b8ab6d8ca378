package io.ticklake.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.engine.TickLake;
import io.ticklake.iceberg.Condition.Kind;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.iceberg.data.IcebergGenerics;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Other readers return every value of tables of each layout and partitioning, through all that happens to a table. */
class ReadersTest {
    private static final boolean SLOW = System.getProperty("ticklake.slow") != null;
    private static final int CONDITIONS_PER_CHECK = 2;

    private Path folder;
    private Lake lake;
    private int nextCondition;

    /** Reads some columns of an exported table. The condition may be null. */
    private interface Reader {
        List<List<String>> read(Ticks ticks, List<String> columns, Condition condition) throws IOException;
    }

    private interface Check {
        void run(Ticks ticks) throws IOException;
    }

    @BeforeEach
    void open(@TempDir Path temporary) {
        folder = temporary.resolve("a lake, 100% é");
        lake = TickLake.open(folder);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void icebergsJavaReader() throws IOException {
        JavaReader files = new JavaReader(Stores.local(folder));
        assertReadsEverything((ticks, columns, condition) -> {
            IcebergGenerics.ScanBuilder scan = IcebergGenerics.read(files.openByHint(ticks.table.name()));
            return JavaReader.rowsOf(condition == null ? scan : scan.where(condition.toExpression()), columns);
        });
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "TICKLAKE_PYICEBERG", matches = ".+")
    void pyIceberg() throws IOException {
        try (Python python = new Python("TICKLAKE_PYICEBERG", folder.getParent())) {
            assertReadsEverything((ticks, columns, condition) -> {
                String location = folder.resolve(ticks.table.name()) + "/_ticklake/iceberg";
                return python.ask(
                        condition == null
                                ? Map.of("call", "iceberg", "location", location, "columns", columns)
                                : Map.of(
                                        "call",
                                        "iceberg",
                                        "location",
                                        location,
                                        "columns",
                                        columns,
                                        "column",
                                        condition.column(),
                                        "test",
                                        condition.kind(),
                                        "value",
                                        Ticks.spell(condition.value())));
            });
        }
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "TICKLAKE_PYTHON", matches = ".+")
    void deltaRsStillReadsTheTableAndIcebergReadsWhatItAppends() throws IOException {
        try (Python python = new Python("TICKLAKE_PYTHON", folder.getParent())) {
            Ticks last = liveThrough(lake, ticks -> {
                String location = folder.resolve(ticks.table.name()).toString();
                assertThat(python.ask(Map.of("call", "delta", "location", location, "columns", ticks.names())))
                        .containsExactlyInAnyOrderElementsOf(ticks.expected());
            });

            python.ask(Map.of("call", "delta_append", "location", folder.resolve(last.table.name()) + ""));
            last.rows.addAll(List.copyOf(last.rows));
            assertThat(JavaReader.rowsOf(new JavaReader(Stores.local(folder)).open(Iceberg.export(last.table))))
                    .containsExactlyInAnyOrderElementsOf(last.expected());
        }
    }

    private void assertReadsEverything(Reader reader) throws IOException {
        Ticks last = liveThrough(lake, ticks -> {
            List<String> all = ticks.names();
            assertReads(reader, ticks, all, null);
            // A column that was added is in none of the older files.
            assertReads(reader, ticks, all.subList(all.size() - 1, all.size()), null);
            List<Condition> conditions = conditionsOn(ticks);
            for (int i = 0; i < CONDITIONS_PER_CHECK; i++) {
                assertReads(reader, ticks, all, conditions.get(nextCondition++ % conditions.size()));
            }
        });
        for (Condition condition : conditionsOn(last)) {
            assertReads(reader, last, List.of("id"), condition);
        }
    }

    private static void assertReads(Reader reader, Ticks ticks, List<String> columns, Condition condition)
            throws IOException {
        assertThat(reader.read(ticks, columns, condition))
                .as("%s of %s where %s", columns, ticks.table.snapshot(), condition)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(ticks.expected(
                        columns, row -> condition == null || condition.holdsFor(row.get(condition.column()))));
    }

    /** Takes tables through their lives, exporting and checking after each step. Returns the last. */
    private static Ticks liveThrough(Lake lake, Check check) throws IOException {
        Ticks last = null;
        Layout[] layouts = Layout.values();
        for (Partitioning partitioning :
                List.of(Partitioning.DAY_AND_SYMBOL, Partitioning.MONTH, Partitioning.NONE, Partitioning.DAY)) {
            for (Layout layout : SLOW ? List.of(layouts) : List.of(layouts[partitioning.ordinal() % layouts.length])) {
                Ticks ticks = new Ticks(lake, layout + " " + partitioning, Ticks.EVERY_TYPE, layout, partitioning);
                ticks.table.setRetention(Duration.ZERO);
                for (Runnable step : steps(ticks)) {
                    step.run();
                    Iceberg.export(ticks.table);
                    check.run(ticks);
                }
                last = ticks;
            }
        }
        return last;
    }

    private static List<Runnable> steps(Ticks ticks) {
        return List.of(
                () -> ticks.append(100),
                () -> ticks.deleteIdsBelow(20),
                () -> {
                    ticks.table.addColumn("venue", ColumnType.STRING);
                    ticks.append(20);
                },
                () -> assertThat(ticks.table.compact()).isPresent(),
                () -> assertThat(ticks.vacuum().files()).isNotEmpty());
    }

    /** For each column, those that some row meets. Readers disagree on whether -0.0 equals 0.0, so zero is not asked for. */
    private static List<Condition> conditionsOn(Ticks ticks) {
        List<Condition> conditions = new ArrayList<>();
        conditions.add(
                new Condition("ts", Kind.GreaterThanOrEqual, ticks.rows.get(7).get("ts")));
        for (Column column : ticks.columns()) {
            String name = column.name();
            Stream<Object> values =
                    ticks.rows.stream().map(row -> row.get(name)).filter(Objects::nonNull);
            if (column.type().isFloatingPoint()) {
                conditions.add(new Condition(name, Kind.IsNaN, null));
                values = values.filter(
                        value -> ((Number) value).doubleValue() > 0 && ((Number) value).doubleValue() < 1);
            }
            conditions.add(new Condition(name, Kind.EqualTo, values.findFirst().orElseThrow()));
            if (column.nullable() && (SLOW || name.equals("venue"))) {
                conditions.add(new Condition(name, Kind.IsNull, null));
            }
        }
        return conditions;
    }
}

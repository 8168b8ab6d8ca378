package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Diff;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.OnDuplicate;
import io.ticklake.Partitioning;
import io.ticklake.Table;
import io.ticklake.TickCursor;
import io.ticklake.error.ConflictException;
import io.ticklake.error.UnsupportedFeatureException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Another engine switches on column mapping and type widening in one of our tables, and renames, drops and widens columns. */
class ChangedColumnsTest extends FeatureFixture {
    private void switchOn() {
        commitForeign(protocol("columnMapping", "typeWidening", "deletionVectors"));
        alter((fields, metadata) -> {
            for (int i = 0; i < fields.size(); i++) {
                object(fields.get(i).get("metadata"))
                        .putAll(Map.of(
                                "delta.columnMapping.id",
                                i + 1,
                                "delta.columnMapping.physicalName",
                                fields.get(i).get("name")));
            }
            object(metadata.get("configuration"))
                    .putAll(Map.of(
                            "delta.columnMapping.mode", "name", "delta.columnMapping.maxColumnId", "" + fields.size()));
        });
    }

    private void rename(String from, String to) {
        alter((fields, metadata) -> {
            fields.forEach(field -> field.replace("name", from, to));
            metadata.put(
                    "partitionColumns",
                    ((List<?>) metadata.get("partitionColumns"))
                            .stream().map(name -> name.equals(from) ? to : name).toList());
            // As Spark does. It knows nothing of our properties.
            object(metadata.get("configuration"))
                    .computeIfPresent(
                            "delta.dataSkippingStatsColumns",
                            (key, names) -> names.toString().replaceAll("\\b" + from + "\\b", to));
        });
    }

    private void drop(String name) {
        alter((fields, metadata) -> fields.removeIf(field -> field.get("name").equals(name)));
    }

    private void widen(String name, String type) {
        alterField(
                name,
                field -> object(field.get("metadata"))
                        .put(
                                "delta.typeChanges",
                                List.of(Map.of("fromType", field.put("type", type), "toType", type))));
    }

    private void appendNote(String note) {
        table.append(rows ->
                rows.tick(Tick.at(0, 0), "N").set("id", -1).set("size", 1).set("note", note));
    }

    private static List<Object> values(Table source, String column) {
        List<Object> values = new ArrayList<>();
        try (TickCursor ticks = source.scan().select(column).replay()) {
            TickCursor.ObjectField field = ticks.objectField(column);
            while (ticks.next()) {
                values.add(field.get());
            }
        }
        return values;
    }

    @Test
    void aMergeOfSchemasThatMakesEveryColumnNullableLocksNobodyOut() {
        append(0, 20);
        alter((fields, metadata) -> fields.forEach(field -> field.put("nullable", true)));
        assertThat(values(table, "id")).hasSize(20);
        appendNote("later");

        assertThat(values(table, "id")).hasSize(21);
        assertThat(table.verify().problems()).isEmpty();
        table.restore(1);
        assertThat(values(table, "id")).hasSize(20);
    }

    @Test
    void aNameThatPassesToAnotherColumnIsADifference() {
        append(0, 20);
        switchOn();
        long before = table.snapshot().version();
        alterField(
                "note",
                field -> object(field.get("metadata"))
                        .putAll(Map.of("delta.columnMapping.id", 99, "delta.columnMapping.physicalName", "col-99")));

        Diff diff = table.diff(before, before + 1);
        assertThat(diff.columnsAdded())
                .isEqualTo(diff.columnsRemoved())
                .extracting(Column::name)
                .containsExactly("note");
    }

    @Test
    void aWiderIntegerThanIsDeclaredIsReadAndAnotherTypeIsAFault() {
        append(0, 20);
        List<Object> ids = values(table, "id");
        alterField("id", field -> field.put("type", "integer"));
        assertThat(values(table, "id")).isEqualTo(ids);

        alterField("id", field -> field.put("type", "string"));
        assertThat(table.verify().problems()).isNotEmpty().allMatch(problem -> problem.contains("'id'"));
    }

    @Test
    void renamedColumnsKeepTheirRolesThroughOurWrites() {
        append(0, 80);
        table.dedupe(List.of("id"), OnDuplicate.SKIP);
        switchOn();
        rename("ts", "time");
        rename("symbol", "ts");
        long renamed = table.snapshot().version();
        assertThat(List.of(
                        table.snapshot().spec().timeColumn(),
                        table.snapshot().spec().symbolColumn()))
                .containsExactly("time", "ts");
        assertThat(table.diff(1, renamed).dates()).isEmpty();

        append(0, 80);
        assertThat(table.append(Tick.rows(expected)).rowsAdded())
                .as("the key holds")
                .isZero();
        table.delete(Filter.equal("ts", "S1"));
        expected.removeIf(tick -> tick.symbol().equals("S1"));
        table.compact();
        table.dedupe(List.of("id", "size"), OnDuplicate.SKIP);
        table.vacuum(ALL);
        assertRows();
        assertThat(table.verify().problems()).isEmpty();
        assertThat(table.scan()
                        .where("time > '2025-03-11T00:00Z'")
                        .explain()
                        .files()
                        .kept())
                .isZero();

        rename("ts", "symbol");
        rename("time", "ts");
        assertRows();
    }

    @Test
    void renamedPartitionColumnsAreWrittenUnderTheirPhysicalNames() {
        lake.dropTable("t");
        table = lake.createTable("t", spec().partitioning(Partitioning.DAY_AND_SYMBOL));
        append(0, 30);
        switchOn();
        rename("symbol", "ric");
        rename("date", "day");
        table.snapshot();
        assertThat(commitText(append(0, 30).version()))
                .contains("{\"date\":\"2025-03-10\",\"symbol\":\"S1\"}")
                .doesNotContain("\"ric");
        table.compact();
        assertThat(liveFiles()).hasSize(3);
        assertRows();
        assertThat(table.scan().where("ric = 'S1'").explain().files().kept()).isEqualTo(1);
    }

    @Test
    void aNewColumnWithADroppedOnesNameHasNoneOfItsValuesOrStatistics(@TempDir Path cache) {
        switchOn();
        appendNote("old");
        long withOld = table.snapshot().version();
        try (Lake cached = cachedLake(cache)) {
            Table reader = cached.table("t");
            assertThat(values(reader, "note")).containsExactly("old");
            drop("note");
            table.addColumn("note", ColumnType.STRING);
            assertThat(values(reader, "note")).containsOnlyNulls().hasSize(1);
            assertThat(reader.scan().where("note = 'old'").count()).isZero();
            assertThat(reader.scan().where("note IS NULL").count()).isEqualTo(1);

            appendNote("new");
            table.compact();
            assertThat(values(reader, "note")).containsExactly(null, "new");
            table.restore(withOld);
            assertThat(values(reader, "note")).containsExactly("old");
        }
        assertThat(commitText(
                        table.addColumn("received", ColumnType.TIMESTAMP_NS).version()))
                .contains("maxColumnId\":\"8\"");
        assertThat(other().snapshot().spec().schema().column("received").type()).isEqualTo(ColumnType.TIMESTAMP_NS);
    }

    @Test
    void aWriteIsRefusedIfANamePassesToAnotherColumnMeanwhile() {
        switchOn();
        table.snapshot();
        store.beforeNext(InterceptedStore.Kind.COMMIT, () -> {
            drop("note");
            other().addColumn("note", ColumnType.STRING);
        });
        assertThatThrownBy(() -> appendNote("lost"))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("'note'");
        assertThat(table.scan().count()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"long", "double", "decimal(12,2)", "decimal(30,4)"})
    void aWidenedColumnIsFilteredAndWrittenAsItsNewType(String type) {
        append(0, 100);
        long large = expected.stream().filter(tick -> tick.size() >= 3).count();
        assertThat(table.scan().where("size >= 3").count()).isEqualTo(large);
        switchOn();
        widen("size", type);
        assertThat(table.scan().where("size >= 3").count()).isEqualTo(large);

        deleteByVector(true, id -> id == 0);
        Diff diff = table.diff(table.snapshot().version(), 1);
        assertThat(List.of(diff.rowsAdded(), diff.rowsRemoved())).containsExactly(1L, 0L);
        append(table, List.of(new Tick(Tick.at(0, 9), "S0", 100, 5_000_000_000L)));
        for (int round = 0; round < 2; round++) {
            assertThat(values(other(), "size").stream().map(size -> ((Number) size).longValue()))
                    .containsExactlyElementsOf(Tick.inReplayOrder(expected).stream()
                            .map(Tick::size)
                            .toList());
            table.compact();
        }
    }

    @Test
    void aChangeThatIsNoWideningIsRefusedByName() {
        switchOn();
        widen("id", "double");
        assertThatThrownBy(this::other)
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContainingAll("'id'", "from long to double");
    }

    @Test
    void withoutAColumnOfItsKeyATableIsStillScanned() {
        append(0, 10);
        table.dedupe(List.of("size"), OnDuplicate.SKIP);
        long rows = table.scan().count();
        switchOn();
        drop("size");
        assertThatThrownBy(() -> other().append(nothing -> {}))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("size (dropped)");
        assertThat(lake.scan("t").where("date = '2025-03-10' AND id >= 0").count())
                .isEqualTo(rows);
        assertThat(Tick.replay(other().at(1))).hasSize(10);
    }

    @Test
    void barsWhoseEndIsRenamedDoNotReplayAtTheirStart() {
        lake.dropTable("t");
        Table ticks = lake.createTable("ticks", Tick.SPEC);
        append(ticks, ticks(0, 10));
        table = lake.createTable(
                "t", ticks.scan().bars(Bars.every(Duration.ofMinutes(1)).price("id")));
        switchOn();
        rename("end", "until");
        assertThat(table.scan().count()).isPositive();
        assertThatThrownBy(() -> table.scan().replay()).hasMessageContaining("allowLookAhead");
    }
}

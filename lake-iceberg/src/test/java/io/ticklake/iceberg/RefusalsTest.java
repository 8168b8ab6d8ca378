package io.ticklake.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.engine.TickLake;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What other engines do to a table is exported truly, or refused by name. */
class RefusalsTest {
    private static final String TS = "optional int64 ts (TIMESTAMP(MICROS,true))";
    private static final String SYMBOL = "optional binary symbol (STRING)";
    private static final String START = TS + ";" + SYMBOL + ";";
    private static final String SPARKS = "optional int96 ts;" + SYMBOL + "; optional int64 id;";

    @TempDir
    Path folder;

    private Lake lake;
    private Ticks ticks;

    @BeforeEach
    void create() {
        lake = TickLake.open(folder);
        Schema schema = Schema.of(
                Column.required("ts", ColumnType.TIMESTAMP_US),
                Column.required("symbol", ColumnType.STRING),
                Column.required("id", ColumnType.INT64),
                Column.optional("size", ColumnType.INT64));
        ticks = new Ticks(lake, schema).append(3);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                START + "optional int64 id; optional int64 size;",
                START + "required int64 id;",
                TS + "=1;" + SYMBOL + "=2; required int64 id=3;"
            })
    void aFileInTheTablesFormIsRead(String fields) throws IOException {
        appendAsAnotherEngine(fields);
        assertIcebergReadsWhatWeDo(Iceberg.export(ticks.table));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                START + "optional int64 size; optional int64 id; | 'size' stands where the table has 'id'",
                START + "optional int64 ID; | 'ID' stands where the table has 'id'",
                START + "optional int64 id; optional int32 date (DATE); | 'date' stands where the table has 'size'",
                START + "optional int64 id; optional int64 size; optional int32 date (DATE); | 'date' is not among",
                START + "optional int64 id; optional int32 size; | 'size' holds int64 in another form, as INT32",
                TS + "=1;" + SYMBOL + "=2; optional int64 id=4; | 'id' lacks the field id 3",
                "optional int64 ts (TIMESTAMP(MILLIS,true));" + SYMBOL + "; optional int64 id; | TIMESTAMP_MILLIS",
                SPARKS + " | INT96"
            })
    void anyOtherFileIsRefusedUntilItIsCompacted(String fields, String reason) throws IOException {
        appendAsAnotherEngine(fields);
        assertThatThrownBy(() -> Iceberg.export(ticks.table))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContainingAll("theirs.parquet", reason, "Compact");
        assertThat(ticks.table.tags()).isEmpty();
        assertThat(folder.resolve("ticks/_ticklake/iceberg")).doesNotExist();

        ticks.table.compact();
        assertIcebergReadsWhatWeDo(Iceberg.export(ticks.table));
    }

    @Test
    void aTagOnSuchAFileIsLeftOut() throws IOException {
        appendAsAnotherEngine(SPARKS);
        ticks.table.snapshot().tag("sparks");
        ticks.table.compact();
        Iceberg.Export export = Iceberg.export(ticks.table);
        assertThat(export.tagsLeftOut().get("sparks")).contains("INT96");
        assertIcebergReadsWhatWeDo(export);
    }

    @Test
    void columnsThatAnotherEngineHasReorderedAreRefused() throws IOException {
        Iceberg.export(ticks.table);
        String swapped = metadataAction()
                .toString()
                .replace("\\\"id\\\"", "\\\"was id\\\"")
                .replace("\\\"size\\\"", "\\\"id\\\"")
                .replace("was id", "size");
        commit(swapped);
        assertThatThrownBy(() -> Iceberg.export(ticks.table))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("'id' stands where the table has 'size'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deletionVectors", "typeWidening", "typeWidening-preview"})
    void aFeatureThatChangesWhatFilesMeanIsRefused(String feature) throws IOException {
        Iceberg.export(ticks.table);
        commit("""
                {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["F"],"writerFeatures":["F"]}}\
                """.replace("\"F\"", '"' + feature + '"'));
        assertThatThrownBy(() -> Iceberg.export(ticks.table))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining(feature);
    }

    @Test
    void columnMappingIsRefusedOnceItIsOn() throws IOException {
        commit("{\"protocol\":{\"minReaderVersion\":2,\"minWriterVersion\":5}}");
        assertIcebergReadsWhatWeDo(Iceberg.export(ticks.table));

        ObjectNode action = metadataAction();
        ObjectNode schema = (ObjectNode)
                new ObjectMapper().readTree(action.at("/metaData/schemaString").asText());
        for (int index = 0; index < schema.get("fields").size(); index++) {
            ObjectNode field = (ObjectNode) schema.get("fields").get(index);
            field.withObject("/metadata")
                    .put("delta.columnMapping.id", index + 1)
                    .put("delta.columnMapping.physicalName", field.get("name").asText());
        }
        action.withObject("/metaData").put("schemaString", schema.toString());
        action.withObject("/metaData/configuration").put("delta.columnMapping.mode", "name");
        commit(action.toString());
        assertThatThrownBy(() -> Iceberg.export(ticks.table))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("columnMapping");
    }

    private void assertIcebergReadsWhatWeDo(Iceberg.Export export) {
        assertThat(JavaReader.rowsOf(new JavaReader(Stores.local(folder)).open(export)))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(Ticks.replay(ticks.table.snapshot()));
    }

    /** Adds one row, in a file of parquet-java's with these fields. */
    private void appendAsAnotherEngine(String fields) throws IOException {
        MessageType type = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        Group row = new SimpleGroup(type);
        for (Type field : type.getFields()) {
            String name = field.getName();
            switch (field.asPrimitiveType().getPrimitiveTypeName()) {
                case INT32 -> row.add(name, name.length());
                case INT64 -> row.add(name, 1000L * name.length());
                case INT96 -> row.add(name, new NanoTime(2_460_000, 1000));
                default -> row.add(name, "BAGO");
            }
        }
        Path file = folder.resolve("ticks/theirs.parquet");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(type)
                .build()) {
            writer.write(row);
        }
        commit("{\"add\":{\"path\":\"theirs.parquet\",\"partitionValues\":{},\"size\":" + Files.size(file)
                + ",\"modificationTime\":1,\"dataChange\":true}}");
    }

    private ObjectNode metadataAction() throws IOException {
        return (ObjectNode) new ObjectMapper()
                .readTree(Files.readAllLines(commitFile(0)).stream()
                        .filter(line -> line.startsWith("{\"metaData\""))
                        .findFirst()
                        .orElseThrow());
    }

    private void commit(String action) throws IOException {
        Files.writeString(commitFile(ticks.table.snapshot().version() + 1), action + "\n");
    }

    private Path commitFile(long version) {
        return folder.resolve(String.format(Locale.ROOT, "ticks/_delta_log/%020d.json", version));
    }
}

package io.ticklake.txlog.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SpecTest extends LogFixture {
    @Test
    void aFirstVersionWithoutASchemaHasNoColumns() {
        String metadata = "{\"metaData\":{\"id\":\"x\",\"format\":{\"provider\":\"parquet\"}%s}}\n";
        put(commitKey(0), "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":2}}\n" + metadata.formatted(""));
        put(
                commitKey(1),
                metadata.formatted(
                        ",\"schemaString\":\"{\\\"fields\\\":[{\\\"name\\\":\\\"a\\\",\\\"type\\\":\\\"long\\\"}]}\""));
        assertThat(reopen().known().deltaSchema().flat().names()).containsExactly("a");
        assertThat(reopen().at(0).deltaSchema().flat().names()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Partitioning.class)
    void theWholeSpecComesBack(Partitioning partitioning) {
        Schema schema = Schema.of(
                Column.required("Trade Time", ColumnType.TIMESTAMP_NS),
                Column.required("id", ColumnType.STRING),
                Column.required("seq", ColumnType.INT64));
        for (String type :
                "boolean int8 int16 int32 int64 float double decimal(9,4) decimal(38,0) string binary date timestamp_us timestamp_ns"
                        .split(" ")) {
            schema = schema.with(Column.optional("a, \"" + type + "\" é", ColumnType.parse(type)));
        }
        TableSpec spec = TableSpec.of(schema, "Trade Time", "id")
                .sequenceColumn("seq")
                .session(Session.of("America/Chicago@17:00"))
                .partitioning(partitioning)
                .fileOptions(FileOptions.DEFAULTS
                        .layout(Layout.BY_SYMBOL)
                        .sliceRows(7)
                        .pageRows(3)
                        .targetFileBytes(5L << 32)
                        .compression(Compression.SNAPPY));
        create(spec);
        assertThat(reopen().known().spec()).isEqualTo(spec);
    }

    @Test
    void otherEnginesSeeADateColumnAndKeepTheHistory() {
        create(TableSpec.trades().partitioning(Partitioning.DAY_AND_SYMBOL));
        JsonNode metadata = actions(0, "metaData").get(0);
        assertThat(actions(0, "protocol")).containsExactly(json("{\"minReaderVersion\":1,\"minWriterVersion\":2}"));
        assertThat(metadata.get("partitionColumns")).isEqualTo(json("[\"date\",\"symbol\"]"));
        assertThat(json(metadata.get("schemaString").asText()).get("fields").findValuesAsText("type"))
                .containsExactly("timestamp", "string", "double", "integer", "byte", "string", "date");
        assertThat(metadata.at("/configuration/delta.dataSkippingStatsColumns").asText())
                .isEqualTo("ts,size,side,venue");
        assertThat(metadata.at("/configuration/delta.enableExpiredLogCleanup").asText())
                .isEqualTo("false");
    }

    @Test
    void nanosecondsSurviveAnEngineThatDropsFieldMetadata() {
        TableSpec spec = TableSpec.of(Schema.of(
                Column.required("ts", ColumnType.TIMESTAMP_NS), Column.required("symbol", ColumnType.STRING)));
        create(spec);
        String stripped = unguarded(commitKey(0)).replace("\\\"ticklake.type\\\":\\\"timestamp_ns\\\"", "");
        assertThat(stripped).doesNotContain("timestamp_ns");
        put(commitKey(0), stripped);
        assertThat(reopen().known().spec()).isEqualTo(spec);
    }

    @Test
    void aNewerFormatIsRefused() {
        create();
        put(commitKey(0), unguarded(commitKey(0)).replace("formatVersion\":\"1\"", "formatVersion\":\"3\""));
        assertThatThrownBy(this::reopen)
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("formatVersion 3");
    }

    @Test
    void reservedCharactersInPathsAndPartitionValuesAreEscapedExactlyOnce() {
        TableLog log = create(TableSpec.trades().partitioning(Partitioning.DAY_AND_SYMBOL));
        List<FileEntry> files = Stream.of(
                        "BTC/USD",
                        "BTCUSD",
                        "btcusd",
                        "^SPX",
                        "ES=F",
                        "M&M",
                        "a%2Fb",
                        "..",
                        "A  25C+1",
                        "é日本😀",
                        "a:b?c#d")
                .map(symbol -> new FileEntry(
                        symbol + "x/f.parquet",
                        1,
                        clock.millis(),
                        Map.of("date", "2025-03-14", "symbol", symbol),
                        1,
                        Map.of(),
                        new Arrival(1, 0),
                        null,
                        FileEntry.UNKNOWN))
                .toList();
        append(log, log.known(), files);
        Checkpoint.write(new LogFolder(memory, "t", meter), log.known());

        assertThat(reopen().known().files())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("stats")
                .containsExactlyInAnyOrderElementsOf(files);
        assertThat(actions(1, "add"))
                .extracting(add -> URI.create(add.get("path").asText()).getPath())
                .containsExactlyElementsOf(files.stream().map(FileEntry::path).toList());
    }

    @Test
    void othersPathsAreUrisAndMayBeAbsolute(@TempDir Path folder) throws IOException {
        ObjectStore local = Stores.local(folder);
        TableLog log = new TableLogs(local, clock, meter, Runnable::run).create("t", TableSpec.trades());
        Files.writeString(
                folder.resolve(commitKey(1)),
                foreignAdd("a+b%20c", "{}")
                        + foreignAdd(folder.resolve("t/d e").toUri().toString(), "{}"));
        assertThat(paths(log.latest())).containsExactly("a+b c", "d e");

        Files.writeString(folder.resolve(commitKey(2)), foreignAdd("s3://elsewhere/f", "{}"));
        assertThatThrownBy(() -> log.latest().files())
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("s3://elsewhere/f");
    }
}

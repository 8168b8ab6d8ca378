package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.internal.ColumnMeanings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Series and a look-ahead on their way from table to table through files. */
class SeriesAndLookAheadTest {
    private static final Instant OPEN = Instant.parse("2025-03-14T13:30:00Z");
    private static final TableSpec BOTH =
            TableSpec.trades().series("venue", "side").looksAhead(true);

    @TempDir
    Path folder;

    private Lake lake;

    @BeforeEach
    void open() {
        lake = TickLake.open(folder);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.parquet", "out.arrow", "from"})
    void anImportRestoresBothAndNoTableLosesThem(String name) {
        Scan from = trades("from", BOTH).scan();
        Path input = name.equals("from") ? folder.resolve(name) : export(from, name);
        trades("plain", TableSpec.trades().series("venue", "side"));
        trades("merging", TableSpec.trades().looksAhead(true));

        assertThat(ColumnMeanings.of(imported("copy", Mapping.automatic(), input)))
                .isEqualTo(ColumnMeanings.of(BOTH));
        assertThat(imported("renamed", Mapping.automatic().rename("venue", "mic"), input)
                        .seriesColumns())
                .containsExactly("side", "mic");
        assertThat(imported("chosen", Mapping.automatic().series("venue"), input)
                        .seriesColumns())
                .containsExactly("venue");
        assertThatThrownBy(() -> imported("plain", Mapping.automatic(), input)).hasMessageContaining("looks ahead");
        assertThatThrownBy(() -> imported("merging", Mapping.automatic(), input))
                .hasMessageContainingAll("would merge", "--columns");
        imported("merging", Mapping.automatic().columns("price", "size"), input);
        assertThat(lake.scan("merging").count()).isEqualTo(2);
        assertThat(lake.scan("plain").count()).isOne();
    }

    @Test
    void barsThatWereExportedWithoutTheirEndLookAhead() {
        Scan trades = trades("from", TableSpec.trades()).scan();
        export(trades.bars(Bars.daily()).select("ts", "symbol", "close"), "closes.parquet");

        assertThatThrownBy(() -> trades.asOf(lake.scan("closes.parquet"), AsOf.inclusive())
                        .replay())
                .hasMessageContaining("see the future");
    }

    @Test
    void aScanOfAnExportHasBoth() {
        export(trades("from", BOTH).scan(), "out.parquet");

        Table copy = lake.createTable("copy", lake.scan("out.parquet"));
        assertThat(copy.snapshot().spec()).isEqualTo(BOTH);
        assertThat(copy.history(1).get(0).metadata())
                .containsEntry("ticklake.inputs", BulkAccess.of(lake).locate("out.parquet"));
    }

    @Test
    void aLookAheadOutlivesAllOtherFacts() throws IOException {
        Scan ahead = trades("ahead", BOTH).scan();
        Scan tokyo = trades("tokyo", TableSpec.trades().session(Session.of("Asia/Tokyo")))
                .scan();
        Files.createDirectory(folder.resolve("mixed"));
        export(tokyo, "mixed/a.parquet");
        export(ahead, "mixed/b.parquet");

        assertThat(lake.createTable("scanned", lake.scan("mixed"))
                        .snapshot()
                        .spec()
                        .looksAhead())
                .isTrue();
        assertThatThrownBy(() -> imported("files", Mapping.automatic(), folder.resolve("mixed")))
                .hasMessageContainingAll("b.parquet", "looks ahead", "before any other file");
        Importer.into(lake, "ordered").load(folder.resolve("mixed/b.parquet"), folder.resolve("mixed/a.parquet"));
        assertThat(lake.table("ordered").snapshot().spec().looksAhead()).isTrue();

        for (TickSource source : List.of(
                lake.scan("mixed"), Replay.of(tokyo, ahead.allowLookAhead()).asRows())) {
            assertThat(imported("again", Mapping.automatic(), export(source, "out.parquet"))
                            .looksAhead())
                    .isTrue();
            assertThat(BulkAccess.assumedFacts(lake.scan("out.parquet"))
                            .meanings()
                            .looksAhead())
                    .isTrue();
            lake.dropTable("again");
        }
    }

    @Test
    void anArrowFileThatLooksAheadIsNotAppendedUnmarked() throws IOException {
        Path file = export(trades("from", BOTH).scan(), "out.arrow");
        Table plain = trades("plain", TableSpec.trades());

        try (BufferAllocator allocator = new RootAllocator();
                ArrowFileReader reader = new ArrowFileReader(FileChannel.open(file), allocator)) {
            assertThatThrownBy(() -> plain.append(reader)).hasMessageContaining("looksAhead(true)");
            assertThat(lake.table("from").append(reader).rowsAdded()).isOne();
        }
    }

    @Test
    void theSettingNamesColumnsOfANewTable() throws IOException {
        Path csv = Files.writeString(
                folder.resolve("a.csv"), "ts,symbol,Exch Code,strike,price\n" + OPEN + ",A,X,1.5,2\n");
        Path next =
                Files.writeString(folder.resolve("b.csv"), Files.readString(csv).replace(",X,", ",Y,"));
        Mapping venue = Mapping.automatic().series("exch_code");
        Mapping strike = Mapping.automatic().series("strike");

        assertThat(imported("t", venue, csv).seriesColumns()).containsExactly("Exch Code");
        assertThatThrownBy(() -> imported("t", strike, next)).hasMessageContaining("only for a new table");
        imported("t", venue, next);
        assertThat(lake.scan("t").count()).isEqualTo(2);

        assertThatThrownBy(() -> imported("u", strike, csv)).hasMessageContaining("--type strike=string");
        assertThatThrownBy(() -> imported("u", Mapping.automatic().series("symbol"), csv))
                .hasMessageContaining("cannot serve for --series");
        assertThatThrownBy(() -> imported("u", Mapping.automatic().series("mic"), csv))
                .hasMessageContaining("'mic', but the columns are");
        assertThat(imported("u", strike.type("strike", ColumnType.STRING), csv).seriesColumns())
                .containsExactly("strike");
    }

    private Table trades(String name, TableSpec spec) {
        Table table = lake.createTable(name, spec);
        table.append(
                rows -> rows.tick(OPEN, "A").set("price", 1.5).set("size", 1).set("venue", name));
        return table;
    }

    private Path export(TickSource source, String name) {
        Export.of(source).to(folder.resolve(name));
        return folder.resolve(name);
    }

    private TableSpec imported(String table, Mapping mapping, Path input) {
        Importer.into(lake, table).mapping(mapping).load(input);
        return lake.table(table).snapshot().spec();
    }
}

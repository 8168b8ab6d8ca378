package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.ConflictException;
import io.ticklake.importer.ImportResult.Reason;
import io.ticklake.importer.internal.find.Inputs;
import io.ticklake.importer.internal.find.TableInput;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.internal.TableFacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A Delta table gives its live rows, and later only those that it has gained. */
class DeltaTablesTest extends ImportTestBase {
    private Lake local;
    private Path source;

    @BeforeEach
    void open() {
        local = TickLake.open(folder.resolve("lake"));
        source = folder.resolve("lake/source");
    }

    @AfterEach
    void close() {
        local.close();
    }

    @Test
    void aTickLakeTableGivesItsLiveRowsInReplayOrder() {
        append(5, 3);
        append(0, 5).compact();
        append(20, 20_000).delete(Filter.parse("id = 1"));

        assertThat(importer().load(source).rows()).isEqualTo(20_007);
        assertThat(replay(lake.table("ticks"))).isEqualTo(replay(local.table("source")));
    }

    @Test
    void onlyNewRowsLoadThoughTheTableWasCompacted() {
        Table table = append(0, 2);
        importer().load(source);
        table.snapshot().tag("nothing-new");
        assertThat(importer().load(source).skipped(Reason.ALREADY_LOADED)).hasSize(1);

        append(2, 2);
        assertThat(table.compact()).isPresent();
        append(4, 2);
        assertThat(importer().load(source).rows()).isEqualTo(4);
        assertThat(table.compact()).isPresent();
        assertThat(importer().load(source).commits()).isEmpty();

        lake.table("ticks").restore(1);
        assertThat(importer().load(source).rows()).isEqualTo(4);
        assertThat(replay(lake.table("ticks"))).isEqualTo(replay(table));
    }

    @Test
    void aTableThatLostRowsOrWasMadeAnewIsRefusedAndTheAdviceWorks() {
        Table table = append(0, 3);
        importer().load(source);
        table.delete(Filter.parse("id = 1"));
        followTheAdvice();
        append(3, 1);
        assertThat(importer().load(source).rows()).isEqualTo(1);

        local.dropTable("source");
        append(0, 5);
        followTheAdvice();
        assertThat(importer().load(source).rows()).isZero();
    }

    @Test
    void anotherFilterIsRefused() {
        append(0, 3);
        importer().mapping(Mapping.automatic().where(Filter.parse("id = 1"))).load(source);
        followTheAdvice();
    }

    @Test
    void loadsThatRaceToDifferentVersionsNeverBothCommit() {
        append(0, 1);
        importer().load(source);
        append(1, 1);
        Importer overtaken = importer().onProgress(progress -> {
            append(2, 1);
            importer().load(source);
        });
        assertThatThrownBy(() -> overtaken.load(source)).isInstanceOf(ConflictException.class);
        assertThat(replayed(lake.table("ticks"), "id")).containsExactly(0, 1, 2);
    }

    @Test
    void aTableIsNotImportedIntoItself() {
        append(0, 1);
        assertThatThrownBy(() -> Importer.into(local, "source").load(source + "/../source/"))
                .hasMessageContaining("into itself");
    }

    @Test
    void anotherWritersTableGivesItsPartitionsAndOnlyLiveFiles() throws SQLException, IOException {
        String schema = Stream.of("time:timestamp_ntz", "id:long", "symbol:string")
                .map(column ->
                        column.replaceFirst("(.*):(.*)", "{'name':'$1','type':'$2','nullable':true,'metadata':{}}"))
                .collect(Collectors.joining(",", "{'type':'struct','fields':[", "]}"));
        commit(
                0,
                "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':['timestampNtz'],'writerFeatures':['timestampNtz']}}",
                "{'metaData':{'id':'one','format':{'provider':'parquet','options':{}},'schemaString':'"
                        + schema.replace("'", "\\'") + "','partitionColumns':['symbol'],'configuration':{}}}",
                add("BAGO", 0),
                add("CELE", 1));
        commit(
                1,
                "{'remove':{'path':'symbol=BAGO/0.parquet','deletionTimestamp':1,'dataChange':true}}",
                add("BAGO", 2));
        Importer tokyo = importer().mapping(Mapping.automatic().zone(ZoneId.of("Asia/Tokyo")));
        tokyo.load(folder.resolve("venue=X/theirs"));
        commit(2, add("BAGO", 3));
        tokyo.load(folder.resolve("venue=X/theirs"));

        assertThat(replay(lake.table("ticks")))
                .containsExactly(
                        "2025-03-14T13:30:00.000000Z,BAGO,2",
                        "2025-03-14T13:30:00.000000Z,BAGO,3",
                        "2025-03-14T13:30:00.000000Z,CELE,1");
        try (Inputs inputs =
                        Inputs.find(List.of(folder + "/venue=X/theirs"), null, BulkAccess.of(lake), "ticks", null);
                Source rows = ((TableInput) inputs.files().get(0)).rows(column -> true)) {
            assertThat(rows.fields()).map(Field::partition).containsExactly(false, false, true);
        }
    }

    @Test
    void aTickLakeTableTellsItsFacts() throws IOException {
        Importer.into(local, "source").session(Session.of("Asia/Tokyo")).load(write("a.csv", tiedTicks(0, 1)));
        try (Inputs inputs = Inputs.find(List.of(source.toString()), null, BulkAccess.of(lake), "ticks", null);
                Source rows = ((TableInput) inputs.files().get(0)).rows(column -> true)) {
            assertThat(TableFacts.fromProperties(rows.properties())
                            .orElseThrow()
                            .session())
                    .isEqualTo(Session.of("Asia/Tokyo"));
        }
    }

    private void followTheAdvice() {
        assertThatThrownBy(() -> importer().load(source)).hasMessageContainingAll("--replace", "\"ts IS NOT NULL\"");
        importer().replace(Filter.parse("ts IS NOT NULL")).load(source);
        assertThat(replay(lake.table("ticks"))).isEqualTo(replay(local.table("source")));
    }

    private Table append(int firstId, int count) {
        Importer.into(local, "source").again(true).load(write("in.csv", tiedTicks(firstId, count)));
        return local.table("source");
    }

    private void commit(int version, String... actions) {
        write(
                String.format(Locale.ROOT, "venue=X/theirs/_delta_log/%020d.json", version),
                String.join("\n", actions).replace('\'', '"'));
    }

    private String add(String symbol, int id) throws SQLException, IOException {
        String path = "symbol=" + symbol + "/" + id + ".parquet";
        Path file = write("venue=X/theirs/" + path, "");
        try (Connection duckDb = FormatsTest.duckDb();
                Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (SELECT TIMESTAMP '2025-03-14 22:30:00' AS time, " + id + "::BIGINT AS id) TO '"
                    + file + "'");
        }
        return "{'add':{'path':'" + path + "','partitionValues':{'symbol':'" + symbol + "'},'size':" + Files.size(file)
                + ",'modificationTime':" + id + ",'dataChange':true}}";
    }
}

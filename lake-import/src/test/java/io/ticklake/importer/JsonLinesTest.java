package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesTest extends ImportTestBase {
    private static final String START = "{\"ts\":\"2025-03-14T13:30:00Z\",\"symbol\":\"BAGO\",";

    @Test
    void numbersKeepTheirDigitsAndStringsTheirText() {
        String text = "\uFEFF" + START
                + "\"id\":9007199254740993,\"price\":0.1234567890123456789,\"note\":\" a\\\"\\u00e9 \"}\r\n\n"
                + START + "\"note\":\"\",\"price\":null,\"id\":2}\n"
                + START + "\"id\":3,\"maker\":true}";
        Table table = load(write("in.jsonl", text), Mapping.automatic().type("price", ColumnType.decimal(20, 19)));
        assertThat(replay(table))
                .containsExactly(
                        "2025-03-14T13:30:00.000000Z,BAGO,9007199254740993,0.1234567890123456789,\" a\"\"é \",",
                        "2025-03-14T13:30:00.000000Z,BAGO,2,,\"\",",
                        "2025-03-14T13:30:00.000000Z,BAGO,3,,,true");
    }

    @Test
    void whatDuckDbWritesLoadsToTheTicksOfItsCsv() throws SQLException {
        try (Connection duckDb = FormatsTest.duckDb();
                Statement statement = duckDb.createStatement()) {
            statement.execute("""
                    CREATE TABLE ticks AS SELECT 1741959000000 + i AS time, 'S' || i % 7 AS symbol, i / 8 AS price,
                      CASE WHEN i % 3 > 0 THEN repeat('é"', i % 50 + 1) END AS note FROM range(20000) AS numbers(i)""");
            statement.execute("COPY ticks TO '" + folder.resolve("a.csv") + "'");
            statement.execute("COPY ticks TO '" + folder.resolve("a.jsonl.gz") + "' (FORMAT json)");
        }
        assertThat(replay(load(folder.resolve("a.jsonl.gz"), Mapping.automatic())))
                .hasSize(20_000)
                .isEqualTo(replay(load(folder.resolve("a.csv"), Mapping.automatic())));
    }

    @Test
    void keysThatDifferInCaseStayApartInAnyOrder() {
        Importer importer = importer().mapping(Mapping.automatic().time("T").symbolColumn("s"));
        importer.load(write("a.jsonl", "{\"t\":1741950000000,\"T\":1741959000000,\"s\":\"A\",\"m\":true,\"M\":false}"));
        importer.load(write("b.jsonl", "{\"M\":false,\"m\":true,\"T\":1741959001000,\"s\":\"A\",\"t\":7}"));
        assertThat(lake.table("ticks").snapshot().spec().schema().names())
                .containsExactly("ts", "symbol", "t", "m", "M_2");
        assertThat(replay(lake.table("ticks")))
                .containsExactly(
                        "2025-03-14T13:30:00.000000Z,A,1741950000000,true,false",
                        "2025-03-14T13:30:01.000000Z,A,7,true,false");
    }

    @Test
    void aLateKeyIsRefusedByNameOrLoaded() {
        Path file =
                write("in.jsonl", lines(0, 30_000) + START + "\"id\":30000,\"cond\":\"X\"}\n" + lines(30_001, 33_000));
        assertThatThrownBy(() -> importer().load(file)).hasMessageContaining("'cond'");
        assertThat(rows()).isZero();

        lake.table("ticks").addColumn("cond", ColumnType.STRING);
        importer().load(file);
        assertThat(replayed(lake.table("ticks"), "id"))
                .isEqualTo(LongStream.range(0, 33_000).toArray());
        assertThat(lake.scan("ticks").where("cond = 'X' AND id = 30000").count())
                .isEqualTo(1);
    }

    @Test
    void aNestedValueIsRefusedUnlessItIsLeftOut() {
        Path file =
                write("in.jsonl", START + "\"book\":{\"b\":[[1,2]]},\"id\":1}\n" + START + "\"book\":null,\"id\":2}");
        assertThatThrownBy(() -> load(file, Mapping.automatic()))
                .hasMessageContainingAll("line 1", "'book'", "--columns");
        assertThat(replayed(load(file, Mapping.automatic().columns("id")), "id"))
                .containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"id\":",
                "{\"id\":7",
                "{\"id\":7,",
                "{\"new\":\"a",
                "{",
                "[1]",
                "7",
                "null",
                "oops",
                "{\"id\":7}{\"id\":8}",
                "{\"id\":7,\"id\":8}",
                "{\"id\":[",
                "{\"id\":7},"
            })
    void aLineThatIsNotOneObjectIsABadRowAndHarmsNoOther(String line) throws IOException {
        Path file = write("in.jsonl", lines(0, 2) + "\n" + line + "\n" + lines(2, 4) + line);
        assertThatThrownBy(() -> importer().load(file)).hasMessageContaining("in.jsonl: line 4: it ");

        Path rejects = folder.resolve("rejects.csv");
        assertThat(importer().rejectsTo(rejects).load(file).rejectedRows()).isEqualTo(2);
        assertThat(Files.readString(rejects)).contains(",line 4,", ",line 7,");
        assertThat(replayed(lake.table("ticks"), "id")).containsExactly(0, 1, 2, 3);
    }

    @Test
    void aLineOverTheLimitIsABadRow() {
        Path file =
                write("in.jsonl", lines(0, 1) + START + "\"id\":\"" + "x".repeat(5_000_000) + "\"}\n" + lines(1, 2));
        assertThatThrownBy(() -> importer().load(file)).hasMessageContainingAll("line 2", "longer than the limit");
        importer().rejectsTo(folder.resolve("rejects.csv")).load(file);
        assertThat(replayed(lake.table("ticks"), "id")).containsExactly(0, 1);
    }

    @Test
    void aFolderGivesTheDocumentsThatHoldTicks() {
        write("in/1.json", lines(0, 2));
        write("in/2.json", lines(2, 3));
        write("in/3.csv", "ts,symbol,id\n2025-03-14T13:30:00Z,BAGO,3\n");
        write("in/4.log", "ts,symbol,id\n2025-03-14T13:30:00Z,BAGO,4\n");
        write("in/fetch.log", "2025-03-14 fetched 4 files");
        write("in/info.json", "{\"vendor\":\"X\"}");
        Path array = write("in/list.json", "[\n  {\"name\": \"1.json\"}\n]");

        assertThat(importer().load(folder.resolve("in")).notes())
                .anyMatch(note -> note.contains("fetch.log and 2 more"));
        assertThat(replayed(lake.table("ticks"), "id")).containsExactly(0, 1, 2, 3, 4);
        assertThatThrownBy(() -> importer().load(array)).hasMessageContaining("one JSON document");
        assertThat(importer().load(write("one/5.json", lines(5, 6)).getParent()).rows())
                .isEqualTo(1);
    }

    private static String lines(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id -> START + "\"id\":" + id + "}\n")
                .collect(Collectors.joining());
    }
}

package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest extends ImportTestBase {
    private static final List<String> TEXTS =
            Arrays.asList(null, "", " padded ", "a,b", "say \"x\"", "two\r\nlines", "NA", "007", "é😀", "\u001b[31m");
    private static final List<Double> DOUBLES = List.of(
            Double.NaN,
            -0.0,
            9.08e-6,
            6.8581834e7,
            1e300,
            Double.MIN_VALUE,
            0.1 + 0.2,
            1.2345678901234567e20,
            Double.NEGATIVE_INFINITY,
            -1.5);
    private static final TableSpec SPEC = TableSpec.of(Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_NS),
            Column.required("symbol", ColumnType.STRING),
            Column.optional("a \"note\"", ColumnType.STRING),
            Column.optional("price", ColumnType.DOUBLE),
            Column.optional("small", ColumnType.FLOAT),
            Column.optional("id", ColumnType.INT64),
            Column.optional("exact", ColumnType.decimal(30, 8)),
            Column.optional("raw", ColumnType.BINARY),
            Column.optional("flag", ColumnType.BOOLEAN),
            Column.optional("expiry", ColumnType.DATE),
            Column.optional("seen", ColumnType.TIMESTAMP_US)));

    private Table awkward() {
        Table table = lake.createTable("awkward", SPEC);
        table.append(rows -> IntStream.range(0, TEXTS.size())
                .forEach(i -> rows.tick(i - 5L, i == 3 ? "AAPL  250620C" : "BTC/USD")
                        .set("a \"note\"", TEXTS.get(i))
                        .set("price", DOUBLES.get(i))
                        .set("small", 0.1f * i)
                        .set("id", i % 2 == 0 ? Long.MIN_VALUE + i : Long.MAX_VALUE - i)
                        .set("exact", BigDecimal.valueOf(i - 3, 8))
                        .set("raw", i == 0 ? null : new byte[i - 1])
                        .set("flag", i % 3 == 0)
                        .set("expiry", LocalDate.of(2025, 6, 1 + i))
                        .set("seen", i == 0 ? null : Instant.ofEpochSecond(i, 1000))));
        return table;
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out.parquet", "out.ARROW"})
    void anExportReadsBackToTheSameValues(String name) {
        Table source = awkward();
        assertThat(Export.of(source.scan()).to(folder.resolve(name))).isEqualTo(TEXTS.size());
        Table copy = lake.createTable("ticks", SPEC);
        importer().load(folder.resolve(name));
        assertThat(objects(copy)).containsExactly(objects(source));

        Export.of(source.scan().limit(0)).to(folder.resolve("empty-" + name));
        assertThat(importer().load(folder.resolve("empty-" + name)).notes())
                .anyMatch(note -> note.contains("without rows"));
    }

    @Test
    void duckDbReadsAnExportedParquetFileWithItsNanoseconds() throws SQLException {
        Export.of(awkward().scan().select("price", "ts")).to(folder.resolve("out.parquet"));
        try (Connection duckDb = FormatsTest.duckDb();
                Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(
                        "SELECT count(*), min(typeof(ts)) FROM '" + folder.resolve("out.parquet") + "'")) {
            assertThat(result.next()).isTrue();
            assertThat(result.getInt(1)).isEqualTo(TEXTS.size());
            assertThat(result.getString(2)).startsWith("TIMESTAMP");
        }
    }

    @Test
    void textThatASpreadsheetWouldRunIsEscapedButNumbersAreNot() {
        Table table = lake.createTable("t", TableSpec.trades());
        table.append(rows -> Stream.of("=1+1", "+1", "-1", "@x", "\tx", "ES=F")
                .forEach(text ->
                        rows.tick(0, "X").set("price", -1.5).set("size", 1).set("venue", text)));
        Export export = Export.of(table.scan().inTimeOrder().select("venue", "price"));
        assertThat(text(export, Export.Format.CSV).lines().skip(1))
                .containsExactly("'=1+1,-1.5", "'+1,-1.5", "'-1,-1.5", "'@x,-1.5", "'\tx,-1.5", "ES=F,-1.5");
        assertThat(text(export.escapeFormulas(false), Export.Format.CSV)).contains("\n=1+1,-1.5\n");
    }

    @Test
    void jsonLinesAreStrictJsonAndATableShowsControlCharacters() throws IOException {
        Export export = Export.of(awkward().scan().inTimeOrder());
        List<String> lines = text(export, Export.Format.JSONL).lines().toList();
        for (int i = 0; i < TEXTS.size(); i++) {
            JsonNode row = new ObjectMapper().readTree(lines.get(i));
            assertThat(row.get("a \"note\"").textValue()).isEqualTo(TEXTS.get(i));
            assertThat(Double.valueOf(row.get("price").asText())).isEqualTo(DOUBLES.get(i));
        }
        assertThat(text(export, Export.Format.TABLE))
                .hasLineCount(TEXTS.size() + 1)
                .contains("\\x1b[31m")
                .doesNotContain("\u001b");
    }

    private static String text(Export export, Export.Format format) {
        StringWriter text = new StringWriter();
        export.to(text, format);
        return text.toString();
    }

    private static Object[] objects(Table table) {
        List<Object> values = new ArrayList<>();
        try (TickCursor ticks = table.scan().replay()) {
            List<TickCursor.ObjectField> fields =
                    SPEC.schema().names().stream().map(ticks::objectField).toList();
            while (ticks.next()) {
                fields.forEach(field -> values.add(field.get()));
            }
        }
        return values.toArray();
    }
}

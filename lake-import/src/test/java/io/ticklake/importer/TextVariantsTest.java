package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Table;
import io.ticklake.TickCursor;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextVariantsTest extends ImportTestBase {
    private static final String CLEAN = """
            time,symbol,price,size
            2025-03-14 13:30:00,BAGO,1101.25,12000
            2025-03-04 09:30:02,CELE,-0.75,1
            """;
    private static final List<String> ROWS =
            List.of("2025-03-04T09:30:02.000000Z,CELE,-0.75,1.0", "2025-03-14T13:30:00.000000Z,BAGO,1101.25,12000.0");

    static Stream<Named<String>> variants() {
        String semicolons = CLEAN.replace(',', ';');
        return Stream.of(
                Named.of("clean", CLEAN),
                Named.of("semicolons", semicolons),
                Named.of("tabs", CLEAN.replace(',', '\t')),
                Named.of("pipes", CLEAN.replace(',', '|')),
                Named.of("decimal commas", semicolons.replace('.', ',')),
                Named.of(
                        "quoted decimal commas",
                        CLEAN.replace("1101.25", "\"1101,25\"").replace("-0.75", "\"-0,75\"")),
                Named.of(
                        "grouping points",
                        semicolons.replace('.', ',').replace("1101", "1.101").replace("12000", "12.000")),
                Named.of(
                        "grouping commas",
                        CLEAN.replace("1101.25", "\"1,101.25\"").replace("12000", "\"12,000\"")),
                Named.of("exponents", CLEAN.replace("1101.25", "1.10125E+3").replace("-0.75", "-75e-2")),
                Named.of(
                        "an exponent among decimal commas",
                        semicolons.replace('.', ',').replace("12000", "1.2E4")),
                Named.of("typographic minus", CLEAN.replace("-0.75", "\u22120.75")),
                Named.of(
                        "names in capitals, padded",
                        CLEAN.replace("time,symbol,price,size", " TIME , Symbol ,PRICE,Size ")),
                Named.of("byte-order mark", "\uFEFF" + CLEAN),
                Named.of("CR LF", CLEAN.replace("\n", "\r\n")),
                Named.of("CR", CLEAN.replace('\n', '\r')),
                Named.of("no last line end", CLEAN.strip()),
                Named.of("empty rows", CLEAN.replace("\n", "\n\n  \n,,,\n")),
                Named.of("all quoted", CLEAN.replaceAll("[^,\n]+", "\"$0\"")),
                Named.of("spaces around quotes", CLEAN.replaceAll("[^,\n]+", " \"$0\" ")),
                Named.of("space after commas", CLEAN.replace(",", ", ")),
                Named.of("delimiter at each end", CLEAN.replace("\n", ",\n")),
                Named.of("title", "Trades, March 2025\n\n" + CLEAN),
                Named.of("export details", "Exported,2025-03-15,,\nDesk,Rates,,\n" + CLEAN),
                Named.of("Excel's hint", "sep=;\n" + semicolons),
                Named.of("totals", CLEAN + "Total,,1100.5,12001\n"),
                Named.of("totals under the time", CLEAN + "4050,Total,1100.5,12001\n"),
                Named.of("closing lines", CLEAN + "\n(2 rows)\nSource: the exchange\n\0"),
                Named.of("joined files", CLEAN.replace("12000\n", "12000\ntime,symbol,price,size\n")),
                Named.of(
                        "date and time apart",
                        CLEAN.replace("time,", "Date,Time,").replace(' ', ',')),
                Named.of("day first", CLEAN.replaceAll("2025-03-(..)", "$1/03/2025")),
                Named.of("month first", CLEAN.replaceAll("2025-03-0?(\\d+)", "3/$1/2025")));
    }

    @ParameterizedTest
    @MethodSource("variants")
    void aVariantGivesTheSameTableAsTheCleanFile(String text) {
        Table table = load(write("in.csv", text), Mapping.automatic());
        assertThat(replay(table)).isEqualTo(ROWS);
        assertThat(table.snapshot().spec().schema().toString().toLowerCase(Locale.ROOT))
                .isEqualTo("(ts timestamp_us not null, symbol string not null, price double, size double)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"|", "| ", " |", " | "})
    void spacesBesideEveryDelimiterAreNoPartOfTextThatKeepsItsOwn(String delimiter) {
        String text = """
                ts|symbol|condition|size|note
                2025-03-14T13:30:00Z|A|@  I|1|x
                2025-03-14T13:30:01Z|A| F  |2| y
                2025-03-14T13:30:02Z|A||3|
                """.replace("|", delimiter);

        assertThat(imported(text, Mapping.automatic().set("keep-spaces", "condition,note")))
                .isEqualTo(imported("""
                        ts,symbol,condition,size,note
                        2025-03-14T13:30:00Z,A,"@  I",1,x
                        2025-03-14T13:30:01Z,A," F  ",2," y"
                        2025-03-14T13:30:02Z,A,,3,
                        """));
    }

    @Test
    void laterFilesBindByNameInAnyOrderAndSpelling() {
        importer().load(write("a.csv", "ts,symbol,trade_id,price\n2025-03-14T13:30:00Z,BAGO,1,2.5\n"));
        importer().load(write("b.csv", "Trade ID;Ticker;Timestamp\n2;CELE;2025-03-14T13:31:00Z\n"));
        assertThat(replay(lake.table("ticks")))
                .containsExactly("2025-03-14T13:30:00.000000Z,BAGO,1,2.5", "2025-03-14T13:31:00.000000Z,CELE,2,");
        assertThatThrownBy(() -> importer().load(write("c.csv", "ts,symbol,fee\n2025-03-14T13:32:00Z,BAGO,1\n")))
                .hasMessageContainingAll("c.csv", "'fee'", "--columns");
    }

    @Test
    void aRowThatIsMostlyWordsIsNeverTakenForTheHeader() {
        Mapping seconds = Mapping.automatic().timeFormat("midnight-s").date(LocalDate.of(2025, 3, 14));
        assertThat(imported("34200.1,BAGO,BUY\n34200.2,CELE,SELL\n", seconds.names("time", "symbol", "side")))
                .hasSize(2);
        assertThat(imported(",time,symbol,side,venue\n0,34200.1,BAGO,BUY,IEX\n", seconds))
                .hasSize(1);
    }

    @Test
    void textInAnotherEncodingIsRefusedUntilItIsNamed() {
        Path file = write("in.csv", CLEAN.replace("CELE", "CÉLE").getBytes(StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> load(file, Mapping.automatic())).hasMessageContaining("--encoding");
        assertThat(replay(load(file, Mapping.automatic().encoding(StandardCharsets.ISO_8859_1)))
                        .get(0))
                .contains("CÉLE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void quotedLineEndsAndStrayQuotesSurviveEveryBlockBoundary(String lineEnd) {
        Random random = new Random(lineEnd.hashCode());
        List<String> pieces = List.of("a", ",", "\"", lineEnd, "é", "😀");
        List<String> notes = new ArrayList<>();
        StringBuilder text = new StringBuilder("ts,symbol,disk,note" + lineEnd);
        while (text.length() < 1_500_000) {
            String note = "x"
                    + random.ints(random.nextInt(60), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(Collectors.joining());
            notes.add(note);
            text.append("2025-03-14T13:30:00Z,BAGO,").append(random.nextBoolean() ? "5\"" : "none");
            text.append(",\"").append(note.replace("\"", "\"\"")).append('"').append(lineEnd);
        }
        List<String> found = new ArrayList<>();
        try (TickCursor ticks = load(write("in.csv", text.toString()), Mapping.automatic())
                .scan()
                .replay()) {
            TickCursor.StringField note = ticks.stringField("note");
            while (ticks.next()) {
                found.add(note.get());
            }
        }
        assertThat(found).isEqualTo(notes);
        assertThatThrownBy(() -> imported(text + "2025-13-14T13:30:00Z,BAGO,a,b"))
                .hasMessageContaining("line " + (text.toString().lines().count() + 1) + ",");
    }

    @Test
    void theLimitsOnRecordsAndColumnsAreExact() {
        String start = "2025-03-14T13:30:00Z,BAGO,";
        String longest = "ts,symbol,note\r\n" + start + "x".repeat(250_000 - start.length());
        assertThat(imported(longest + "\r\n" + start + "y")).hasSize(2);
        assertThatThrownBy(() -> imported(longest + "x\n")).hasMessageContainingAll("line 2", "250000 characters");
        assertThatThrownBy(() -> imported("x".repeat(3_000_000)))
                .hasMessageContainingAll("line 1", "250000 characters");
        assertThatThrownBy(() -> imported("ts,symbol,note\n" + start + "\"open\n" + tiedTicks(0, 20_000)))
                .hasMessageContainingAll("line 2", "quote");

        IntFunction<String> wide = columns ->
                IntStream.range(2, columns).mapToObj(i -> ",c" + i).collect(Collectors.joining("", "ts,symbol", "\n"))
                        + "2025-03-14T13:30:00Z,BAGO" + ",1".repeat(columns - 2);
        assertThat(imported(wide.apply(2000))).hasSize(1);
        assertThatThrownBy(() -> imported(wide.apply(2001))).hasMessageContainingAll("2001 columns", "limit is 2000");
    }

    @Test
    void aReportGivesTheChosenRecordsUnderTheirOwnHeader() {
        String report = """
                C,REPORT
                I,UNIT,1,TIME,SYMBOL,OUTPUT
                D,UNIT,1,"2026/05/14 04:05:00",COAL1,7
                I,PRICE,1,TIME,SYMBOL,RRP,DEMAND
                D,PRICE,1,"2026/05/14 04:05:00",NSW1,75.5,6673
                I,PRICE,2,TIME,SYMBOL,DEMAND,RRP
                D,PRICE,2,"2026/05/14 04:05:00",NSW1,6673,75.5
                C,"END OF REPORT",8
                """;
        assertThat(imported(report, Mapping.automatic().records("D,PRICE,1")))
                .containsExactly("2026-05-14T04:05:00.000000Z,NSW1,75.5,6673.0");
        assertThat(imported(report, Mapping.automatic().records("D,UNIT")))
                .containsExactly("2026-05-14T04:05:00.000000Z,COAL1,7.0");
        assertThatThrownBy(() -> imported(report, Mapping.automatic().records("D,PRICE")))
                .hasMessageContainingAll("line 7", "longer prefix", "D,PRICE,2");
        assertThatThrownBy(() -> imported(report, Mapping.automatic().records("D,GAS")))
                .hasMessageContaining("no record starts");
    }
}

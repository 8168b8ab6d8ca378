package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.importer.ImportResult.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest extends ImportTestBase {
    private static final String BAD_PRICE = "2025-03-14T13:30:00Z,BAGO,=1+1,7\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2025-03-14T13:30:00Z,BAGO,abc,1    | line 4, column 'price': 'abc' is not a number
            2025-03-14T13:30:00Z,,1,1          | line 4, column 'symbol': it has no value
            ,BAGO,1,1                          | line 4, column 'ts': it has no value
            garbage,BAGO,1,1                   | line 4, column 'ts': 'garbage' is not a time
            2025-03-14T13:30:00Z,BAGO,1        | line 4: it has 3 fields, not 4
            2025-03-14 13:3                    | line 4: it has 1 field, not 4
            2025-03-14T13:30:00Z,BAGO,1,1,1    | line 4: it has 5 fields, not 4
            2025-03-14T13:30:00Z,"BAGO"x,1,1   | line 4: a quoted value is not closed
            """)
    void aBadLastRowIsNeverTakenForATrailer(String row, String message) {
        assertThatThrownBy(() -> importer().load(write("in.csv", tiedTicks(0, 2) + row)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("in.csv: " + message);
        assertThat(rows()).isZero();
    }

    @Test
    void aTrailerIsNotedAtTheEndAndRefusedBeforeIt() {
        String total = tiedTicks(0, 2) + "Total,,19364,\n";
        assertThat(importer().load(write("a.csv", total)).notes())
                .singleElement()
                .asString()
                .contains("line 4", "trailer");
        // Blank lines push the next row into another block.
        assertThatThrownBy(() ->
                        importer().load(write("b.csv", total + "\n".repeat(300_000) + "2025-03-14T13:30:00Z,BAGO,1,1")))
                .hasMessageContaining("b.csv: line 4");
    }

    @Test
    void aLateBadRowKeepsItsWholeFileOutAndARerunGoesOnInOrder() {
        write("x.1.csv", tiedTicks(0, 10));
        write("x.2.csv", tiedTicks(10, 30_000) + BAD_PRICE);
        write("x.3.csv", tiedTicks(30_010, 10));
        assertThatThrownBy(() -> importer().load(folder))
                .hasMessageContainingAll("x.2.csv", "line 30002", "price", "=1+1");
        assertThat(rows()).isEqualTo(10);

        write("x.2.csv", tiedTicks(10, 30_000));
        assertThat(importer().load(folder).filesLoaded()).isEqualTo(2);
        assertThat(replayed(lake.table("ticks"), "id"))
                .isEqualTo(LongStream.range(0, 30_020).toArray());
    }

    @Test
    void onRequestBadRowsAreSetAsideAndBrokenFilesSkipped() throws IOException {
        write("a.csv", "");
        write("b.csv", tiedTicks(0, 10) + BAD_PRICE);
        // Its rejected row is taken back with the rest of it.
        write("c.csv", tiedTicks(100, 10) + BAD_PRICE + tiedTicks(100, 30_000) + "\"open");
        write("d.csv", tiedTicks(10, 10));
        Path rejects = folder.resolve("rejects.csv");

        ImportResult result =
                importer().rejectsTo(rejects).skipBrokenFiles(true).load(folder);

        assertThat(replayed(lake.table("ticks"), "id"))
                .isEqualTo(LongStream.range(0, 20).toArray());
        assertThat(result.rejectedRows()).isEqualTo(1);
        assertThat(result.skipped(Reason.BROKEN))
                .extracting(file -> file.file().getFileName().toString())
                .containsExactly("a.csv", "c.csv");
        assertThat(Files.readAllLines(rejects))
                .containsExactly(
                        "file,place,column,problem,row",
                        folder.resolve("b.csv")
                                + ",line 12,price,\"''=1+1' is not a number; give --type price=string for a new table, or --null if it stands for none\",\""
                                + BAD_PRICE.strip() + "\"");
        assertThat(importer()
                        .rejectsTo(rejects)
                        .skipBrokenFiles(true)
                        .load(folder)
                        .skipped())
                .hasSize(4);
    }

    @Test
    void anotherFileIsNeverUsedAsTheRejectFile() {
        Path other = write("notes.txt", "mine");
        assertThatThrownBy(() -> importer().rejectsTo(other).load(write("a.csv", tiedTicks(0, 1))))
                .hasMessageContaining("not a reject file");
        assertThat(other).hasContent("mine");
    }

    @Test
    void withoutAHeaderAnEmptyTextHasNoRowsButAnEmptyArchiveIsBroken() {
        Importer kraken = importer().mapping(Mapping.preset("kraken"));
        kraken.load(write("XBTEUR.csv", "1700000000,1.5,2\n"));

        ImportResult nothing = kraken.load(write("BCHEUR.csv", ""));
        assertThat(nothing.filesLoaded()).isZero();
        assertThat(nothing.notes()).singleElement().asString().contains("without rows", "BCHEUR.csv");
        assertThat(kraken.load(write("BCHEUR.csv", "1700000000,2.5,2\n")).rows())
                .isOne();
        for (String name : List.of("ETHEUR.zip", "ETHEUR.csv.gz", "ETHEUR.parquet")) {
            assertThatThrownBy(() -> kraken.load(write(name, ""))).hasMessageContaining(name + ": it is empty");
        }
    }

    @Test
    void filesThatAreMissingEmptyOrWithoutAHeaderSaySo() {
        assertThatThrownBy(() -> importer().load(folder + "/*.csv")).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> imported("")).hasMessageContaining("empty");
        assertThatThrownBy(() -> imported("1741959000,1.5,2\n")).hasMessageContainingAll("--names", "--preset");
        assertThatThrownBy(
                        () -> imported("1741959000,1.5,2\n", Mapping.automatic().names("ts", "price")))
                .hasMessageContaining("3 fields");
        assertThat(imported("ts,symbol,price\n")).isEmpty();
    }
}

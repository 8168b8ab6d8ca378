package io.ticklake.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.ImportResult.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No tick is lost or doubled by the way that files lie around, or by how they were loaded before. */
class ExactlyOnceTest extends ImportTestBase {
    private static final Filter THE_DAY = Filter.parse("date = '2025-03-14'");
    private static final String ALL_BAD = tiedTicks(5, 2).replace("9682", "oops");

    @Test
    void aReplacementNeverRemovesTicksWithoutPuttingOthersInTheirPlace() {
        Path good = write("good.csv", tiedTicks(0, 2));
        Path bad = write("bad.csv", ALL_BAD);
        Path empty = write("empty.csv", tiedTicks(0, 0));
        importer().load(good);

        assertThatThrownBy(
                        () -> importer().replace(THE_DAY).skipBrokenFiles(true).load(good, bad))
                .hasMessageContaining("cannot go with --skip-broken");
        assertThatThrownBy(() -> importer().replace(THE_DAY).load(good, empty))
                .hasMessageContaining("empty.csv gives no row");
        assertThatThrownBy(() -> importer()
                        .replace(THE_DAY)
                        .rejectsTo(folder.resolve("rejects.csv"))
                        .load(bad))
                .hasMessageContaining("bad.csv gives no row");
        assertThatThrownBy(() -> where("id > 9").replace(THE_DAY).load(good)).hasMessageContaining("No row passes");
        assertThat(lake.table("ticks").snapshot().version()).isEqualTo(1);
    }

    @Test
    void aFileThatGaveNoRowLoadsOnceItHasSome() throws IOException {
        Path rejects = folder.resolve("rejects.csv");
        importer().load(write("a.csv", tiedTicks(0, 1)));
        ImportResult nothing =
                importer().rejectsTo(rejects).load(write("b.csv", ALL_BAD), write("c.csv", tiedTicks(0, 0)));

        assertThat(nothing.filesLoaded()).isZero();
        assertThat(nothing.skipped(Reason.BROKEN)).hasSize(1);
        assertThat(nothing.notes()).singleElement().asString().contains("without rows", "c.csv");
        assertThat(Files.readAllLines(rejects)).hasSize(3);
        importer().load(write("b.csv", tiedTicks(1, 1)), write("c.csv", tiedTicks(2, 1)));
        assertThat(ids()).containsExactly(0, 1, 2);
    }

    @Test
    void twoFormsOfOneFileThatDifferNeverBothLoad() {
        Path plain = write("t.csv", tiedTicks(0, 2));
        Path packed = write("t.csv.gz", Packs.gzip(tiedTicks(1, 2)));
        assertThatThrownBy(() -> importer().load(folder)).hasMessageContainingAll("t.csv and", "t.csv.gz", "twice");
        importer().load(plain);
        assertThatThrownBy(() -> importer().load(packed)).hasMessageContaining("has changed");
        assertThat(ids()).containsExactly(0, 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"t (1).csv", "t - Copy.csv", "t copy 2.csv", "t.csv~", "t.csv.bak", "_temporary/0/part.csv"})
    void aCopyIsPassedOverInTheSameLoadAndInALaterOne(String copy) {
        write("t.csv", tiedTicks(0, 2));
        write(copy, tiedTicks(0, 2));
        importer().load(folder);
        importer().load(folder + "/**/*");
        assertThat(ids()).containsExactly(0, 1);
        importer().replace(THE_DAY).load(folder);
        assertThat(ids()).containsExactly(0, 1);
    }

    @Test
    void aFileThatMovedAndGrewIsReportedButAnotherOfItsNameLoads() {
        importer().load(write("in/t.csv", tiedTicks(0, 5000)));
        ImportResult later = importer()
                .skipBrokenFiles(true)
                .load(write("archive/t.csv", tiedTicks(0, 5001)), write("other/t.csv", tiedTicks(5000, 6000)));
        assertThat(later.skipped(Reason.BROKEN))
                .singleElement()
                .satisfies(file -> assertThat(file.message()).contains("archive", "has grown", "--replace"));
        assertThat(ids()).hasSize(11_000).doesNotHaveDuplicates();
    }

    @Test
    void recordsThatWereTakenAreNotTakenAgainUnderAWiderOrNarrowerPrefix() {
        Path report = write("r.csv", """
                I,T,ts,symbol,id
                D,T,2025-03-14T13:30:00Z,BAGO,1
                I,Q,ts,symbol,id
                E,Q,2025-03-14T13:30:00Z,BAGO,2
                """);
        Stream.of("D", "D,T", "E,Q", "E,Q,")
                .forEach(prefix ->
                        importer().mapping(Mapping.automatic().records(prefix)).load(report));
        assertThatThrownBy(() ->
                        importer().mapping(Mapping.automatic().records("e")).load(report))
                .hasMessageContaining("may share rows");
        assertThat(ids()).containsExactly(1, 2);
    }

    @Test
    void aNamePatternTellsEqualBytesApartButDoesNotMakeAFileChanged() {
        String text = "ts,id\n2025-03-14T13:30:00Z,1\n";
        Importer byFolder = importer().mapping(Mapping.automatic().namePattern("{symbol}/*"));
        byFolder.load(write("A/T.csv", text), write("B/T.csv", text));
        assertThat(importer().load(folder).skipped(Reason.ALREADY_LOADED)).hasSize(2);
        assertThat(rows()).isEqualTo(2);
    }

    /** Another id for the same file would load it again into every table that has it. */
    @Test
    void theRecordOfALoadedFileKeepsItsStoredForm() throws IOException {
        Path file = write("BAGO.csv", "I,T,ts,id\nD,T,2025-03-14T13:30:00Z,1\n");
        importer()
                .mapping(Mapping.automatic()
                        .namePattern("{symbol}.csv")
                        .records("D,T")
                        .where(Filter.parse("id=1")))
                .load(file);
        String place = UUID.nameUUIDFromBytes(
                        folder.toRealPath().resolve("BAGO").toString().getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 16);
        assertThat(lake.table("ticks").snapshot().batches("import/"))
                .containsKey("import/" + place
                        + "/fe0167d279c736ab/37/89bb328ee80be1b5/83e7f035ced2338b/8277e091e358efa4/05c40dd6");
    }

    @Test
    void aTablesFilesAreRefusedHoweverTheyAreNamedAndLeftOutAmongOthers() {
        write("lake/t/_delta_log/00000000000000000000.json", "{}");
        write("lake/t/date=2025-03-14/removed.parquet", "PAR1");
        for (String input : List.of(
                "lake",
                "lake/t/*/*",
                "lake/t/date=2025-03-14",
                "**/*.parquet",
                "lake/t/date=2025-03-14/removed.parquet")) {
            assertThatThrownBy(() -> importer().load(folder + "/" + input))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("import " + folder.resolve("lake/t") + " itself");
        }
        write("t.csv", tiedTicks(0, 1));
        assertThat(importer().load(folder).notes()).singleElement().asString().contains("Tables were left out");
        assertThat(ids()).containsExactly(0);
    }

    @Test
    void aPartitionFoldersColumnIsKeptUnlessItIsLeftOut() {
        Path file = write("venue=IEX/symbol=BAGO/part.csv", "ts,id\n2025-03-14T13:30:00Z,1\n");
        Mapping bySymbol = Mapping.automatic().namePattern("symbol={symbol}/*");
        assertThat(replay(load(folder, Mapping.automatic())))
                .isEqualTo(replay(load(file, bySymbol)))
                .containsExactly("2025-03-14T13:30:00.000000Z,BAGO,1,IEX");
        assertThat(replay(load(folder, bySymbol.columns("id")))).containsExactly("2025-03-14T13:30:00.000000Z,BAGO,1");
    }

    private Importer where(String filter) {
        return importer().mapping(Mapping.automatic().where(Filter.parse(filter)));
    }

    private long[] ids() {
        return replayed(lake.table("ticks"), "id");
    }
}

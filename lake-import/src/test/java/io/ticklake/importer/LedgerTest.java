package io.ticklake.importer;

import static io.ticklake.importer.Packs.bzip2;
import static io.ticklake.importer.Packs.gzip;
import static io.ticklake.importer.Packs.tar;
import static io.ticklake.importer.Packs.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Filter;
import io.ticklake.OnDuplicate;
import io.ticklake.Table;
import io.ticklake.Transaction;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.ImportResult.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same ticks load once, other ticks load, and what is neither is refused with advice that works. */
class LedgerTest extends ImportTestBase {
    private static final Filter THE_DAY = Filter.parse("date = '2025-03-14'");
    private static final String BARE = "time,id\n13:30:00,1\n";

    /** Fewer bytes than a head, and more. */
    @ParameterizedTest
    @ValueSource(ints = {3, 3000})
    void theSameContentLoadsOnceWhateverItsNameOrPacking(int count) {
        String text = tiedTicks(0, count);
        List<Path> forms = List.of(
                write("in/a/t.csv", text),
                write("in/a/t.csv.gz", gzip(text)),
                write("in/b/other.bz2", bzip2(text)),
                write("in/c/all.zip", zip("x.txt", text, "y.csv.gz", gzip(text))),
                write("in/d/all.tgz", gzip(tar("z.csv", text))));
        for (int first = 0; first < forms.size(); first++) {
            Importer importer = Importer.into(lake, "first" + first);
            assertThat(importer.load(forms.get(first)).rows()).isEqualTo(count);
            assertThat(importer.load(folder).skipped(Reason.ALREADY_LOADED)).hasSize(forms.size());
        }
        assertThat(importer().load(folder).rows()).isEqualTo(count);
    }

    @Test
    void filesThatOnlyStartAlikeAreOtherTicks() {
        String start = tiedTicks(0, 3000);
        importer().load(write("a.gz", gzip(start + "2025-03-14T13:30:00Z,BAGO,1,1\n")));
        assertThat(importer()
                        .load(write("b.gz", gzip(start + "2025-03-14T13:30:00Z,BAGO,1,2\n")))
                        .rows())
                .isEqualTo(3001);
    }

    @Test
    void equalBytesOfAnotherSymbolOrDateLoad() {
        importer().load(write("BAGO_2025-03-14.csv", BARE), write("CELE_2025-03-14.csv", BARE));
        importer().load(write("all.zip", zip("BAGO_2025-03-14.txt", BARE, "BAGO_2025-03-17.csv", BARE)));
        Path plain = write("x.csv", BARE);
        for (String symbol : List.of("BAGO", "DUNE", "ECHO", "DUNE")) {
            importer()
                    .mapping(Mapping.automatic().symbol(symbol).date(LocalDate.of(2025, 3, 14)))
                    .load(plain);
        }
        assertThat(replay(lake.table("ticks")))
                .map(row -> row.replaceFirst("T.*Z", ""))
                .containsExactly(
                        "2025-03-14,BAGO,1",
                        "2025-03-14,CELE,1",
                        "2025-03-14,DUNE,1",
                        "2025-03-14,ECHO,1",
                        "2025-03-17,BAGO,1");
    }

    @Test
    void aDateInTheNameThatTheRowsDoNotUseMakesNoOtherTicks() {
        importer().load(write("t_2025-03-14.csv", tiedTicks(0, 2)), write("t_2025-03-15.csv", tiedTicks(0, 2)));
        assertThat(ids()).containsExactly(0, 1);
    }

    @Test
    void aChangedFileIsRefusedAndEachWayOnWorks() {
        Path file = write("in/t.csv", tiedTicks(0, 2));
        importer().load(file);
        write("in/t.csv", tiedTicks(1, 2));
        write("in/a.csv", tiedTicks(7, 1));

        assertThatThrownBy(() -> importer().load(folder))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("t.csv has changed", "version 1", "--replace", "--again", "--skip-broken");
        assertThat(ids()).containsExactly(0, 1);
        assertThat(importer().skipBrokenFiles(true).load(folder).skipped(Reason.BROKEN))
                .hasSize(1);
        importer().replace(Filter.parse("id < 7")).load(file);
        assertThat(importer().load(folder).skipped(Reason.ALREADY_LOADED)).hasSize(2);
        importer().again(true).load(write("in/t.csv", tiedTicks(3, 1)));
        assertThat(importer().load(folder).skipped(Reason.ALREADY_LOADED)).hasSize(2);
        assertThat(ids()).containsExactly(7, 1, 2, 3);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 3000})
    void aFileThatGrewIsRefusedThoughItMovedAndWasPacked(int count) {
        importer().load(write("in/t.csv.bz2", bzip2(tiedTicks(0, count))));
        assertThatThrownBy(() -> importer().load(write("old/t.csv.gz", gzip(tiedTicks(0, count + 1)))))
                .hasMessageContaining("has grown");
    }

    @Test
    void underAKeyAChangedFileLoads() {
        Importer keyed = importer().key(List.of("id"), OnDuplicate.SKIP);
        keyed.load(write("t.csv", tiedTicks(0, 2)));
        keyed.load(write("t.csv", tiedTicks(0, 3)));
        assertThat(ids()).containsExactly(0, 1, 2);
    }

    @Test
    void anArchiveMayGainEntriesButNotChangeOne() {
        importer().load(write("all.zip", zip("a.csv", tiedTicks(0, 1))));
        importer().load(write("all.zip", zip("a.csv", tiedTicks(0, 1), "b.csv", tiedTicks(1, 1))));
        assertThatThrownBy(() ->
                        importer().load(write("all.zip", zip("a.csv", tiedTicks(0, 1), "b.csv", tiedTicks(2, 1)))))
                .hasMessageContaining("has changed");
        assertThat(ids()).containsExactly(0, 1);
    }

    @Test
    void aCopyLoadsIfTheFileThatWasToBringItsRowsFails() {
        write("a.zip", zip("1.csv", tiedTicks(0, 1), "2.csv", tiedTicks(9, 1) + "oops,BAGO,1,1"));
        write("b.zip", zip("1.csv", tiedTicks(0, 1), "3.csv", tiedTicks(1, 1)));
        write("c.csv", tiedTicks(0, 1));
        importer().load(write("first/t.csv", tiedTicks(5, 1)));

        ImportResult result = importer().skipBrokenFiles(true).load(folder + "/*.*");
        assertThat(result.skipped(Reason.BROKEN)).hasSize(1);
        importer().skipBrokenFiles(true).load(folder);
        assertThat(ids()).containsExactlyInAnyOrder(5, 0, 1);
    }

    @Test
    void aLoadThatARestoreUndidLoadsAgainUnlessAnotherBroughtItBack() {
        Path first = write("a.csv", tiedTicks(0, 1));
        importer().load(first);
        importer().load(write("b.zip", zip("b.csv", tiedTicks(1, 1))));
        Table table = lake.table("ticks");
        for (int round = 0; round < 3; round++) {
            table.restore(1);
            assertThat(importer().load(folder).filesLoaded()).isEqualTo(1);
            assertThat(importer().load(folder).filesLoaded()).isZero();
        }
        table.restore(0);
        table.restore(2);
        assertThat(importer().load(folder).filesLoaded()).isZero();
        assertThat(ids()).containsExactly(0, 1);
    }

    @Test
    void underAKeyThatReplacesAFileThatChangesBackLoadsAgain() {
        Importer replacing = importer().key(List.of(), OnDuplicate.REPLACE);
        for (int id : new int[] {20, 25, 20, 25}) {
            Path file = write("t.csv", tiedTicks(id, 1));
            replacing.load(file);
            assertThat(ids()).containsExactly(id);
            assertThat(replacing.load(file).skipped(Reason.ALREADY_LOADED)).hasSize(1);
        }
    }

    @Test
    void anotherFilterLoadsOnlyTheRest() {
        Path file = write("t.csv", tiedTicks(0, 4) + "2025-03-14T13:30:00Z,BAGO,,4\n");
        where("id = 2").load(file);
        where("id IN (1, 2)").load(file);
        assertThat(where("id=2").load(file).skipped(Reason.ALREADY_LOADED)).hasSize(1);
        where("price > 0").load(file);
        where("true").load(write("copy.gz", gzip(tiedTicks(0, 4) + "2025-03-14T13:30:00Z,BAGO,,4\n")));
        assertThat(where("id > 0").load(file).rows()).isZero();
        assertThat(ids()).containsExactly(2, 1, 0, 3, 4);
    }

    @Test
    void anotherFilterOnAColumnThatIsNotKeptIsRefused() {
        Path file = write("t.csv", "ts,symbol,id,action\n2025-03-14T13:30:00Z,A,1,T\n2025-03-14T13:30:00Z,A,2,C\n");
        Mapping ids = Mapping.automatic().columns("id");
        importer().mapping(ids.where(Filter.parse("action = 'T'"))).load(file);
        Importer cancels = importer().mapping(ids.where(Filter.parse("action = 'C'")));
        assertThatThrownBy(() -> cancels.load(file)).hasMessageContainingAll("may share rows", "--again");
        cancels.again(true).load(file);
        assertThat(cancels.load(file).rows()).isZero();
        assertThat(ids()).containsExactly(1, 2);
    }

    @Test
    void theReceiptsOfTheFirstReleaseGoOnWorking() throws IOException {
        String text = tiedTicks(0, 3000);
        lake.createTable(
                "ticks",
                load(write("seed.csv", tiedTicks(-1, 1)), Mapping.automatic())
                        .snapshot()
                        .spec());
        Files.delete(folder.resolve("seed.csv"));
        recordAsFirstRelease(write("in/t.csv", text), "t");
        recordAsFirstRelease(write("in/p.csv.gz", gzip(tiedTicks(5000, 1))), "p");
        Path bare = recordAsFirstRelease(write("in/BAGO_2025-03-14.csv", BARE), "BAGO_2025-03-14");

        write("moved/t.csv.gz", gzip(text));
        write("moved/other.csv", text);
        write("moved/p (1).csv.gz", gzip(tiedTicks(5000, 1)));
        assertThat(importer().load(folder).skipped(Reason.ALREADY_LOADED)).hasSize(6);
        assertThat(importer()
                        .mapping(Mapping.automatic().symbol("BAGO"))
                        .load(bare)
                        .rows())
                .isZero();
        assertThatThrownBy(() -> importer().load(write("x/t.csv", tiedTicks(0, 3001))))
                .hasMessageContaining("has grown");
        assertThatThrownBy(() -> importer().load(write("in/t.csv", tiedTicks(1, 1))))
                .hasMessageContaining("has changed");
        Path unclear = write("CELE_2025-03-14.csv", BARE);
        assertThatThrownBy(() -> importer().load(unclear))
                .hasMessageContainingAll("no record of its symbol", "--again");
        assertThat(importer().again(true).load(unclear).rows()).isEqualTo(1);
        assertThat(importer().load(unclear).rows()).isZero();
    }

    @Test
    void aReplacementThatLeavesMostSymbolsWithoutRowsNeedsForce() {
        importer()
                .load(write(
                        "day.csv", tiedTicks(0, 2) + "2025-03-14T13:30:00Z,CELE,1,2\n2025-03-14T13:30:00Z,DUNE,1,3\n"));
        Path fix = write("fix.csv", tiedTicks(9, 1));
        Importer replacing = importer().replace(THE_DAY);

        assertThat(replacing.preview(List.of(fix.toString()), 1).notes())
                .contains("--replace would remove 4 rows of 3 symbols");
        String narrower = "date = '2025-03-14' AND symbol IN ('BAGO')";
        assertThatThrownBy(() -> replacing.load(fix))
                .hasMessageContainingAll(
                        "4 rows of 3 symbols", "CELE, DUNE", "--replace \"" + narrower + "\"", "--force");
        assertThat(importer().replace(Filter.parse(narrower)).load(fix).removedRows())
                .isEqualTo(2);
        assertThat(ids()).containsExactly(9, 2, 3);
        assertThat(replacing.force(true).load(fix).removedRows()).isEqualTo(3);
        assertThat(ids()).containsExactly(9);
    }

    /** Commits the one id that release 0.1 gave a file. */
    private Path recordAsFirstRelease(Path file, String stem) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        CRC32 first = new CRC32();
        CRC32C second = new CRC32C();
        first.update(bytes);
        second.update(bytes);
        String id = String.format(
                Locale.ROOT,
                "import/%s/%s/%d/%08x%08x///",
                hash(file.toRealPath().resolveSibling(stem).toString()),
                hash(stem),
                bytes.length,
                first.getValue(),
                second.getValue());
        try (Transaction load = lake.table("ticks").begin()) {
            load.append(rows -> rows.tick(Instant.parse("2025-03-14T13:30:00Z"), "OLD"))
                    .batchId(id)
                    .commit();
        }
        return file;
    }

    private static String hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 16);
    }

    private Importer where(String filter) {
        return importer().mapping(Mapping.automatic().where(Filter.parse(filter)));
    }

    private long[] ids() {
        return replayed(lake.table("ticks"), "id");
    }
}

package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.CancelledException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.ImportResult.Reason;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BulkLoadTest extends ImportTestBase {
    /** Numbered files of very uneven size whose ids count up through them all; returns the ids. */
    private long[] writeSeries(int files) {
        Random random = new Random(5);
        int id = 0;
        for (int file = 1; file <= files; file++) {
            int rows = file % 13 == 0 ? 20_000 : random.nextInt(40);
            write("in/x." + file + ".csv", tiedTicks(id, rows));
            id += rows;
        }
        return LongStream.range(0, id).toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void tiedTicksArriveInNaturalOrderOnAnyThreadsAndShareOneDataFile(int threads) {
        long[] ids = writeSeries(40);
        try (Lake other = TickLake.open(Stores.memory(), LakeOptions.defaults().threads(threads))) {
            List<Double> fractions = new ArrayList<>();
            ImportResult result = Importer.into(other, "ticks")
                    .onProgress(progress -> fractions.add(progress.fraction()))
                    .load(folder);
            assertThat(replayed(other.table("ticks"), "id")).isEqualTo(ids);
            assertThat(result.rows()).isEqualTo(ids.length);
            assertThat(other.table("ticks").snapshot().files()).hasSize(1);
            assertThat(fractions).isSorted().endsWith(1.0);
        }
    }

    @Test
    void anInterruptStopsALoadAndMakesNoFileLookBroken() {
        long[] ids = writeSeries(40);
        Importer interrupted = importer()
                .skipBrokenFiles(true)
                .onProgress(progress -> Thread.currentThread().interrupt());

        Throwable thrown = catchThrowable(() -> interrupted.load(folder));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown).isInstanceOf(CancelledException.class);
        assertThat(importer().load(folder).rows()).isEqualTo(ids.length);
    }

    @Test
    void aLoadThatDiesHalfwayIsFinishedByARerun() {
        long[] ids = writeSeries(40);
        Importer dying = importer().commitEvery(100_000).onProgress(progress -> {
            if (progress.fraction() > 0.5) {
                throw new CancellationException();
            }
        });
        assertThatThrownBy(() -> dying.load(folder)).isInstanceOf(CancellationException.class);
        assertThat(rows()).isBetween(1L, ids.length / 2L);

        ImportResult rerun = importer().load(folder + "/**/x.*.csv");

        assertThat(rerun.skipped(Reason.ALREADY_LOADED)).hasSize(13);
        assertThat(replayed(lake.table("ticks"), "id")).isEqualTo(ids);
    }

    @Test
    void aRerunLoadsOnlyNewFilesAndReportsChangedOnes() throws IOException {
        write("in/a.csv", tiedTicks(0, 2));
        write("in/b.csv", tiedTicks(2, 2));
        importer().load(folder);
        write("in/b.csv", tiedTicks(4, 2));
        write("in/c.csv", tiedTicks(6, 2));

        ImportResult rerun = importer().skipBrokenFiles(true).load(folder);

        assertThat(replayed(lake.table("ticks"), "id")).containsExactly(0, 1, 2, 3, 6, 7);
        assertThat(rerun.skipped())
                .extracting(ImportResult.Skipped::reason)
                .containsExactly(Reason.ALREADY_LOADED, Reason.BROKEN);
        assertThat(rerun.skipped())
                .allSatisfy(file -> assertThat(file.message()).contains("version 1", "--again", "--replace"));

        Path moved = Files.move(folder.resolve("in"), folder.resolve("moved"));
        assertThat(importer().load(moved.resolve("a.csv")).commits()).isEmpty();
    }

    @Test
    void againAddsAndReplaceSwapsARecordedFile() {
        Path file = write("a.csv", tiedTicks(0, 2));
        importer().load(file, file);
        importer().again(true).load(file);
        assertThat(replayed(lake.table("ticks"), "id")).containsExactly(0, 1, 0, 1);

        write("a.csv", tiedTicks(5, 1));
        assertThat(importer()
                        .replace(Filter.parse("date = '2025-03-14'"))
                        .load(file)
                        .commits())
                .hasSize(1);
        assertThat(importer().load(file).skipped(Reason.ALREADY_LOADED)).hasSize(1);
        assertThatThrownBy(() -> importer().replace(Filter.parse("id > 5")).load(file))
                .isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> importer().replace(Filter.all()).load(file, write("b.csv", "nonsense")))
                .hasMessageContaining("b.csv");
        assertThat(replayed(lake.table("ticks"), "id")).containsExactly(5);
    }

    @Test
    void loadsThatRaceOverTheSameFilesStoreThemOnce() {
        write("a.csv", tiedTicks(0, 2));
        ImportResult overtaken =
                importer().onProgress(progress -> importer().load(folder)).load(folder);
        assertThat(overtaken.rows()).isZero();
        assertThat(overtaken.skipped(Reason.ALREADY_LOADED)).hasSize(1);
        assertThat(rows()).isEqualTo(2);
    }

    @Test
    void inputsGoAsListedAndGapsInASeriesAreReportedButNotWeekends() {
        Stream.of(
                        "x.1",
                        "x.2",
                        "x.4",
                        "x.10",
                        "y_2025-03-14.csv",
                        "y_2025-03-17.csv",
                        "z_20250314.csv",
                        "z_20250317.csv")
                .forEach(name -> write("in/" + name, tiedTicks(name.hashCode(), 1)));
        write("in/x.1.CHECKSUM", "abc");
        write("in/.DS_Store", "abc");

        ImportResult result = importer().load(write("z.csv", tiedTicks(9, 1)), folder.resolve("in"));

        assertThat(replayed(lake.table("ticks"), "id")).hasSize(9).startsWith(9);
        assertThat(result.notes()).hasSize(2).anyMatch(note -> note.contains("x.N") && note.contains("N = 3, 5 to 9"));
    }

    @Test
    void aFileThatChangesWhileItIsReadIsNotCommitted() {
        Path file = write("a.csv", tiedTicks(0, 200_000));
        Importer watched = importer().onProgress(progress -> file.toFile().setLastModified(1000));
        assertThatThrownBy(() -> watched.load(file)).hasMessageContaining("changed while");
        assertThat(rows()).isZero();
    }

    @Test
    void aPreviewShowsTheMappingAndWritesNothing() {
        Path file = write("a.csv", "Time,px\n1741959000,15\n1741959001,16\n");
        ImportPreview preview = importer()
                .mapping(Mapping.automatic().symbol("X").scale("px", 1))
                .preview(List.of(file.toString()), 1);
        assertThat(preview.origins()).containsEntry("ts", "Time, as epoch").containsEntry("px", "px / 1e1");
        assertThat(preview.rows()).containsExactly(List.of(Instant.parse("2025-03-14T13:30:00Z"), "X", 1.5));
        assertThat(lake.tableNames()).isEmpty();
    }
}

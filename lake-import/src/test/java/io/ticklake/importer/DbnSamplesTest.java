package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.ticklake.BookEvents.Role;
import io.ticklake.Filter;
import io.ticklake.Table;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that Databento wrote. */
class DbnSamplesTest extends ImportTestBase {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "bbo-1m",
                "bbo-1s",
                "cbbo-1s",
                "cmbp-1",
                "definition",
                "imbalance",
                "mbo",
                "mbp-1",
                "mbp-10",
                "ohlcv-1h",
                "ohlcv-1m",
                "ohlcv-1s",
                "statistics",
                "status",
                "tbbo",
                "trades"
            })
    void allVersionsDecodeAlikeWithTheTypesOfTheirCsv(String schema) throws IOException {
        Table latest = load(reference("samples/test_data." + schema + ".v3.dbn.zst"), Mapping.automatic());
        try (Stream<Path> files = Files.list(reference("samples"))) {
            assertThat(files.filter(file -> file.toString().matches(".*data\\." + schema + "(\\.v\\d)?\\.dbn.*")))
                    .hasSizeGreaterThan(2)
                    .allSatisfy(file ->
                            assertThat(csvOf(load(file, Mapping.automatic()))).isEqualTo(csvOf(latest)));
        }
        // Databento's CSV has no point in a whole number, and its own name for the time.
        boolean bars = latest.snapshot().spec().holdsBars();
        String text =
                csvOf(latest).replaceFirst("ts", bars ? "ts_event" : "ts_recv").replaceAll("\\.0(?=[,\\n])", "");
        Mapping pretty = Mapping.preset("databento").set("scale.*", "1e0");
        Table csv = load(write("a.csv", text), bars ? pretty.set("type.end", "timestamp_ns") : pretty);
        assertThat(csv.snapshot().spec().schema())
                .isEqualTo(latest.snapshot().spec().schema());
    }

    /** The values are those that the tests of Databento's own clients expect. */
    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            mbo      ~ 00.000704060Z,ESH1,2020-12-28T13:00:00.000429831Z,160,1,5482,C,A,3722.75,1.0,0,647784973705,128,22993.0,1170352
            trades   ~ 00.099150057Z,ESH1,2020-12-28T13:00:00.098821953Z,0,1,5482,T,A,0.0,3720.25,5.0,129,19251.0,1170380
            mbp-1    ~ 00.006136329Z,ESH1,2020-12-28T13:00:00.006001487Z,1,1,5482,A,A,0.0,3720.5,1.0,128,17214.0,1170362,3720.25,3720.5,24.0,11.0,15.0,9.0
            ohlcv-1s ~ 00.000000000Z,ESH1,2020-12-28T13:00:01.000000000Z,32,1,5482,372025.0,372050.0,372025.0,372050.0,57.0
            """)
    void theFirstRecordHasItsKnownValues(String schema, String row) {
        assertThat(replay(load(reference("samples/test_data." + schema + ".dbn"), Mapping.automatic())))
                .startsWith("2020-12-28T13:00:" + row);
    }

    @Test
    void fieldsThatVersion3DroppedAreKeptOnRequest() {
        Path file = reference("cme/definition-glbx-es-fut.dbn.zst");
        assertThat(importer().load(file).notes()).anyMatch(note -> note.contains("trading_reference_price"));
        Table all = load(file, Mapping.automatic().set("columns", "*"));
        assertThat(all.snapshot().spec().schema().names()).contains("trading_reference_price", "leg_price");
    }

    @Test
    void twoDaysOfRealOrdersEachStartWithASnapshot() {
        importer()
                .load(
                        reference("cme/esh4-glbx-mdp3-20231224.mbo.dbn.zst"),
                        reference("cme/esh4-glbx-mdp3-20231225.mbo.dbn.zst"));
        assertThat(rows()).isEqualTo(8725 + 68_792);
        Table table = lake.table("ticks");
        String snapshot = table.snapshot().spec().bookEvents().expressions().get(Role.SNAPSHOT);
        assertThat(table.scan().where(Filter.parse(snapshot)).count()).isEqualTo(2 * 8725);
    }

    private static String csvOf(Table table) {
        StringWriter csv = new StringWriter();
        Export.of(table.scan().inTimeOrder()).escapeFormulas(false).to(csv, Export.Format.CSV);
        return csv.toString();
    }

    private static Path reference(String name) {
        String root = System.getProperty("ticklake.referenceData", "");
        assumeFalse(root.isEmpty(), "ticklake.referenceData is not set");
        return Path.of(root, "dbn", name);
    }
}

package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisplayZoneTest extends QueryFixture {
    private static final String NEW_YORK = " --display-zone America/New_York";

    @BeforeEach
    void twoTicksInTheRepeatedHour() {
        table("t", "ts,symbol,price / 2025-11-02T05:30:00.5Z,A,1 / 2025-11-02T06:30:00.5Z,A,2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    void anExportImportsToTheSameInstants(String extension) {
        Path file = folder.resolve("out." + extension);

        run("replay lake/t --out " + file + NEW_YORK);
        run("import lake/back " + file);

        assertThat(file).content().contains("2025-11-02T01:30:00.500000-04:00", "2025-11-02T01:30:00.500000-05:00");
        assertThat(query("replay lake/back")).isEqualTo(query("replay lake/t"));
    }

    @Test
    void listingsShowItToo() {
        assertThat(run("coverage lake/t" + NEW_YORK).out()).contains("T01:30:00.500-04:00", "T01:30:00.500-05:00");
        assertThat(run("history lake/t --display-zone Asia/Kolkata").out()).contains("+05:30");
        assertThat(query("calendar XNYS --from 2025-07-03 --to 2025-07-04" + NEW_YORK))
                .isEqualTo("2025-07-03,2025-07-03T09:30:00-04:00,2025-07-03T13:00:00-04:00");
        assertThat(run("import lake/new " + folder.resolve("t0.csv") + " --dry-run" + NEW_YORK)
                        .out())
                .contains("T01:30:00.500000-05:00");
    }

    @Test
    void itChangesNeitherARangeNorWhatIsStored() {
        run("replay lake/t --from 2025-11-02T06:00 --into lake/later" + NEW_YORK);

        assertThat(query("replay lake/later")).isEqualTo("2025-11-02T06:30:00.5Z,A,2.0");
        assertThat(badUsage("scan lake/t --display-zone Mars")).contains("'Mars' is not a zone");
    }
}

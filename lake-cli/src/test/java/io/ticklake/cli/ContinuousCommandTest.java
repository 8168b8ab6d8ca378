package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContinuousCommandTest extends ImportFixture {
    private static final String TRADES = "ts,symbol,price,size"
            + " / 2025-03-10T10:00:00Z,ESH5,100.5,5 / 2025-03-10T10:00:00Z,ESM5,110.5,1"
            + " / 2025-03-11T10:00:00Z,ESH5,100,5 / 2025-03-11T10:00:00Z,ESM5,125,9"
            + " / 2025-03-12T10:00:00Z,ESH5,101,1 / 2025-03-12T10:00:00Z,ESM5,130,9";

    @Test
    void followsATableOfRolls() {
        load(write("trades.csv", TRADES), null);
        Run.ok(
                "import",
                rolls(),
                write(
                        "rolls.csv",
                        "ts,symbol,contract / 2025-01-01,ES,ESH5 / 2025-03-12,ES,ESM5 / 2025-03-12,OLD,ESH5"));
        String byTable = "--rolls '" + rolls() + "' ";

        assertThat(series(byTable)).isEqualTo("ES,100.5,ESH5 / ES,100.0,ESH5 / ES,130.0,ESM5 / OLD,101.0,ESH5");
        assertThat(series(byTable + "--name ES --stitch difference --from 2025-03-11"))
                .isEqualTo("ES,100.0,ESH5 / ES,105.0,ESM5");
        assertThat(series(byTable + "--name ES --stitch difference --prices price --adjust-to 2025-03-12"))
                .isEqualTo("ES,125.5,ESH5 / ES,125.0,ESH5 / ES,130.0,ESM5");
        assertThat(series(byTable + "--stitch ratio --having size>5")).isEqualTo("ES,104.0,ESM5");
        assertThat(Run.ok("continuous", table(), words(byTable + "--symbols ES"))
                        .err())
                .contains("--symbols names contracts");
        assertThat(Run.ok("continuous", table(), words(byTable + "--name NQ")).err())
                .contains("No tick of NQ matches");
    }

    @Test
    void rollsByVolumeAndStoresTheRolls() {
        load(write("trades.csv", TRADES), null);
        Run.ok("continuous", table(), words("--roll-by volume --name ES --list-rolls --into"), rolls());

        assertThat(series("--roll-by volume --name ES --stitch difference"))
                .isEqualTo("ES,100.0,ESH5 / ES,105.0,ESM5")
                .isEqualTo(series("--rolls '" + rolls() + "' --stitch difference"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --stitch ratio                              | Give either --rolls
            --roll-by volume                            | --name SERIES
            --roll-by volume --name ES --rolls r        | Give either --rolls
            """)
    void optionsThatDoNotFitAreBadUsage(String options, String message) {
        load(write("trades.csv", TRADES), null);
        Run run = Run.of("continuous", table(), words(options));

        assertThat(run.exit()).isEqualTo(Main.BAD_USAGE);
        assertThat(run.err()).contains(message);
    }

    /** The file holds one UTC day, which COMEX's close at 17:00 in New York divides into two sessions. */
    @Test
    void goldFollowsDecemberOnceASessionHasEnded() {
        load(reference("lean/comex_gc_20131007_trade.zip"), "--preset lean --session America/New_York@17:00");

        assertThat(printed("continuous", "--roll-by volume --name GC --columns ts,contract,price,size"))
                .contains("GC.201312")
                .isEqualTo(printed(
                        "replay", "--symbols GC.201312 --from 2013-10-07T21:00:00Z --columns ts,symbol,price,size"));
    }

    private String series(String options) {
        return printed("continuous", options + " --columns symbol,price,contract");
    }

    private String printed(String command, String options) {
        return rows(Stream.concat(Stream.of(command, table()), words(options).stream())
                .toArray());
    }

    private Path rolls() {
        return folder.resolve("lake/rolls");
    }

    private static Path reference(String name) {
        String referenceData = System.getProperty("ticklake.referenceData", "");
        assumeFalse(referenceData.isEmpty(), "ticklake.referenceData is not set");
        return Path.of(referenceData, "reference", name);
    }
}

package io.ticklake.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmh.util.ListStatistics;

class ReportTest {
    @Test
    void rewritingOneBlockKeepsTheRestOfThePage(@TempDir Path folder) throws IOException {
        String other = "Method\n<!-- generated: other -->\nkept\n<!-- end -->\n";
        Path file = Files.writeString(
                folder.resolve("page.md"), other + "<!-- generated: speed -->\nstale\n<!-- end -->\n" + other);
        Block block = new Block();
        block.table("Work", "ms", "Ticks");
        block.row("Scan", new Figure(12.345, 0.56), 20_800_020L);
        new Page(file).replace("speed", block);
        assertThat(file).hasContent(other + """
                <!-- generated: speed -->

                | Work | ms | Ticks |
                | --- | ---: | ---: |
                | Scan | 12.3 ± 0.6 | 20,800,020 |

                <!-- end -->
                """ + other);
        assertThatThrownBy(() -> new Page(file).replace("missing", block)).hasMessageContaining("generated: missing");
    }

    @Test
    void aRatioIsToTheFasterFormAndCarriesBothDeviations() {
        Figure slower = Figure.of(new ListStatistics(new double[] {900, 1000, 1100}));
        assertThat(slower).hasToString("1,000 ± 100");
        assertThat(slower.orSmaller(new Figure(500, 20)).over(new Figure(100, 3)))
                .hasToString("5.00 ± 0.25");
        assertThat(slower.orSmaller(new Figure(2000, 0)).over(Figure.exact(100)))
                .hasToString("10.0 ± 1.0");
    }

    @Test
    void contendersTakeTurnsAndOnlyTheFirstTurnChecks() throws IOException, InterruptedException {
        List<String> turns = new ArrayList<>();
        List<Contender> contenders = Stream.of("A", "B")
                .map(name -> new Contender(List.of("Scan"), checked -> {
                    turns.add(checked ? name + " checked" : name);
                    Properties samples = new Properties();
                    samples.setProperty("0.millis", String.valueOf(100 * turns.size()));
                    return samples;
                }))
                .toList();
        Contender.race(3, contenders);
        assertThat(turns).containsExactly("A checked", "B checked", "A", "B", "A", "B");
        assertThat(contenders.get(0).millis("Scan")).hasToString("300 ± 200");
    }

    @Test
    void theSummaryNamesTheFastestPeerOnItsBestFormEvenWhereItWins() {
        Standings standings = new Standings(List.of("Replay"));
        standings.add(Standings.TICKLAKE, "Replay", Figure.exact(400));
        standings.add(Standings.CACHED, "Replay", Figure.exact(50));
        standings.add("Slow", "Replay", Figure.exact(300));
        standings.add("Fast", "Replay", Figure.exact(200));
        standings.add("Fast", "Replay", Figure.exact(900));
        assertThat(standings.summary().markdown())
                .contains("| Replay | 400 | Fast | 200 | 0.5× |", "| Replay, cached | 50 | Fast | 200 | 4.0× |");
    }
}

package io.ticklake.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
        Figure slower = Figure.ofSamples("900 1000 1100");
        assertThat(slower).hasToString("1,000 ± 100");
        assertThat(slower.orSmaller(new Figure(500, 20)).over(new Figure(100, 3)))
                .hasToString("5.00 ± 0.25");
        assertThat(slower.orSmaller(new Figure(2000, 0)).over(Figure.exact(100)))
                .hasToString("10.0 ± 1.0");
    }
}

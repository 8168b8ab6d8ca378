package io.ticklake.cli;

import io.ticklake.Bars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import picocli.CommandLine.Option;

/** The columns that bars have beside their prices and volume. */
final class BarColumnOptions {
    @Option(
            names = "--first",
            split = ",",
            paramLabel = "COL",
            description = "Add first_COL, a bar's first value that is not null.")
    List<String> first = new ArrayList<>();

    @Option(names = "--last", split = ",", paramLabel = "COL", description = "Add last_COL, its last.")
    List<String> last = new ArrayList<>();

    @Option(names = "--min", split = ",", paramLabel = "COL", description = "Add min_COL, its least.")
    List<String> min = new ArrayList<>();

    @Option(names = "--max", split = ",", paramLabel = "COL", description = "Add max_COL, its greatest.")
    List<String> max = new ArrayList<>();

    @Option(names = "--sum", split = ",", paramLabel = "COL", description = "Add sum_COL, its sum.")
    List<String> sum = new ArrayList<>();

    Bars addTo(Bars plain) {
        Bars bars = add(plain, first, Bars::first);
        bars = add(bars, last, Bars::last);
        bars = add(bars, min, Bars::min);
        bars = add(bars, max, Bars::max);
        return add(bars, sum, Bars::sum);
    }

    private static Bars add(Bars earlier, List<String> columns, BiFunction<Bars, String, Bars> aggregate) {
        Bars bars = earlier;
        for (String column : QueryCommand.stripped(columns)) {
            bars = aggregate.apply(bars, column);
        }
        return bars;
    }
}

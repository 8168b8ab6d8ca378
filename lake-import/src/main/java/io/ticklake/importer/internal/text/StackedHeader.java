package io.ticklake.importer.internal.text;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The three header lines that pandas writes for columns with two levels of names, as in yfinance's downloads.
 *
 * <pre>
 * Price,Close,Volume
 * Ticker,AAA,AAA
 * Date,,
 * </pre>
 */
final class StackedHeader {
    private StackedHeader() {}

    static Optional<Header> find(List<Line> lines) {
        if (lines.size() < 3
                || lines.get(2).filled() != 1
                || !Names.suggestsTime(lines.get(2).cells().get(0))
                || lines.get(0).cells().size() != lines.get(1).cells().size()) {
            return Optional.empty();
        }
        int tickerLine = isTickers(lines.get(0)) ? 0 : 1;
        if (!isTickers(lines.get(tickerLine))) {
            return Optional.empty();
        }
        List<String> level = lines.get(tickerLine).names();
        Set<String> tickers = new TreeSet<>(level.subList(1, level.size()));
        if (tickers.size() != 1) {
            throw new InvalidInputException("it has columns for each of " + String.join(", ", tickers)
                    + "; save a file for each, or one with a row for each symbol and time");
        }
        List<String> names = new ArrayList<>(lines.get(1 - tickerLine).names());
        names.set(0, lines.get(2).names().get(0));
        return Optional.of(new Header(names, 0, lines.get(2), false, Map.of(level.get(0), level.get(1))));
    }

    private static boolean isTickers(Line line) {
        return Names.suggestsSymbol(line.cells().get(0)) && line.filled() > 1;
    }
}

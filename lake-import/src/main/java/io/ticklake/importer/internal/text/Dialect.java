package io.ticklake.importer.internal.text;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Source;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a text file separates and quotes its cells.
 *
 * @param padded whether spaces may stand between a delimiter and a quote
 * @param spaceBefore whether a space before each delimiter is part of it, and so of no value
 * @param spaceAfter the same of a space after it
 * @param quotes null for the usual ones
 */
record Dialect(
        char delimiter, boolean padded, boolean spaceBefore, boolean spaceAfter, Setting.@Nullable Quotes quotes) {
    /** Stands in for the quote in a file that has none: Unicode keeps it from ever being a character. */
    private static final char NO_QUOTE = '\uFFFF';

    /** In order of preference: a comma is the likeliest to be part of a value. */
    private static final char[] DELIMITERS = {'\t', ';', '|', ','};

    private static final Pattern EXCEL_HINT = Pattern.compile("\\A\"?sep=(.)\"?\\R");

    /** Chooses the delimiter that cuts the most of the first lines into equally many cells. */
    static Dialect of(String head, Settings settings) {
        Character given = settings.get(Setting.DELIMITER).orElse(null);
        Setting.Quotes quotes = settings.get(Setting.QUOTES).orElse(null);
        Matcher hint = EXCEL_HINT.matcher(head);
        if (given != null || hint.find()) {
            return with(given != null ? given : hint.group(1).charAt(0), head, quotes);
        }
        Dialect best = null;
        long bestScore = 0;
        for (char delimiter : DELIMITERS) {
            if (head.indexOf(delimiter) < 0) {
                continue;
            }
            Dialect dialect = with(delimiter, head, quotes);
            List<Line> lines = dialect.firstLines(head, 1);
            int width = usualWidth(lines);
            long agreeing =
                    lines.stream().filter(line -> line.cells().size() == width).count();
            long score = width < 2 ? 0 : agreeing * (Source.MAX_COLUMNS + 1) + width;
            if (score > bestScore) {
                best = dialect;
                bestScore = score;
            }
        }
        return best != null ? best : with(',', head, quotes);
    }

    /** The commonest number of cells, other than 1, and the larger of two that are as common. */
    static int usualWidth(List<Line> lines) {
        Map<Integer, Integer> counts = new TreeMap<>();
        lines.forEach(line -> counts.merge(line.cells().size(), 1, Integer::sum));
        counts.remove(1);
        return counts.entrySet().stream()
                .max(Map.Entry.<Integer, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(1);
    }

    /** The first records of a text that are not blank. They end early at a stray quote. */
    List<Line> firstLines(String head, long firstLine) {
        return new Tokenizer(firstLine).firstLines(parser().allowUnclosedQuote(true), head);
    }

    boolean hasQuotes() {
        return quotes != Setting.Quotes.NONE;
    }

    CsvReader.CsvReaderBuilder parser() {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(hasQuotes() ? '"' : NO_QUOTE)
                .trimWhitespacesAroundQuotes(padded)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    /** Padding calls for FastCSV's slower parser, so it is allowed only where the first lines show some. */
    private static Dialect with(char delimiter, String head, Setting.@Nullable Quotes quotes) {
        boolean anySpace = head.indexOf(' ') >= 0;
        boolean padded = anySpace && (head.contains(delimiter + " ") || head.contains("\" " + delimiter));
        Dialect plain = new Dialect(delimiter, padded, false, false, quotes);
        if (!padded && !(anySpace && head.contains(" " + delimiter))) {
            return plain;
        }
        List<Line> lines = plain.firstLines(head, 1);
        int width = usualWidth(lines);
        List<Line> rows = lines.stream()
                .filter(line -> width > 1 && line.cells().size() == width)
                .toList();
        boolean before = !rows.isEmpty() && rows.stream().allMatch(Line::spaceBeforeDelimiters);
        boolean after = !rows.isEmpty() && rows.stream().allMatch(Line::spaceAfterDelimiters);
        return new Dialect(delimiter, padded, before, after, quotes);
    }
}

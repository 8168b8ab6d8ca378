package io.ticklake.importer.internal.text;

import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.value.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A record as strings, for the few that decide how a file is read.
 *
 * @param number the line on which it starts, from 1
 * @param spaceBeforeDelimiters whether each cell that a delimiter follows ends in a space, unless it is quoted
 * @param spaceAfterDelimiters whether each cell that follows a delimiter starts with one, unless it is quoted
 */
record Line(
        long number,
        List<String> cells,
        boolean allQuoted,
        boolean spaceBeforeDelimiters,
        boolean spaceAfterDelimiters) {
    private static final Pattern NUMERIC = Pattern.compile("[-+\u2212(]?[.,]?\\d[^\\p{L}]*([eE][-+]?\\d+)?");
    private static final Pattern TIME = Pattern.compile(".*\\d:\\d\\d.*|\\d{4}[-/.]\\d\\d?[-/.]\\d.*|\\d{8}.*");

    private static final Pattern NAME_MARKS = Pattern.compile("^<(.*)>$|^#\\s*(?=\\S)()");
    private static final Pattern WHITE_SPACE = Pattern.compile("\\s");

    /** The number of cells that are not blank. */
    int filled() {
        return (int) cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    long numbers() {
        return cells.stream()
                .filter(cell -> NUMERIC.matcher(cell.strip()).matches())
                .count();
    }

    boolean namesATime() {
        return cells.stream().anyMatch(Names::suggestsTime);
    }

    /** Whether it is words that hold a time, with a word where the row has its time. */
    boolean isDatedTitleOf(Line row) {
        OptionalInt time = IntStream.range(0, Math.min(cells.size(), row.cells.size()))
                .filter(cell -> TIME.matcher(row.cells.get(cell).strip()).matches())
                .findFirst();
        return numbers() * 2 <= filled()
                && filled() <= row.filled()
                && cells.stream().anyMatch(cell -> TIME.matcher(cell.strip()).matches())
                && time.isPresent()
                && startsWithLetter(time.getAsInt())
                && !row.startsWithLetter(time.getAsInt());
    }

    private boolean startsWithLetter(int cell) {
        return cells.get(cell).matches("(?s)[\\s#]*\\p{L}.*");
    }

    /** Whether it could be a header: mostly words, and no time. */
    boolean isWords() {
        return numbers() * 2 < filled()
                && cells.stream().noneMatch(cell -> TIME.matcher(cell.strip()).matches());
    }

    /** The line after its last, since a quoted cell may hold line ends. */
    long nextNumber() {
        return number + (String.join(",", cells) + ",").lines().count();
    }

    /** The cells as column names: without padding, MetaTrader's angle brackets or a comment sign. */
    List<String> names() {
        List<String> names = new ArrayList<>();
        for (String cell : cells) {
            String bare = NAME_MARKS.matcher(Cells.of(cell).toString()).replaceAll("$1");
            names.add(WHITE_SPACE.matcher(bare).replaceAll(" "));
        }
        return names;
    }
}

package io.ticklake.importer.internal.text;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.Source;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a text file, and where its rows begin.
 *
 * @param tagCells how many cells at the start of each record only say what kind of record it is
 * @param line the header's own line, or null if there is none
 */
record Header(List<String> names, int tagCells, @Nullable Line line, boolean quotesEverything) {
    Header {
        Source.requireFewColumns(names.size());
        names = Names.distinct(names);
    }

    int width() {
        return tagCells + names.size();
    }

    /**
     * Finds the header among the first lines: the fullest line of words above the first row of values. A title, export
     * details and a row of group names have fewer cells filled.
     */
    static Header find(List<Line> lines, List<List<String>> givenNames) {
        lines.forEach(line -> Source.requireFewColumns(line.cells().size()));
        int width = Dialect.usualWidth(lines);
        Line header = null;
        Line firstRow = null;
        for (int i = 0; i < lines.size() && firstRow == null; i++) {
            Line line = lines.get(i);
            // A row such as 34200.1,BAGO,BUY is mostly words too, so numbers pass as names only for want of others.
            boolean hasNames = !givenNames.isEmpty() || (header != null && header.namesATime());
            if (line.isWords() && (!hasNames || line.numbers() == 0)) {
                header = header == null || score(line) > score(header) ? line : header;
            } else if (line.filled() >= Math.min(width, 3) && line.cells().size() * 2 > width) {
                firstRow = line;
            }
        }
        boolean quotesEverything = firstRow != null && firstRow.allQuoted();
        if (header != null && header.filled() < Math.min(width, 2)) {
            header = null;
        }
        if (!givenNames.isEmpty()) {
            return new Header(choose(givenNames, firstRow != null ? firstRow : header), 0, header, quotesEverything);
        } else if (header == null) {
            throw new InvalidInputException(
                    lines.isEmpty()
                            ? "it starts with blank lines only, or with a stray quote; see --skip-lines"
                            : "no header was found above line " + (firstRow != null ? firstRow : lines.get(0)).number()
                                    + "; give --names for a file without one, --preset for a vendor's file, "
                                    + "--records for a report of mixed records, or --skip-lines");
        }
        return new Header(withoutUnusedEnd(header, lines), 0, header, quotesEverything);
    }

    private static int score(Line line) {
        return line.filled() * 2 + (line.namesATime() ? 1 : 0);
    }

    private static List<String> choose(List<List<String>> choices, @Nullable Line row) {
        if (row == null) {
            return choices.get(0);
        }
        int width = row.cells().size();
        int used = usedWidth(row.cells());
        return choices.stream()
                .filter(names -> names.size() >= used && names.size() <= width)
                .max(Comparator.comparingInt(List::size))
                .orElseThrow(() -> new InvalidInputException("line " + row.number() + " has " + width
                        + " fields, but the names are "
                        + choices.stream().map(names -> String.join(",", names)).collect(Collectors.joining(" or "))
                        + "; give --names with one name for each field"));
    }

    /** A delimiter at the end of each line makes no column. */
    private static List<String> withoutUnusedEnd(Line header, List<Line> lines) {
        int used = lines.stream()
                .filter(line -> line.number() >= header.number())
                .mapToInt(line -> usedWidth(line.cells()))
                .max()
                .orElseThrow();
        return header.names().subList(0, Math.min(used, header.cells().size()));
    }

    private static int usedWidth(List<String> cells) {
        int used = cells.size();
        while (used > 0 && cells.get(used - 1).isBlank()) {
            used--;
        }
        return used;
    }
}

package io.ticklake.importer.internal.text;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.Source;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the header among a file's first lines, and decides whether it or the given names hold. */
final class HeaderSearch {
    private HeaderSearch() {}

    /**
     * The top of a file. Each part is null if the first lines have none.
     *
     * @param header the fullest line of words above the first row. A title, export details and a row of group names have
     *     fewer cells filled.
     * @param lastAbove the last header or title line above the first row
     */
    private record Top(
            @Nullable Line header,
            @Nullable Line lastAbove,
            @Nullable Line firstRow) {}

    static Header find(List<Line> lines, Settings settings) {
        List<List<String>> givenNames = settings.list(Setting.NAMES);
        lines.forEach(line -> Source.requireFewColumns(line.cells().size()));
        Optional<Header> stacked = StackedHeader.find(lines);
        if (stacked.isPresent() && givenNames.isEmpty()) {
            return stacked.get();
        }
        int width = Dialect.usualWidth(lines);
        Top top = topOf(lines, width, !givenNames.isEmpty());
        Line header = top.header;
        Line firstRow = top.firstRow;
        if (lines.size() == Tokenizer.FIRST_LINES
                && (firstRow == null
                        || (width < 2 && givenNames.isEmpty() && (header == null || !header.namesATime())))) {
            throw noRows(lines);
        }
        boolean quotesEverything = firstRow != null && firstRow.allQuoted();
        if (header != null && header.filled() < Math.min(width, 2)) {
            header = null;
        }
        boolean namesEachCell = header != null && header.filled() >= (firstRow == null ? 0 : firstRow.filled() - 1);
        if (header != null && namesEachCell && !givenNames.isEmpty() && !isReplaced(header, settings)) {
            // An export of the table has its own names.
            if (!settings.isRemembered(Setting.NAMES) || !header.names().containsAll(List.of("ts", "symbol"))) {
                requireKnown(header, givenNames);
            }
        } else if (!givenNames.isEmpty()) {
            if (header != null && namesEachCell && settings.isOwn(Setting.NAMES)) {
                requireSamePlaces(header, givenNames.get(0));
            }
            List<String> names = choose(givenNames, firstRow != null ? firstRow : header, lines);
            return new Header(names, 0, firstRow != null ? top.lastAbove : header, quotesEverything);
        } else if (header == null) {
            throw new InvalidInputException(
                    lines.isEmpty()
                            ? "it starts with blank lines only, or with a stray quote; see --skip-lines"
                            : "no header was found above line " + (firstRow != null ? firstRow : lines.get(0)).number()
                                    + "; give --names for a file without one, --preset for a vendor's file, "
                                    + "--records for a report of mixed records, or --skip-lines if the header comes later; only "
                                    + Tokenizer.FIRST_LINES + " lines are searched");
        }
        return new Header(withoutUnusedEnd(header, lines), 0, header, quotesEverything);
    }

    private static Top topOf(List<Line> lines, int width, boolean namesGiven) {
        Line header = null;
        Line lastAbove = null;
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            // A row such as 34200.1,BAGO,BUY is mostly words too, so a line with numbers is a header only if there is
            // no other.
            boolean hasNames = namesGiven || (header != null && header.namesATime());
            boolean belowHeader = header != null && header.filled() >= width - 1 && header.namesATime();
            Line laterRow = lines.get(Math.min((i + lines.size() + 1) / 2, lines.size() - 1));
            if (line.isWords() && (!hasNames || line.numbers() == 0)) {
                header = header == null || score(line) > score(header) ? line : header;
                lastAbove = line;
            } else if (!belowHeader && line.isDatedTitleOf(laterRow)) {
                lastAbove = line;
            } else if (line.filled() >= Math.min(width, 3) && line.cells().size() * 2 > width) {
                return new Top(header, lastAbove, line);
            }
        }
        return new Top(header, lastAbove, null);
    }

    private static InvalidInputException noRows(List<Line> lines) {
        return new InvalidInputException(
                "its first " + Tokenizer.FIRST_LINES + " lines hold no row, and no more are searched "
                        + "for a header; give "
                        + Setting.SKIP_LINES.with(lines.get(lines.size() - 1).number() - 1)
                        + ", or the number of lines above the header");
    }

    /** The user's own names replace any header, and remembered ones the header that they replaced before. */
    private static boolean isReplaced(Line header, Settings settings) {
        return settings.isOwn(Setting.NAMES)
                || settings.text(Setting.HEADER)
                        .map(Names::key)
                        .equals(Optional.of(Names.key(String.join("", header.names()))));
    }

    /**
     * Refuses other names than the preset's, since its scales and nulls would then apply to no column. The time's may
     * differ.
     */
    private static void requireKnown(Line header, List<List<String>> choices) {
        Set<String> found = keysBesideTime(header.names());
        if (choices.stream()
                .map(HeaderSearch::keysBesideTime)
                .noneMatch(known -> known.containsAll(found) || found.containsAll(known))) {
            throw new InvalidInputException("line " + header.number() + " names the columns "
                    + String.join(",", header.names()) + ", but expected are " + spell(choices)
                    + "; give --names to name them in the file's order, or --preset none");
        }
    }

    /** Given names hold by their places, so a header that has them in another order would swap two columns. */
    private static void requireSamePlaces(Line header, List<String> given) {
        for (int place = 0; place < given.size(); place++) {
            int found = Names.indexOf(header.names(), given.get(place));
            if (found >= 0
                    && found != place
                    && Names.indexOf(
                                    given,
                                    header.names()
                                            .get(Math.min(place, header.cells().size() - 1)))
                            >= 0) {
                throw new InvalidInputException(
                        "line " + header.number() + " has '" + given.get(place) + "' in another "
                                + "place than --names; leave --names out if that header is right, or else give "
                                + Setting.SKIP_LINES.with(header.nextNumber() - 1));
            }
        }
    }

    private static Set<String> keysBesideTime(List<String> names) {
        return names.stream()
                .filter(name -> !name.isBlank() && !Names.suggestsTime(name))
                .map(Names::key)
                .collect(Collectors.toSet());
    }

    private static String spell(List<List<String>> choices) {
        return choices.stream().map(names -> String.join(",", names)).collect(Collectors.joining(" or "));
    }

    private static int score(Line line) {
        return line.filled() * 2 + (line.namesATime() ? 1 : 0);
    }

    /** The shortest list that names every cell in use, so a delimiter at the end of each line makes no column. */
    private static List<String> choose(List<List<String>> choices, @Nullable Line row, List<Line> lines) {
        if (row == null) {
            return choices.get(0);
        }
        int width = row.cells().size();
        int used = usedWidthFrom(
                row, lines.stream().filter(line -> line.cells().size() == width).toList());
        return choices.stream()
                .filter(names -> names.size() >= used && names.size() <= width)
                .min(Comparator.comparingInt(List::size))
                .orElseThrow(() -> new InvalidInputException("line " + row.number() + " has " + width
                        + " fields, but the names are " + spell(choices)
                        + "; give --names with one name for each field"));
    }

    /** A delimiter at the end of each line makes no column. */
    private static List<String> withoutUnusedEnd(Line header, List<Line> lines) {
        return header.names()
                .subList(
                        0, Math.min(usedWidthFrom(header, lines), header.cells().size()));
    }

    private static int usedWidthFrom(Line first, List<Line> lines) {
        return lines.stream()
                .filter(line -> line.number() >= first.number())
                .mapToInt(line -> usedWidth(line.cells()))
                .max()
                .orElseThrow();
    }

    private static int usedWidth(List<String> cells) {
        int used = cells.size();
        while (used > 0 && cells.get(used - 1).isBlank()) {
            used--;
        }
        return used;
    }
}

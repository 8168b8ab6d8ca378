package io.ticklake.importer.internal.map;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a file keeps its symbol: in a field, or else it is the same for all rows.
 *
 * @param field the field, or -1
 */
record SymbolColumn(int field, @Nullable String constant) {
    private static final Pattern TICKER = Pattern.compile("[A-Z^][A-Z0-9./=_-]{1,19}");
    private static final Pattern LEADING_TICKER =
            Pattern.compile("([A-Z][A-Z0-9]*(?:[._-][A-Z][A-Z0-9]*)*)(?:[^\\p{L}\\p{N}].*)?");

    /** Follows the settings, then the names of the columns, then the name of the file. A guess is noted. */
    static SymbolColumn find(
            List<String> names,
            RawRows sample,
            Settings settings,
            String path,
            String tableColumn,
            List<String> notes) {
        if (settings.isOwn("symbol") && settings.isOwn("symbol-column")) {
            throw new InvalidInputException("give --symbol or --symbol-column, not both");
        } else if (settings.text("symbol").isPresent() && !settings.isOwn("symbol-column")) {
            return new SymbolColumn(-1, settings.text("symbol").orElseThrow());
        }
        for (List<String> choice : settings.choices("symbol-column")) {
            int field = Names.indexOf(names, String.join(",", choice));
            if (field >= 0) {
                return new SymbolColumn(field, null);
            }
        }
        if (settings.isOwn("symbol-column")) {
            throw Reading.unknownColumn(
                    "--symbol-column", settings.text("symbol-column").orElseThrow(), names);
        }
        String named = settings.named(path).map(NamePattern.Match::symbol).orElse(null);
        if (named != null) {
            return new SymbolColumn(-1, named);
        }
        int field = Names.indexOf(names, tableColumn);
        field = field >= 0 ? field : byName(names);
        if (field >= 0) {
            return new SymbolColumn(field, null);
        }
        SymbolColumn guess = settings.text("name-pattern").isPresent() ? null : guess(names, sample, path, notes);
        if (guess == null) {
            throw new InvalidInputException("no symbol column was found among " + String.join(", ", names)
                    + settings.text("name-pattern")
                            .map(pattern -> ", and the file's name gives none by " + pattern)
                            .orElse("")
                    + "; give --symbol-column COL, --symbol NAME or --name-pattern '{symbol}_*'");
        }
        return guess;
    }

    private static int byName(List<String> names) {
        int best = names.stream().mapToInt(Names::symbolRank).min().orElseThrow();
        List<String> found =
                names.stream().filter(name -> Names.symbolRank(name) == best).toList();
        if (best == Integer.MAX_VALUE) {
            return -1;
        } else if (found.size() > 1) {
            throw new InvalidInputException(
                    "the symbol may be in " + String.join(" or ", found) + "; choose with --symbol-column");
        }
        return names.indexOf(found.get(0));
    }

    /** An "id" of repeating tickers; or, if no column could hold the symbol, a ticker that starts the file's name. */
    private static @Nullable SymbolColumn guess(List<String> names, RawRows sample, String path, List<String> notes) {
        boolean tickersInColumn = false;
        for (int field = 0; field < names.size(); field++) {
            List<String> values = TimeColumns.firstValues(sample, field);
            if (values.stream().filter(TICKER.asMatchPredicate()).count() * 2 > values.size()) {
                if (Names.key(names.get(field)).equals("id")
                        && Set.copyOf(values).size() < values.size()) {
                    notes.add("The symbol was taken from the column '" + names.get(field)
                            + "'; --symbol-column chooses another");
                    return new SymbolColumn(field, null);
                }
                tickersInColumn |= !Names.isDetail(names.get(field));
            }
        }
        Matcher ticker = LEADING_TICKER.matcher(Names.stem(path));
        if (tickersInColumn || !ticker.matches()) {
            return null;
        }
        notes.add("The symbol " + ticker.group(1) + " was taken from the file's name; --symbol gives another");
        return new SymbolColumn(-1, ticker.group(1));
    }
}

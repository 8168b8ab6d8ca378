package io.ticklake.importer.internal.load;

import io.ticklake.Filter;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.BytesVector;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** The ticks that a load is to replace, and whether its rows can be meant to take their place. */
public final class ReplacedRows {
    private static final int MAX_SHOWN = 3;

    private final Filter filter;
    private final Set<String> newSymbols = new HashSet<>();

    ReplacedRows(Filter filter) {
        this.filter = filter;
    }

    /** What a dry run says. */
    public static String describe(Snapshot table, Filter filter) {
        Scan old = table.scan().where(filter).onMissingSymbols(missing -> {});
        return String.format(
                Locale.ROOT,
                "--replace would remove %s of %s",
                count(old.count(), "row"),
                count(old.distinctSymbols().size(), "symbol"));
    }

    static InvalidInputException withoutRows(String cause) {
        return new InvalidInputException(cause
                + ", so --replace would only remove ticks. Nothing was changed; the command delete removes ticks");
    }

    /** Notes the symbols of new rows. */
    void addSymbols(BytesVector symbols) {
        boolean[] seen = new boolean[symbols.pool().size()];
        for (int row = 0; row < symbols.size(); row++) {
            int id = symbols.ids()[row];
            if (!seen[id]) {
                seen[id] = true;
                newSymbols.add(symbols.pool().stringOf(id));
            }
        }
    }

    /** Refuses to go on if most symbols that lose rows would get none back, as when a fix of one replaces a whole day. */
    void requireMostSymbolsKept(Snapshot table) {
        Scan old = table.scan().where(filter).onMissingSymbols(missing -> {});
        List<String> symbols = old.distinctSymbols();
        List<String> lost =
                symbols.stream().filter(symbol -> !newSymbols.contains(symbol)).toList();
        if (2 * lost.size() > symbols.size()) {
            Filter narrower = Filter.in(table.spec().symbolColumn(), new TreeSet<>(newSymbols));
            throw new InvalidInputException("--replace would remove " + count(old.count(), "row") + " of "
                    + count(symbols.size(), "symbol") + ", and the files bring none for " + lost.size() + " of them ("
                    + String.join(", ", lost.subList(0, Math.min(MAX_SHOWN, lost.size())))
                    + (lost.size() > MAX_SHOWN ? ", ..." : "")
                    + "). Nothing was changed; narrow it to the files' symbols"
                    + (newSymbols.size() <= MAX_SHOWN ? " with --replace \"" + filter.and(narrower) + "\"" : "")
                    + ", or give --force");
        }
    }

    private static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}

package io.ticklake.importer.internal.detect;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.SymbolMapping;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.setting.NamePattern;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.internal.TableFacts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds a file's symbol: by the settings, then the names of its columns, then what it says of itself, then its own name. */
final class SymbolDetector {
    private static final Pattern TICKER = Pattern.compile("[A-Z^][A-Z0-9./=_-]{1,19}");
    private static final Pattern SUFFIX = Pattern.compile("(sym|symbol|ticker)?suffix");
    private static final Pattern SIDE = Pattern.compile("BUY|SELL|BID|ASK");

    private final Sample sample;
    private final Settings settings;
    private final List<String> names;
    private final IntPredicate eligible;

    /** Only {@code eligible} fields are searched for the symbol. The others fill ordinary columns of the table. */
    SymbolDetector(Sample sample, IntPredicate eligible) {
        this.sample = sample;
        this.settings = sample.settings;
        this.names = sample.names;
        this.eligible = eligible;
    }

    /** The symbol, or empty if only the file's name could give it. */
    Optional<SymbolMapping> inFileOrSettings(String tableColumn) {
        if (settings.isOwn(Setting.SYMBOL) && settings.isOwn(Setting.SYMBOL_COLUMN)) {
            throw new InvalidInputException("give --symbol or --symbol-column, not both");
        } else if (settings.text(Setting.SYMBOL).isPresent() && !settings.isOwn(Setting.SYMBOL_COLUMN)) {
            return settings.get(Setting.SYMBOL).map(SymbolMapping.Constant::new);
        }
        Optional<String> inPath = settings.named(sample.path).map(NamePattern.Match::symbol);
        boolean patternWins =
                inPath.isPresent() && settings.isOwn(Setting.NAME_PATTERN) && !settings.isOwn(Setting.SYMBOL_COLUMN);
        List<Integer> given = patternWins ? List.of() : sample.chosen(Setting.SYMBOL_COLUMN, field -> true);
        if (!given.isEmpty()) {
            requireNoSuffixLeft(given);
            return Optional.of(new SymbolMapping.Fields(given));
        }
        if (inPath.isPresent()) {
            return inPath.map(SymbolMapping.Constant::new);
        }
        Optional<Integer> named =
                byName(sample.facts.map(TableFacts::symbolColumn).orElse(tableColumn));
        Optional<Integer> field = named.isPresent() ? named : byValues();
        return field.isPresent() ? Optional.of(new SymbolMapping.Fields(withSuffix(field.get()))) : inProperties();
    }

    /**
     * The last resort. It is refused if some column may hold the symbol, or if the table's other files gave theirs
     * otherwise.
     */
    SymbolMapping inFileName(TimeMapping time) {
        boolean tickersInColumn = !sample.fieldsWhere(field -> sample.mostlyMatches(field, TICKER)
                        && !Names.isDetail(names.get(field))
                        && !sample.fields.get(field).partition()
                        && !time.fields().all().contains(field))
                .isEmpty();
        String unlike = settings.text(Setting.NAME_PATTERN)
                .map(pattern -> ", and the file's name gives none by " + pattern)
                .or(() -> settings.text(Setting.SYMBOL_COLUMN)
                        .map(column -> ", though other files have theirs in " + column))
                .orElse(sample.mustBeGiven(Setting.SYMBOL) ? ", and earlier files were given theirs" : "");
        Optional<String> ticker = tickersInColumn || !unlike.isEmpty()
                ? Optional.empty()
                : FileNameSymbol.of(sample.path, SampleTimes.ofFirstRows(sample, time));
        if (ticker.isEmpty()) {
            throw new InvalidInputException("no symbol column was found among " + String.join(", ", names) + unlike
                    + "; give --symbol-column COL, --symbol NAME or "
                    + Setting.NAME_PATTERN.with(FileNameSymbol.patternFor(sample.path)));
        }
        sample.notes.add("The symbol " + ticker.get() + " was taken from the file's name; --symbol gives another");
        return new SymbolMapping.Constant(ticker.get());
    }

    private Optional<Integer> byName(String tableColumn) {
        int own = Names.indexOf(names, tableColumn);
        if (own >= 0) {
            return Optional.of(own);
        }
        int best = sample.fieldsWhere(eligible).stream()
                .mapToInt(this::rankOf)
                .min()
                .orElse(Integer.MAX_VALUE);
        List<Integer> found = sample.fieldsWhere(eligible.and(field -> rankOf(field) == best));
        if (best == Integer.MAX_VALUE) {
            return Optional.empty();
        } else if (found.size() > 1) {
            throw new InvalidInputException("the symbol may be in " + sample.joinNames(found, " or ") + "; choose with "
                    + found.stream()
                            .map(field -> Setting.SYMBOL_COLUMN.with(names.get(field)))
                            .collect(Collectors.joining(" or ")));
        }
        return Optional.of(found.get(0));
    }

    /** An instrument's id is its symbol only if it is no number. */
    private int rankOf(int field) {
        boolean numbered = Names.key(names.get(field)).equals("instrumentid")
                && sample.firstValues(field).stream().allMatch(value -> value.matches("\\d+"));
        return numbered ? Integer.MAX_VALUE : Names.symbolRank(names.get(field));
    }

    /** An {@code id} of tickers that repeat, or the {@code s} of an exchange's stream. */
    private Optional<Integer> byValues() {
        Optional<Integer> found = sample
                .fieldsWhere(field -> {
                    List<String> values = sample.firstValues(field);
                    String key = Names.key(names.get(field));
                    return (key.equals("s")
                                    || (key.equals("id") && Set.copyOf(values).size() < values.size()))
                            && sample.mostlyMatches(field, TICKER)
                            && !sample.mostlyMatches(field, SIDE);
                })
                .stream()
                .findFirst();
        found.ifPresent(field -> sample.notes.add(
                "The symbol was taken from the column '" + names.get(field) + "'; --symbol-column chooses another"));
        return found;
    }

    private Optional<SymbolMapping> inProperties() {
        return sample.source.properties().entrySet().stream()
                .filter(property -> Names.suggestsSymbol(property.getKey())
                        && !property.getValue().isBlank())
                .min(Comparator.comparingInt(property -> Names.symbolRank(property.getKey())))
                .map(property -> new SymbolMapping.Constant(property.getValue()));
    }

    private List<Integer> withSuffix(int root) {
        List<Integer> fields = new ArrayList<>(List.of(root));
        fields.addAll(suffixesBeside(List.of(root)));
        return fields;
    }

    /** Without its suffix, the share classes of a company would be one symbol. */
    private void requireNoSuffixLeft(List<Integer> given) {
        List<Integer> suffixes = suffixesBeside(given);
        if (!suffixes.isEmpty()) {
            String suffix = names.get(suffixes.get(0));
            throw new InvalidInputException("column '" + suffix + "' may be part of the symbol; give "
                    + Setting.SYMBOL_COLUMN.with(sample.joinNames(given, ",") + "," + suffix) + " if it is, or else "
                    + Setting.TYPE.with(suffix + "=string"));
        }
    }

    private List<Integer> suffixesBeside(List<Integer> symbol) {
        return sample.fieldsWhere(field -> eligible.test(field)
                && !symbol.contains(field)
                && SUFFIX.matcher(Names.key(names.get(field))).matches()
                && settings.get(Setting.TYPE, names.get(field)).isEmpty());
    }
}

package io.ticklake.importer.internal.ledger;

import io.ticklake.Filter;
import io.ticklake.importer.internal.setting.NamePattern;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The options that decide which ticks a file's bytes give.
 *
 * @param fromPattern the symbol and date that a name pattern finds in the path, as {@code symbol|date}; empty without a match
 * @param fromOptions the symbol and date that options give outright; empty if none does
 * @param part which of the file's tables is read: its key, or the cells of its records' prefix
 * @param keeps whether a column is loaded
 */
public record Selection(
        String fromPattern,
        String fromOptions,
        List<String> part,
        @Nullable Filter where,
        Predicate<String> keeps) {
    public static Selection of(Settings file, String fullName) {
        StringJoiner fromOptions = new StringJoiner("|");
        for (Setting<?> setting : List.of(Setting.SYMBOL, Setting.DATE)) {
            file.text(setting).ifPresent(value -> fromOptions.add(setting.name() + "=" + value));
        }
        NamePattern.Match match = file.named(fullName).orElse(null);
        String fromPattern = match == null ? "" : match.symbol() + "|" + match.date();
        return new Selection(fromPattern, fromOptions.toString(), file.part(), file.where(), file::keeps);
    }

    /** A hash of what the options state of symbol and date, or empty if they say nothing. */
    String statedValues() {
        return Hashes.of(fromOptions.isEmpty() ? fromPattern : fromPattern + "|" + fromOptions);
    }

    Rows rows() {
        return new Rows(
                part.stream().map(Hashes::shortOf).collect(Collectors.joining()),
                where == null ? "" : Hashes.shortOf(where.toString()));
    }

    /**
     * Which rows of a file were taken, as hashes that are empty for all rows.
     *
     * @param part the hashes of the prefix's cells, joined. That of {@code D} is thus the start of that of {@code D,DREGION}.
     */
    record Rows(String part, String filter) {
        boolean covers(Rows other) {
            return other.part.startsWith(part) && (filter.isEmpty() || filter.equals(other.filter));
        }

        boolean mayOverlap(Rows other) {
            return part.startsWith(other.part) || other.part.startsWith(part);
        }
    }
}

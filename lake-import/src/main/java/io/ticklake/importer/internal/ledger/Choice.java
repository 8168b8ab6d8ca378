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
 * @param named the symbol and date that a name pattern finds in the path, as {@code symbol|date}; empty without a match
 * @param given the symbol and date that options give outright; empty if none does
 * @param part which of the file's tables is read: its key, or the cells of its records' prefix
 * @param keeps whether a column is loaded
 */
public record Choice(
        String named,
        String given,
        List<String> part,
        @Nullable Filter where,
        Predicate<String> keeps) {
    public static Choice of(Settings file, String fullName) {
        StringJoiner given = new StringJoiner("|");
        for (Setting<?> setting : List.of(Setting.SYMBOL, Setting.DATE)) {
            file.text(setting).ifPresent(value -> given.add(setting.name() + "=" + value));
        }
        NamePattern.Match match = file.named(fullName).orElse(null);
        String named = match == null ? "" : match.symbol() + "|" + match.date();
        return new Choice(named, given.toString(), file.part(), file.where(), file::keeps);
    }

    /** A hash of what the options say of symbol and date, or empty if they say nothing. */
    String asked() {
        return Hashes.identity(given.isEmpty() ? named : named + "|" + given);
    }

    Rows rows() {
        return new Rows(
                part.stream().map(Hashes::setting).collect(Collectors.joining()),
                where == null ? "" : Hashes.setting(where.toString()));
    }

    /**
     * Which rows of a file were taken, as hashes that are empty for all rows.
     *
     * @param part one hash after the other, so that a wider part starts a narrower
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

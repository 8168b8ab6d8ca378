package io.ticklake.importer.internal.detect;

import io.ticklake.ColumnType;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.SpecFit;
import java.util.List;

/** The columns that tell a source's series apart: those that a setting names, or else those that an export declares. */
final class SeriesColumns {
    private final Sample sample;
    private final OtherColumns others;

    SeriesColumns(Sample sample, OtherColumns others) {
        this.sample = sample;
        this.others = others;
    }

    /** Whether a pattern matches a column's name in the table or in the file. */
    static boolean isNamed(OtherColumns.FileColumn other, Sample sample, List<String> patterns) {
        return patterns.stream()
                .anyMatch(pattern -> Names.matches(pattern, other.name(), sample.names.get(other.field())));
    }

    /** Gives them to a new table. */
    TableSpec applyTo(TableSpec spec) {
        List<String> columns = sample.settings.text(Setting.SERIES).isPresent() ? named() : declared();
        for (String column : columns) {
            ColumnType type = spec.schema().column(column).type();
            if (!ColumnMeanings.fitsSeries(type)) {
                throw new InvalidInputException("'" + column + "' is " + type
                        + ", and a series column is a string, an integer or a boolean; give "
                        + Setting.TYPE.with(column + "=string"));
            }
        }
        return spec.series(columns.toArray(String[]::new));
    }

    /** Refuses a table that has others than the user names, or that would merge an export's series unasked. */
    void requireFits(TableSpec table) {
        if (!sample.settings.isOwn(Setting.SERIES)) {
            SpecFit.mergedSeries(declared(), table).ifPresent(column -> {
                throw new InvalidInputException(
                        "it has a series for each '" + column + "', which the table would merge;"
                                + " import it into a new table, or leave that column out with --columns");
            });
            return;
        }
        List<String> named = named();
        if (named.size() != table.seriesColumns().size()
                || named.stream().anyMatch(name -> Names.indexOf(table.seriesColumns(), name) < 0)) {
            throw new InvalidInputException("the table has the series columns " + table.seriesColumns() + ", and "
                    + Setting.SERIES + " can change that only for a new table");
        }
    }

    /** By their names in the table. A preset may name columns that this file lacks. */
    private List<String> named() {
        List<String> patterns = sample.settings.list(Setting.SERIES);
        for (String pattern : patterns) {
            if (sample.settings.isOwn(Setting.SERIES)
                    && matching(List.of(pattern)).isEmpty()) {
                throw new InvalidInputException("'" + pattern
                        + "' is the time or the symbol, or is left out, so it cannot" + " serve for " + Setting.SERIES);
            }
        }
        return matching(patterns);
    }

    private List<String> matching(List<String> patterns) {
        return others.all.stream()
                .filter(other -> other.kept() && isNamed(other, sample, patterns))
                .map(OtherColumns.FileColumn::name)
                .toList();
    }

    /** By their names in the table, as far as they are kept. */
    private List<String> declared() {
        List<String> inExport =
                sample.facts.map(facts -> facts.meanings().series()).orElse(List.of());
        return others.all.stream()
                .filter(other -> other.kept() && inExport.contains(sample.names.get(other.field())))
                .map(OtherColumns.FileColumn::name)
                .toList();
    }
}

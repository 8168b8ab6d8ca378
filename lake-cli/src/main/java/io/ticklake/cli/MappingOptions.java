package io.ticklake.cli;

import io.ticklake.importer.Mapping;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a {@link Mapping}. Each is the setting of the same name. */
final class MappingOptions {
    private final Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--preset",
            paramLabel = "P",
            description =
                    "aemo, binance, bitmex, databento, histdata, kraken, lean, lobster, metatrader5, taq, tardis, or a file of your own.")
    @Nullable
    String preset;

    @Option(
            names = "--type",
            paramLabel = "COL=TYPE",
            description = "A column's type in a new table, such as price=decimal(18,2).")
    Map<String, String> types = new LinkedHashMap<>();

    @Option(
            names = "--scale",
            paramLabel = "COL=N",
            description = "Divide a column by a power of ten: price=10000, or price=4 for four decimals.")
    Map<String, String> scales = new LinkedHashMap<>();

    @Option(
            names = "--null",
            paramLabel = "COL=TEXT",
            description = "A placeholder that stands for null, such as bid=0.")
    Map<String, String> nulls = new LinkedHashMap<>();

    Mapping mapping() {
        Mapping mapping = preset == null
                ? Mapping.automatic()
                : preset.matches(".*[./\\\\].*") ? Mapping.preset(Path.of(preset)) : Mapping.preset(preset);
        types.forEach((column, type) -> settings.put("type." + column, type));
        scales.forEach((column, scale) -> settings.put("scale." + column, scale));
        nulls.forEach((column, text) -> settings.put("null." + column, text));
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            mapping = mapping.set(setting.getKey(), setting.getValue());
        }
        return mapping;
    }

    @Option(
            names = "--time",
            paramLabel = "COL[,COL]",
            description = "The time column, or the date and time columns. One of AM and PM may follow.")
    void time(String value) {
        settings.put("time", value);
    }

    @Option(
            names = "--time-format",
            paramLabel = "F",
            description = "epoch-s|ms|us|ns, midnight-s|ms|us|ns, clock, day-first, month-first, or a pattern.")
    void timeFormat(String value) {
        settings.put("time-format", value);
    }

    @Option(names = "--zone", paramLabel = "Z", description = "The zone of times that have none; UTC by default.")
    void zone(String value) {
        settings.put("zone", value);
    }

    @Option(names = "--date", paramLabel = "D", description = "The date of times that have none.")
    void date(String value) {
        settings.put("date", value);
    }

    @Option(names = "--symbol-column", paramLabel = "COL", description = "The column that holds the symbol.")
    void symbolColumn(String value) {
        settings.put("symbol-column", value);
    }

    @Option(names = "--symbol", paramLabel = "NAME", description = "The symbol of every row.")
    void symbol(String value) {
        settings.put("symbol", value);
    }

    @Option(
            names = "--name-pattern",
            paramLabel = "P",
            description = "Take symbol or date from file names, as in '{symbol}_{date}_*'.")
    void namePattern(String value) {
        settings.put("name-pattern", value);
    }

    @Option(names = "--sequence", paramLabel = "COL", description = "The column that holds the feed's own order.")
    void sequence(String value) {
        settings.put("sequence", value);
    }

    @Option(names = "--names", paramLabel = "A,B,C", description = "Column names for a file without a header.")
    void names(String value) {
        settings.put("names", value);
    }

    @Option(names = "--columns", paramLabel = "A,B", description = "Keep only these columns, beside time and symbol.")
    void columns(String value) {
        settings.put("columns", value);
    }

    @Option(names = "--where", paramLabel = "EXPR", description = "Keep only the rows that pass.")
    void where(String value) {
        settings.put("where", value);
    }

    @Option(
            names = "--records",
            paramLabel = "PREFIX",
            description = "In a report of mixed records, read those that start so: D,DREGION.")
    void records(String value) {
        settings.put("records", value);
    }

    @Option(names = "--key", paramLabel = "K", description = "The frame to read from an HDF5 file.")
    void key(String value) {
        settings.put("key", value);
    }

    @Option(
            names = "--delimiter",
            paramLabel = "C",
            description = "The delimiter, if not a comma, semicolon, tab or pipe.")
    void delimiter(String value) {
        settings.put("delimiter", value);
    }

    @Option(names = "--decimal", paramLabel = "MARK", description = "point or comma, where the numbers leave it open.")
    void decimal(String value) {
        settings.put("decimal", value);
    }

    @Option(names = "--encoding", paramLabel = "E", description = "The encoding of text; UTF-8 by default.")
    void encoding(String value) {
        settings.put("encoding", value);
    }

    @Option(names = "--skip-lines", paramLabel = "N", description = "Pass over this many lines at the top.")
    void skipLines(String value) {
        settings.put("skip-lines", value);
    }

    @Option(
            names = "--keep-spaces",
            paramLabel = "A,B",
            description = "Keep the spaces around the text of these columns.")
    void keepSpaces(String value) {
        settings.put("keep-spaces", value);
    }
}

package io.ticklake.cli;

import io.ticklake.importer.Mapping;
import io.ticklake.store.internal.Locations;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that make a {@link Mapping}. Each is the setting of the same name. They are numbered for the help, since
 * reflection gives methods in no fixed order.
 */
final class MappingOptions {
    private final Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            order = 1,
            names = "--preset",
            paramLabel = "P",
            description =
                    "aemo, binance, bitmex, databento, histdata, kraken, lean, lobster, metatrader5, taq, tardis, or a file of your own.")
    @Nullable
    String preset;

    @Option(
            order = 2,
            names = "--type",
            paramLabel = "COL=TYPE",
            description = "A column's type in a new table, such as price=decimal(18,2).")
    Map<String, String> types = new LinkedHashMap<>();

    @Option(
            order = 3,
            names = "--scale",
            paramLabel = "COL=N",
            description = "Divide a column by a power of ten: price=10000, or price=4 for four decimals.")
    Map<String, String> scales = new LinkedHashMap<>();

    @Option(
            order = 4,
            names = "--null",
            paramLabel = "COL=TEXT",
            description = "A placeholder that stands for null, such as bid=0.")
    Map<String, String> nulls = new LinkedHashMap<>();

    /** The file after {@code --preset}, unless that names a built-in one. */
    Optional<Path> presetFile() {
        return Optional.ofNullable(preset)
                .filter(name -> name.matches(".*[./\\\\].*"))
                .map(name -> Locations.localPath(name, "A preset"));
    }

    Mapping mapping() {
        Mapping mapping = presetFile()
                .map(Mapping::preset)
                .orElseGet(() -> preset == null ? Mapping.automatic() : Mapping.preset(preset));
        types.forEach((column, type) -> settings.put("type." + column, type));
        scales.forEach((column, scale) -> settings.put("scale." + column, scale));
        nulls.forEach((column, text) -> settings.put("null." + column, text));
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            mapping = mapping.set(setting.getKey(), setting.getValue());
        }
        return mapping;
    }

    @Option(
            order = 5,
            names = "--time",
            paramLabel = "COL[,COL]",
            description = "The time column, or the date and time columns. One of AM and PM may follow.")
    void time(String value) {
        settings.put("time", value);
    }

    @Option(
            order = 6,
            names = "--time-format",
            paramLabel = "F",
            description = "epoch-s|ms|us|ns, midnight-s|ms|us|ns, clock, day-first, month-first, or a pattern.")
    void timeFormat(String value) {
        settings.put("time-format", value);
    }

    @Option(
            order = 7,
            names = "--zone",
            paramLabel = "Z",
            description = "The zone of times that have none, and of a new table's dates; UTC by default.")
    void zone(String value) {
        settings.put("zone", value);
    }

    @Option(order = 8, names = "--date", paramLabel = "D", description = "The date of times that have none.")
    void date(String value) {
        settings.put("date", value);
    }

    @Option(order = 9, names = "--symbol-column", paramLabel = "COL", description = "The column that holds the symbol.")
    void symbolColumn(String value) {
        settings.put("symbol-column", value);
    }

    @Option(order = 10, names = "--symbol", paramLabel = "NAME", description = "The symbol of every row.")
    void symbol(String value) {
        settings.put("symbol", value);
    }

    @Option(
            order = 11,
            names = "--name-pattern",
            paramLabel = "P",
            description = "Take symbol or date from file names, as in '{symbol}_{date}_*'.")
    void namePattern(String value) {
        settings.put("name-pattern", value);
    }

    @Option(
            order = 12,
            names = "--sequence",
            paramLabel = "COL",
            description = "The column that holds the feed's own order.")
    void sequence(String value) {
        settings.put("sequence", value);
    }

    @Option(
            order = 13,
            names = "--names",
            paramLabel = "A,B,C",
            description = "Column names for a file without a header.")
    void names(String value) {
        settings.put("names", value);
    }

    @Option(
            order = 14,
            names = "--columns",
            paramLabel = "A,B",
            description = "Keep only these columns, beside time and symbol.")
    void columns(String value) {
        settings.put("columns", value);
    }

    @Option(order = 15, names = "--where", paramLabel = "EXPR", description = "Keep only the rows that pass.")
    void where(String value) {
        settings.put("where", value);
    }

    @Option(
            order = 16,
            names = "--records",
            paramLabel = "PREFIX",
            description = "In a report of mixed records, read those that start so: D,DREGION.")
    void records(String value) {
        settings.put("records", value);
    }

    @Option(order = 17, names = "--key", paramLabel = "K", description = "The frame to read from an HDF5 file.")
    void key(String value) {
        settings.put("key", value);
    }

    @Option(
            order = 18,
            names = "--delimiter",
            paramLabel = "C",
            description = "The delimiter, if not a comma, semicolon, tab or pipe.")
    void delimiter(String value) {
        settings.put("delimiter", value);
    }

    @Option(
            order = 19,
            names = "--decimal",
            paramLabel = "MARK",
            description = "point or comma, where the numbers leave it open.")
    void decimal(String value) {
        settings.put("decimal", value);
    }

    @Option(order = 20, names = "--encoding", paramLabel = "E", description = "The encoding of text; UTF-8 by default.")
    void encoding(String value) {
        settings.put("encoding", value);
    }

    @Option(order = 21, names = "--skip-lines", paramLabel = "N", description = "Pass over this many lines at the top.")
    void skipLines(String value) {
        settings.put("skip-lines", value);
    }

    @Option(
            order = 22,
            names = "--keep-spaces",
            paramLabel = "A,B",
            description = "Keep the spaces around the text of these columns.")
    void keepSpaces(String value) {
        settings.put("keep-spaces", value);
    }
}

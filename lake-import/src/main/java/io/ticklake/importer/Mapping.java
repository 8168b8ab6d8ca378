package io.ticklake.importer;

import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.setting.Preset;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.UserSettings;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;

/**
 * How a file's columns become a table's. An ordinary file with a header needs only {@link #automatic()}; each
 * refinement states one thing that would otherwise be told from the file, and returns a new mapping.
 *
 * <p>A mapping is plain data: settings under the names of the command line's options. A preset is a text file of {@code
 * name = value} lines, on top of which refinements apply. Columns are named without regard to letter case or
 * punctuation, and {@code *} stands for any text in the name of a column that is typed, scaled or given a null.
 *
 * <p>Immutable. A value that cannot be read is an {@link InvalidInputException} at once, and a column that a file lacks
 * when that file is loaded.
 */
public final class Mapping {
    private final UserSettings settings;

    private Mapping(UserSettings settings) {
        this.settings = settings;
    }

    /** Follows the mapping that the table remembers, tells the rest from the file, and refuses what is ambiguous. */
    public static Mapping automatic() {
        return new Mapping(new UserSettings(null, Map.of()));
    }

    /**
     * A vendor's format. It takes the place of a remembered mapping that has another; {@code none} sets that aside too.
     *
     * @throws InvalidInputException that lists the built-in presets, unless this is one of them
     */
    public static Mapping preset(String name) {
        return new Mapping(new UserSettings(Preset.builtIn(name), Map.of()));
    }

    /**
     * A preset of the user's own, which is read now.
     *
     * @throws InvalidInputException if the file cannot be read, or naming the line that is wrong
     */
    public static Mapping preset(Path file) {
        return new Mapping(new UserSettings(Preset.read(file), Map.of()));
    }

    /** Sets anything by the name that it has in a preset, such as {@code scale.price} or {@code null.bid}. */
    public Mapping set(String name, String value) {
        return new Mapping(settings.with(name, value));
    }

    /** The column that holds the time. */
    public Mapping time(String column) {
        return set(Setting.TIME, column);
    }

    /** The two columns that hold the date and the time of day. */
    public Mapping time(String dateColumn, String timeColumn) {
        return set(Setting.TIME, dateColumn + "," + timeColumn);
    }

    /**
     * {@code epoch-} or {@code midnight-} with {@code s}, {@code ms}, {@code us} or {@code ns}; {@code clock} for
     * HHmmss and fraction digits; {@code dotnet}; {@code kdb}; {@code spreadsheet}; {@code day-first}; {@code
     * month-first}; or a {@code DateTimeFormatter} pattern.
     */
    public Mapping timeFormat(String format) {
        return set(Setting.TIME_FORMAT, format);
    }

    /**
     * The zone of times that have none. Without it they are in UTC, or are refused if the table's session or the file's
     * header points to another. A new table's dates are those of this zone, unless {@link Importer#session} says otherwise.
     */
    public Mapping zone(ZoneId zone) {
        return set(Setting.ZONE, zone.getId());
    }

    /** The date of times that have none. */
    public Mapping date(LocalDate date) {
        return set(Setting.DATE, date.toString());
    }

    /** The column that holds the symbol; or several with commas between them, whose values are joined by dots. */
    public Mapping symbolColumn(String column) {
        return set(Setting.SYMBOL_COLUMN, column);
    }

    /** The symbol of every row. */
    public Mapping symbol(String symbol) {
        return set(Setting.SYMBOL, symbol);
    }

    /** Takes the symbol, the date or a column from each file's path, as in {@code {exchange}/{symbol}_{date}_*.csv}. */
    public Mapping namePattern(String pattern) {
        return set(Setting.NAME_PATTERN, pattern);
    }

    /** The column that holds the feed's own order of ticks. */
    public Mapping sequence(String column) {
        return set(Setting.SEQUENCE, column);
    }

    /** The columns that tell a new table's {@link io.ticklake.TableSpec#series series} apart. An existing table must have these. */
    public Mapping series(String... columns) {
        return set(Setting.SERIES, String.join(",", columns));
    }

    /** Names the columns of a file that has no header. */
    public Mapping names(String... names) {
        return set(Setting.NAMES, String.join(",", names));
    }

    /** A column's type in a new table, in place of the one that its first values suggest. */
    public Mapping type(String column, ColumnType type) {
        return set(Setting.TYPE.key(column), type.toString());
    }

    /** Moves a column's decimal point to the left: 4 turns 1815200 into 181.52. */
    public Mapping scale(String column, int decimals) {
        return set(Setting.SCALE.key(column), "1e" + decimals);
    }

    /** Gives a column another name in the table. */
    public Mapping rename(String column, String name) {
        return set(Setting.RENAME.key(column), name);
    }

    /**
     * Computes a column from converted columns and from those computed before it, as in {@code with("mid", "(bid + ask) /
     * 2")}. It may replace any column but the time and the symbol, and cannot use {@code prev} or {@code fill}.
     */
    public Mapping with(String column, String expression) {
        return set(Setting.WITH.key(column), expression);
    }

    /** Keeps only these columns, beside the time and the symbol. */
    public Mapping columns(String... columns) {
        return set(Setting.COLUMNS, String.join(",", columns));
    }

    /** Keeps only the rows that pass. Columns have the table's names, and need not be among those that are kept. */
    public Mapping where(Filter filter) {
        return set(Setting.WHERE, filter.toString());
    }

    /** As {@link #where(Filter)}, with a condition that {@link Filter#parse} reads. */
    public Mapping where(String condition) {
        return where(Filter.parse(condition));
    }

    /** Reads only the records that start with these cells, such as {@code D,DREGION}, under their own header. */
    public Mapping records(String prefix) {
        return set(Setting.RECORDS, prefix);
    }

    /** Chooses the frame in an HDF5 file that holds several. */
    public Mapping key(String key) {
        return set(Setting.KEY, key);
    }

    /** The encoding of text files that have no byte-order mark; UTF-8 by default. */
    public Mapping encoding(Charset encoding) {
        return set(Setting.ENCODING, encoding.name());
    }

    UserSettings settings() {
        return settings;
    }

    private Mapping set(Setting<?> setting, String value) {
        return set(setting.name(), value);
    }
}

package io.ticklake.importer.internal.setting;

import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.value.BarCuts;
import io.ticklake.importer.internal.value.BarLength;
import io.ticklake.importer.internal.value.ClosedHours;
import io.ticklake.importer.internal.value.DateMeaning;
import io.ticklake.importer.internal.value.DateOrder;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.FixedPoint;
import io.ticklake.importer.internal.value.LineOrder;
import io.ticklake.importer.internal.value.Occurrence;
import io.ticklake.importer.internal.value.Stamp;
import io.ticklake.importer.internal.value.SummerTime;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.internal.EnumNames;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.FilterParser;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One thing that can be said about a file: its name, how its value is read, and its help. The command line's options, the
 * lines of a preset and {@code Mapping} all come from the constants here.
 */
public final class Setting<T> {
    private static final List<Setting<?>> ALL = new ArrayList<>();

    // The readers that several settings share.
    private static final Function<String, String> TEXT = String::strip;
    private static final Function<String, List<String>> LIST = SettingValues::list;
    private static final Function<String, List<List<String>>> CHOICES = SettingValues::choices;
    private static final Function<String, Integer> DECIMALS = SettingValues::scale;

    // The time.
    public static final Setting<List<List<String>>> TIME = option(
            "time",
            "COL[,COL]",
            CHOICES,
            "The time column, or the date and time columns. One of AM and PM, or of milliseconds, may follow.");
    public static final Setting<TimeFormat> TIME_FORMAT =
            option("time-format", "F", TimeFormat::parse, "How times are spelled: " + TimeFormat.CHOICES + ".");
    public static final Setting<DateOrder> DATE_ORDER =
            choice("date-order", DateOrder.class, "Which comes first in 03/06/2022");
    public static final Setting<ZoneId> ZONE =
            option("zone", "Z", SettingValues::zone, "The zone of times that have none, and of a new table's dates.");
    public static final Setting<String> ZONE_COLUMN =
            option("zone-column", "COL", TEXT, "The column that holds each row's zone, or its offset from UTC.");
    public static final Setting<LocalDate> DATE =
            define("date", "D", Use.ONE_IMPORT, SettingValues::date, "The date of times that have none.");
    public static final Setting<DateMeaning> DATE_IS =
            choice("date-is", DateMeaning.class, "What the date is, in a file that runs over midnight");
    public static final Setting<Occurrence> REPEATED_HOUR = define(
            "repeated-hour",
            "first|second",
            Use.ONE_IMPORT,
            text -> EnumNames.parse(Occurrence.class, "repeated-hour", text),
            "Which occurrence is meant of local times that a clock change repeats.");
    public static final Setting<LineOrder> ORDER =
            choice("order", LineOrder.class, "Which way the lines run, among ticks of one time");
    public static final Setting<List<List<String>>> SEQUENCE =
            option("sequence", "COL", CHOICES, "The column that holds the feed's own order.");
    public static final Setting<Optional<BarLength>> BARS = option(
            "bars",
            "LENGTH|none",
            SettingValues::bars,
            "The rows are bars of this length, such as 1m or 1d; or ticks.");
    public static final Setting<Stamp> STAMPED = choice("stamped", Stamp.class, "Which time of a bar the file gives");

    public static final Setting<BarCuts> BARS_CUT_AT = option(
            "bars-cut-at",
            "TIMES@ZONE",
            BarCuts::parse,
            "When the vendor cuts a bar short, such as at the close: 16:00@America/New_York; or none.");

    // The symbol.
    public static final Setting<List<List<String>>> SYMBOL_COLUMN = option(
            "symbol-column", "COL[,COL]", CHOICES, "The column that holds the symbol. Several are joined by dots.");
    public static final Setting<String> SYMBOL =
            define("symbol", "NAME", Use.ONE_IMPORT, SettingValues::validText, "The symbol of every row.");
    public static final Setting<List<NamePattern>> NAME_PATTERN = option(
            "name-pattern",
            "P",
            SettingValues::patterns,
            "Take the symbol, the date or a column from paths, as in '{exchange}/{symbol}_{date}_*'.");

    // The other columns.
    public static final Setting<List<String>> COLUMNS =
            option("columns", "A,B", LIST, "Keep only these columns, beside time and symbol.");
    public static final Setting<String> RENAME =
            option("rename", "COL=NEW", TEXT, "Give a column another name in the table.");
    public static final Setting<ColumnType> TYPE = option(
            "type", "COL=TYPE", ColumnType::parse, "A column's type in a new table, such as price=decimal(18,2).");
    public static final Setting<Integer> SCALE = option(
            "scale",
            "COL=N",
            DECIMALS,
            "Divide a column by a power of ten: price=10000, or price=4 for four decimals.");
    public static final Setting<List<String>> NULL = option(
            "null", "COL=TEXT", SettingValues::alternatives, "A placeholder that stands for null, such as bid=0.");
    public static final Setting<List<List<String>>> PRICE_COLUMN =
            option("price-column", "COL", CHOICES, "For a new table: the price that its bars use.");
    public static final Setting<List<List<String>>> SIZE_COLUMN =
            option("size-column", "COL", CHOICES, "For a new table: the size that its bars use.");
    public static final Setting<List<String>> SERIES =
            option("series", "COL,...", LIST, "For a new table: what tells a symbol's series apart, such as a venue.");
    public static final Setting<Expression> WITH = option(
            "with",
            "COL=EXPR",
            FilterParser::parseFormula,
            "Compute a column, or replace one, as in mid=(bid+ask)/2 or size=abs(size).");
    public static final Setting<Filter> WHERE = option("where", "EXPR", Filter::parse, "Keep only the rows that pass.");

    // The order book. The table records it, so the remembered mapping need not.
    public static final Setting<Expression> BOOK = define(
            "book",
            "ROLE=EXPR",
            Use.ONE_IMPORT,
            FilterParser::parseFormula,
            "For a new table: how its rows change an order book, as in add=\"action = 'A'\"; or none.");

    /** Sets the preset's book aside. On the command line it is {@link #BOOK} without a role. */
    public static final Setting<String> NO_BOOK = presetLine("book", "none", SettingValues::noBook);

    // How the file is laid out.
    public static final Setting<List<List<String>>> NAMES =
            option("names", "A,B,C", CHOICES, "Column names for a file without a header.");
    public static final Setting<String> RECORDS = option(
            "records",
            "PREFIX",
            TEXT,
            "Of mixed records, read those that start so, as D,DREGION; or a DBN file's of one schema.");
    public static final Setting<String> KEY = option("key", "K", TEXT, "The frame to read from an HDF5 file.");
    public static final Setting<Character> DELIMITER = option(
            "delimiter", "C", SettingValues::delimiter, "The delimiter, if not a comma, semicolon, tab or pipe.");
    public static final Setting<DecimalMark> DECIMAL =
            option("decimal", "MARK", SettingValues::decimalMark, "point or comma, where the numbers leave it open.");
    public static final Setting<Charset> ENCODING = option(
            "encoding", "E", Charset::forName, "The encoding of text without a byte-order mark; UTF-8 by default.");
    public static final Setting<Integer> SKIP_LINES =
            option("skip-lines", "N", Integer::parseUnsignedInt, "Pass over this many lines at the top.");
    public static final Setting<List<String>> KEEP_SPACES =
            option("keep-spaces", "A,B", LIST, "Keep the spaces around the text of these columns.");
    public static final Setting<Quotes> QUOTES =
            choice("quotes", Quotes.class, "Quotes are plain text, or may hold lines that look like rows");
    public static final Setting<Apostrophes> APOSTROPHES =
            choice("apostrophes", Apostrophes.class, "The apostrophe that guards text such as =A1 from spreadsheets");

    /** Why files of this name cannot be read, unless the user names their columns. */
    public static final Setting<String> REFUSE = presetLine("refuse", "TEXT", TEXT);

    /** What is never assumed for these files: {@code zone}, {@code symbol} or both. */
    public static final Setting<List<String>> NEEDS = presetLine("needs", "A,B", LIST);

    /** A header in whose place {@link #NAMES} hold. */
    public static final Setting<List<String>> HEADER = presetLine("header", "A,B,C", LIST);

    /** As {@link #SCALE}, for a column of whole numbers. One with a fraction is refused, as it may be scaled already. */
    public static final Setting<Integer> COUNTS = presetLine("counts", "COL=N", DECIMALS);

    /** As {@link #COUNTS}, for a vendor that also writes files of plain prices. The first rows tell which this is. */
    public static final Setting<Integer> SCALE_WHOLE = presetLine("scale-whole", "COL=N", DECIMALS);

    /** The column holds little-endian fixed point in 8 or 16 bytes, with this many decimals for each. */
    public static final Setting<FixedPoint> FIXED_POINT = presetLine("fixed-point", "COL=N,N", FixedPoint::parse);

    /** A row in which the column matches this regular expression is no trade, and bars leave it out. */
    public static final Setting<Pattern> NO_TRADE = presetLine("no-trade", "COL=REGEX", Pattern::compile);

    /** In rows where another column has a value, this one holds a status, which moves to a column of its own. */
    public static final Setting<List<String>> STATUS_WHEN =
            presetLine("status-when", "COL=COL,VALUE", SettingValues::pair);

    /** The regions whose summer time is added to {@link #ZONE}, for a vendor whose clock is no region's. */
    public static final Setting<SummerTime> SUMMER_TIME =
            presetLine("summer-time", "ZONE, YEAR ZONE", SummerTime::parse);

    /** A time of the week at which the market is closed, so that a tick there shows a wrong zone. */
    public static final Setting<ClosedHours> CLOSED = presetLine("closed", "DAY FROM-TO ZONE", ClosedHours::parse);

    /** What quotes in a text file are, if not the usual. */
    public enum Quotes {
        NONE,
        MULTILINE
    }

    /** What becomes of the apostrophe with which an export guards a formula. */
    public enum Apostrophes {
        KEEP,
        DROP
    }

    private enum Use {
        OPTION,
        /** An option that is about the files at hand, and that a table therefore does not remember. */
        ONE_IMPORT,
        PRESET_ONLY
    }

    private final String name;
    private final String label;
    private final Use use;
    private final Function<String, T> parser;
    private final String help;

    private Setting(String name, String label, Use use, Function<String, T> parser, String help) {
        this.name = name;
        this.label = label;
        this.use = use;
        this.parser = parser;
        this.help = help;
    }

    /** Those that the command line offers, in the order of its help. */
    public static List<Setting<?>> options() {
        return ALL.stream().filter(setting -> setting.use != Use.PRESET_ONLY).toList();
    }

    /** The setting of a key such as {@code zone} or {@code scale.price}. */
    public static Setting<?> of(String key) {
        for (Setting<?> setting : ALL) {
            if (setting.isKeyed() ? setting.columnIn(key) != null : setting.name.equals(key)) {
                return setting;
            }
        }
        throw new InvalidInputException("Unknown setting '" + key + "'; the settings are "
                + ALL.stream()
                        .map(setting ->
                                setting.isKeyed() ? setting.key(setting.label.replaceFirst("=.*", "")) : setting.name)
                        .sorted()
                        .collect(Collectors.joining(", ")));
    }

    public String name() {
        return name;
    }

    /** What stands for its value in the help. */
    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    /** Whether it is given for each column or role, under a {@link #key}. */
    public boolean isKeyed() {
        return label.contains("=");
    }

    public boolean isRemembered() {
        return use != Use.ONE_IMPORT;
    }

    /** The key under which it holds for one column. */
    public String key(String column) {
        return name + "." + column;
    }

    public T parse(String value) {
        if (value.isEmpty()) {
            throw new InvalidInputException("The setting '" + name + "' needs a value");
        }
        try {
            return parser.apply(value);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new InvalidInputException("'" + value + "' is not a value for " + name, e);
        }
    }

    /** The option with a value, as it is typed in a shell: the advice of a refusal. */
    public String with(Object value) {
        String text = value instanceof Enum<?> constant ? EnumNames.spell(constant) : value.toString();
        return this + " " + (text.matches("[\\w,.:/=+@-]+") ? text : "'" + text.replace("'", "'\\''") + "'");
    }

    /** The option's name. */
    @Override
    public String toString() {
        return "--" + name;
    }

    /** The column that a key of this setting names, or null if the key is another's. */
    @Nullable
    String columnIn(String key) {
        return key.startsWith(key("")) && key.length() > name.length() + 1 ? key.substring(name.length() + 1) : null;
    }

    private static <T> Setting<T> option(String name, String label, Function<String, T> parser, String help) {
        return define(name, label, Use.OPTION, parser, help);
    }

    private static <E extends Enum<E>> Setting<E> choice(String name, Class<E> type, String help) {
        String values =
                Arrays.stream(type.getEnumConstants()).map(EnumNames::spell).collect(Collectors.joining(", "));
        return option(name, "WORD", text -> EnumNames.parse(type, name, text), help + ": " + values + ".");
    }

    private static <T> Setting<T> presetLine(String name, String label, Function<String, T> parser) {
        return define(name, label, Use.PRESET_ONLY, parser, "");
    }

    private static <T> Setting<T> define(String name, String label, Use use, Function<String, T> parser, String help) {
        Setting<T> setting = new Setting<>(name, label, use, parser, help);
        ALL.add(setting);
        return setting;
    }
}

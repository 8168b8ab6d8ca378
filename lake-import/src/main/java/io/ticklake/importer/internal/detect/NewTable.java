package io.ticklake.importer.internal.detect;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.SymbolMapping;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.NumberText;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.TableFacts;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the spec of a new table from the first rows of a file, and from later files what those leave undecided. */
public final class NewTable {
    /** In order of preference, each as the keys of its names. */
    private static final List<String> PRICES = List.of("price", "(last|trade)(price|px)|last|ltp|px", "p");

    private static final List<String> SIZES =
            List.of("size", "(last|trade)?(size|qty|quantity)|shares|sz", "(last|trade)?(volume|vol)", "amount", "q|v");

    /** A volume that rises this often without ever falling is a running total, and no size. */
    private static final int RISING_SIZES = 10;

    private final FieldRoles roles;
    private final OtherColumns others;
    private final TableSpec template;
    private final List<RawRows> pieces;
    private final OtherColumns.@Nullable FileColumn sequence;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final Set<String> withoutValues = new HashSet<>();

    /**
     * The template gives the partitioning and the file options.
     *
     * @param session null to take it from the zone that was given, or else from the file
     */
    public NewTable(Sample sample, List<RawRows> pieces, TableSpec template, @Nullable Session session) {
        this.template = template.session(session != null ? session : sessionOf(sample, template));
        this.roles = new FieldRoles(sample, this.template, false);
        this.pieces = pieces;
        this.others = new OtherColumns(roles);
        ColumnTypes types = new ColumnTypes(roles, others.mark, pieces);
        ColumnType time = types.ofTime(template.timeColumn());
        add(Column.required(template.timeColumn(), time));
        add(Column.required(template.symbolColumn(), ColumnType.STRING));
        if (roles.bars && roles.barDetector.endField() < 0) {
            add(Column.required(BarColumns.END, time));
        }
        this.sequence = sequence();
        for (OtherColumns.FileColumn other : others.all) {
            if (sequence != null && other.name().equals(sequence.name())) {
                ColumnType declared = sample.facts.isPresent() ? types.of(other) : ColumnType.INT64;
                add(Column.required(other.name(), requireNonNullElse(other.type(), declared)));
            } else if (roles.bars && other.field() == roles.barDetector.endField()) {
                add(Column.required(other.name(), types.of(other).isTimestamp() ? types.of(other) : time));
            } else if (other.kept()) {
                add(Column.optional(other.name(), types.of(other)));
                if (types.hasNoValues(other)) {
                    withoutValues.add(other.name());
                }
            }
        }
        if (!others.noTrade().isEmpty()) {
            columns.putIfAbsent(OtherColumns.TRADE_FLAG, Column.optional(OtherColumns.TRADE_FLAG, ColumnType.BOOLEAN));
        }
    }

    /** Whether a later file could still change the outcome. */
    public boolean isUndecided() {
        return roles.symbolGuessed || !withoutValues.isEmpty();
    }

    /**
     * Takes from a later file the types of the columns that had no values. Refuses a symbol that was guessed from the first
     * file's name if the later one has a symbol column.
     */
    public void learnFrom(NewTable later) {
        if (roles.symbolGuessed && later.roles.symbol instanceof SymbolMapping.Fields) {
            throw new InvalidInputException("it has no symbol column, though " + later.roles.sample.path
                    + " has; import it by itself, with --symbol NAME");
        }
        for (Column column : later.columns.values()) {
            if (!later.withoutValues.contains(column.name()) && withoutValues.remove(column.name())) {
                columns.put(column.name().toLowerCase(Locale.ROOT), Column.optional(column.name(), column.type()));
            }
        }
    }

    public TableSpec spec() {
        ComputedColumns computed =
                new ComputedColumns(roles, others, pieces, new Schema(List.copyOf(columns.values())));
        TableSpec spec =
                template.schema(computed.schema()).looksAhead(TableFacts.looksAhead(roles.sample.source.properties()));
        if (roles.sample.facts.isPresent()) {
            spec = roles.sample.facts.get().applyTo(spec).session(template.session());
        }
        spec = spec.bars(roles.bars);
        String price = computed.namedBy(Setting.PRICE_COLUMN).orElse(null);
        String size = computed.namedBy(Setting.SIZE_COLUMN).orElse(null);
        price = price != null ? price : role(Setting.PRICE_COLUMN, PRICES, spec.priceColumn());
        size = size != null ? size : role(Setting.SIZE_COLUMN, SIZES, spec.sizeColumn());
        spec = sequence == null ? spec : spec.sequenceColumn(sequence.name());
        spec = price == null ? spec : spec.priceColumn(price);
        spec = size == null ? spec : spec.sizeColumn(size);
        spec = new SeriesColumns(roles.sample, others)
                .applyTo(others.noTrade().isEmpty() ? spec : spec.tradeFlagColumn(OtherColumns.TRADE_FLAG));
        return new BookColumns(roles, others).applyTo(spec);
    }

    private void add(Column column) {
        if (columns.putIfAbsent(column.name().toLowerCase(Locale.ROOT), column) != null) {
            throw new InvalidInputException(
                    "two columns would be called '" + column.name() + "'; give one another name with --rename");
        }
    }

    /** The column that a setting names, or that an export declares. */
    private OtherColumns.@Nullable FileColumn sequence() {
        Optional<OtherColumns.FileColumn> named = others.namedBy(Setting.SEQUENCE);
        if (named.isPresent() || roles.sample.facts.isEmpty()) {
            return named.orElse(null);
        }
        String declared = roles.sample.facts.get().sequenceColumn();
        return others.all.stream()
                .filter(other -> other.kept() && other.name().equals(declared))
                .findFirst()
                .orElse(null);
    }

    /** The column that a setting names; else the one that the file declares; else the only one with the likeliest name. */
    private @Nullable String role(
            Setting<List<List<String>>> setting, List<String> likelyNames, @Nullable String declared) {
        Optional<OtherColumns.FileColumn> given = others.namedBy(setting);
        if (given.isPresent() && given.get().kept()) {
            return given.get().name();
        } else if (declared != null || roles.bars || roles.sample.facts.isPresent()) {
            return declared;
        }
        for (String likely : likelyNames) {
            List<OtherColumns.FileColumn> found = others.all.stream()
                    .filter(other -> Names.key(other.name()).matches(likely) && isNumeric(other.name()))
                    .toList();
            if (!found.isEmpty()) {
                boolean sure = found.size() == 1
                        && (setting == Setting.SIZE_COLUMN ? mayBeSizes(found.get(0)) : hasPrices(found.get(0)));
                return sure ? found.get(0).name() : null;
            }
        }
        return null;
    }

    private boolean isNumeric(String name) {
        Column column = columns.get(name.toLowerCase(Locale.ROOT));
        return column != null && column.type().isNumeric();
    }

    /** A feed of quotes may have a column for the last price that it never fills. */
    private boolean hasPrices(OtherColumns.FileColumn other) {
        return other.name().equals("price")
                || roles.sample.firstValues(other.field()).stream().anyMatch(value -> value.matches(".*[1-9].*"));
    }

    /** Snapshots carry the day's volume so far, which never falls for a symbol. */
    private boolean mayBeSizes(OtherColumns.FileColumn other) {
        Sample sample = roles.sample;
        NumberText number = new NumberText(others.mark);
        Cells sizes = sample.rows.text(other.field());
        IntFunction<String> symbols = sample.symbolsOf(roles.symbol);
        Map<String, Double> last = new HashMap<>();
        int rises = 0;
        for (int row = 0; row < sample.rows.size() && rises < RISING_SIZES; row++) {
            if (sizes.moveTo(row) && number.read(sizes)) {
                double before =
                        requireNonNullElse(last.put(symbols.apply(row), number.magnitude()), number.magnitude());
                if (number.magnitude() < before) {
                    return true;
                }
                rises += number.magnitude() > before ? 1 : 0;
            }
        }
        return rises < RISING_SIZES || !Names.key(other.name()).contains("vol");
    }

    private static Session sessionOf(Sample sample, TableSpec template) {
        Optional<ZoneId> given = sample.settings.get(Setting.ZONE);
        if (given.isEmpty() && sample.facts.isPresent()) {
            return sample.facts.get().session();
        }
        Optional<ZoneId> zone = given.isPresent() ? given : recordedZone(sample, template);
        return zone.isPresent() ? new Session(zone.get(), LocalTime.MIDNIGHT) : Session.UTC;
    }

    /** The zone in which the file's writer showed its time column. */
    private static Optional<ZoneId> recordedZone(Sample sample, TableSpec template) {
        if (sample.fields.stream().allMatch(field -> field.zone() == null)) {
            return Optional.empty();
        }
        int time = new TimeDetector(sample, template, field -> true).tickTime().field();
        return Optional.ofNullable(sample.fields.get(time).zone());
    }
}

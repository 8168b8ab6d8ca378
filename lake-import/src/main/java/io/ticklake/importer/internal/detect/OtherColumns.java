package io.ticklake.importer.internal.detect;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.ColumnType;
import io.ticklake.Partitioning;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.ColumnMapping;
import io.ticklake.importer.internal.mapping.RowTimes;
import io.ticklake.importer.internal.mapping.TimeFields;
import io.ticklake.importer.internal.mapping.ValueRule;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.PartitionColumns;
import io.ticklake.internal.SpreadsheetText;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns that a source brings beside its time and symbol: their names in the table, and what happens to their values. */
final class OtherColumns {
    /** The boolean column that tells trades from other rows. */
    static final String TRADE_FLAG = "is_trade";

    /**
     * A column that the file brings, under its name in the table.
     *
     * @param type the type that a setting gives it
     * @param optional whether it is left out, and not refused, if the table lacks it
     */
    record FileColumn(
            int field,
            String name,
            ValueRule rule,
            @Nullable ColumnType type,
            ColumnMapping.@Nullable Condition nullWhen,
            boolean kept,
            boolean optional) {}

    final List<FileColumn> all = new ArrayList<>();
    final DecimalMark mark;

    /** A field that repeats the table's date, or {@link TimeFields#NONE}. */
    final int partitionDate;

    private final FieldRoles roles;
    private final Sample sample;
    private final Settings settings;
    private final TableSpec table;

    OtherColumns(FieldRoles roles) {
        this.roles = roles;
        this.sample = roles.sample;
        this.settings = sample.settings;
        this.table = roles.table;
        this.partitionDate = partitionDate();
        Map<Integer, String> names = namesInTable();
        this.mark = sample.source.decimalMark(
                field -> names.containsKey(field) && mayShowDecimalMark(field, names.get(field)));
        boolean counts = WholeScale.applies(sample, mark);
        names.forEach((field, name) -> addOther(field, name, counts));
        requireNamedColumns();
    }

    /** The column, by its name in the table, that one of a setting's choices names. */
    Optional<FileColumn> namedBy(Setting<List<List<String>>> setting) {
        for (List<String> choice : settings.list(setting)) {
            for (FileColumn other : all) {
                if (Names.matches(String.join(",", choice), other.name, sample.names.get(other.field))) {
                    return Optional.of(other);
                }
            }
        }
        if (settings.isOwn(setting)) {
            throw new InvalidInputException("'" + settings.text(setting).orElseThrow()
                    + "' is the time or the symbol, so it cannot serve for " + setting);
        }
        return Optional.empty();
    }

    /** The conditions under which a row is no trade. */
    List<ColumnMapping.Condition> noTrade() {
        List<ColumnMapping.Condition> conditions = new ArrayList<>();
        for (int field = 0; field < sample.names.size(); field++) {
            Optional<Pattern> pattern = settings.get(Setting.NO_TRADE, sample.names.get(field));
            if (pattern.isPresent()) {
                conditions.add(new ColumnMapping.Condition(field, pattern.get(), false));
            }
        }
        return conditions;
    }

    /** A folder's date is dropped if it is the table's own. Where the first rows show that it is not, it is kept. */
    private int partitionDate() {
        int field = sample.names.indexOf(TableSpec.DATE);
        if (field < 0
                || !sample.fields.get(field).partition()
                || roles.time.fields().all().contains(field)
                || roles.otherTableColumns.contains(withSourcePrefix(TableSpec.DATE))
                || settings.get(Setting.RENAME, TableSpec.DATE).isPresent()
                || !settings.keeps(TableSpec.DATE, withSourcePrefix(TableSpec.DATE))) {
            return TimeFields.NONE;
        }
        return roles.tableExists || isTablesDate(field) ? field : TimeFields.NONE;
    }

    private boolean isTablesDate(int field) {
        SampleTimes sampled = new SampleTimes(sample, roles.time);
        ZoneId zone =
                sampled.anyLocal() ? requireNonNullElse(roles.time.zoning().zone(), ZoneOffset.UTC) : ZoneOffset.UTC;
        Cells dates = sample.rows.text(field);
        return IntStream.range(0, sampled.nanos.length).allMatch(row -> {
            Instant instant = LocalDateTime.ofInstant(Instant.EPOCH.plusNanos(sampled.nanos[row]), ZoneOffset.UTC)
                    .atZone(zone)
                    .toInstant();
            dates.moveTo(row);
            return sampled.nanos[row] == RowTimes.ABSENT
                    || Names.key(dates.toString())
                            .equals(Names.key(table.session().dateOf(instant).toString()));
        });
    }

    /** For each field that is neither time nor symbol, in order. */
    private Map<Integer, String> namesInTable() {
        List<String> reserved = new ArrayList<>(List.of(table.timeColumn(), table.symbolColumn(), TableSpec.DATE));
        if (table.partitioning() == Partitioning.MONTH) {
            reserved.add(PartitionColumns.MONTH);
        }
        if (roles.bars && roles.barDetector.endField() < 0) {
            reserved.add(BarColumns.END);
        }
        Map<Integer, String> barNames = roles.bars ? roles.barDetector.fields.byField() : Map.of();
        Map<Integer, String> names = new LinkedHashMap<>();
        for (int field = 0; field < sample.names.size(); field++) {
            String spelled = Names.distinctInCase(sample.names, sample.names.get(field));
            String given = roles.escaped ? SpreadsheetText.unescape(spelled) : spelled;
            Optional<String> renamed = settings.get(Setting.RENAME, given);
            if (roles.time.fields().all().contains(field)
                    || roles.symbol.fields().contains(field)
                    || field == partitionDate) {
                continue;
            } else if (renamed.isPresent() && reserved.stream().anyMatch(renamed.get()::equalsIgnoreCase)) {
                throw new InvalidInputException("'" + given + "' cannot be renamed to " + renamed.get()
                        + ", which the table "
                        + "fills itself; give " + Setting.TIME.with(given) + " or " + Setting.SYMBOL_COLUMN.with(given)
                        + " if it is one of those");
            }
            String barName = barNames.getOrDefault(field, given);
            String name = renamed.orElse(
                    barName.equalsIgnoreCase(given) || roles.otherTableColumns.contains(given) ? given : barName);
            names.put(field, reserved.stream().anyMatch(name::equalsIgnoreCase) ? withSourcePrefix(name) : name);
        }
        return names;
    }

    private String withSourcePrefix(String name) {
        String prefixed = "source_" + name;
        return sample.names.stream().anyMatch(prefixed::equalsIgnoreCase) ? withSourcePrefix(prefixed) : prefixed;
    }

    /** Not a column of conditions such as 12,37, or of times: their commas and points are no decimal marks. */
    private boolean mayShowDecimalMark(int field, String name) {
        String given = sample.names.get(field);
        return (isKept(given, name)
                        || settings.text(Setting.WHERE).isPresent()
                        || !settings.formulas().isEmpty())
                && settings.get(Setting.TYPE, given, name)
                        .map(ColumnType::isNumeric)
                        .orElse(!Names.isDetail(name) && !Names.suggestsTime(name));
    }

    /** A remembered choice of columns does not hold back one that the table has gained since. */
    private boolean isKept(String given, String name) {
        boolean inTable = Names.indexOf(roles.otherTableColumns, name) >= 0;
        return settings.keeps(given, name)
                || (inTable && (!settings.isOwn(Setting.COLUMNS) || name.equalsIgnoreCase(table.sequenceColumn())))
                || (roles.bars && name.equalsIgnoreCase(BarColumns.END));
    }

    private void addOther(int field, String name, boolean counts) {
        String[] names = {sample.names.get(field), name};
        Map.Entry<Setting<Integer>, String> scale =
                settings.last(WholeScale.SCALES, names).orElse(null);
        if (scale != null && scale.getKey() == Setting.SCALE_WHOLE && !counts) {
            scale = null;
        }
        Optional<ColumnType> type = settings.get(Setting.TYPE, names);
        ValueRule rule = new ValueRule(
                scale == null ? 0 : scale.getKey().parse(scale.getValue()),
                scale != null && scale.getKey() != Setting.SCALE,
                settings.get(Setting.NULL, names).orElse(List.of()),
                ColumnType.BINARY.equals(sample.fields.get(field).type())
                        ? settings.get(Setting.FIXED_POINT, names).orElse(null)
                        : null,
                settings.list(Setting.KEEP_SPACES).stream().anyMatch(pattern -> Names.matches(pattern, names)),
                type.isPresent());
        ColumnMapping.Condition holdsStatus = statusCondition(names);
        all.add(new FileColumn(field, name, rule, type.orElse(null), holdsStatus, isKept(names[0], name), false));
        if (holdsStatus != null) {
            String status = name + "_status";
            ColumnMapping.Condition holdsValue =
                    new ColumnMapping.Condition(holdsStatus.field(), holdsStatus.pattern(), true);
            all.add(new FileColumn(
                    field, status, ValueRule.AS_IT_IS, ColumnType.INT32, holdsValue, isKept(status, status), true));
        }
    }

    /** The rows in which a column holds a status in place of its value; see {@link Setting#STATUS_WHEN}. */
    private ColumnMapping.@Nullable Condition statusCondition(String[] column) {
        List<String> fieldAndValue = settings.get(Setting.STATUS_WHEN, column).orElse(List.of());
        int field = fieldAndValue.isEmpty() ? -1 : Names.indexOf(sample.names, fieldAndValue.get(0));
        return field < 0
                ? null
                : new ColumnMapping.Condition(field, Pattern.compile(Pattern.quote(fieldAndValue.get(1))), false);
    }

    private void requireNamedColumns() {
        List<String> known = new ArrayList<>(sample.names);
        known.addAll(List.of(table.timeColumn(), table.symbolColumn(), TRADE_FLAG));
        all.forEach(other -> known.add(other.name));
        for (String pattern : settings.ownColumnPatterns()) {
            if (!Names.matches(pattern, known.toArray(String[]::new))) {
                throw sample.unknownColumn("an option", pattern);
            }
        }
    }
}

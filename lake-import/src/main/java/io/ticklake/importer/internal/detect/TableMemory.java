package io.ticklake.importer.internal.detect;

import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.importer.internal.mapping.ColumnMapping;
import io.ticklake.importer.internal.mapping.FieldMapping;
import io.ticklake.importer.internal.setting.Preset;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.text.TextSource;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.FilterTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a table keeps of one import, so that the next needs no option and cannot read its files in another way. */
public final class TableMemory {
    private TableMemory() {}

    /**
     * The preset, the options that describe the vendor's files, and what detection decided beyond those. An export says
     * nothing about the vendor's files.
     */
    public static Optional<Preset> of(Sample sample, FieldMapping mapping, TableSpec table) {
        if (sample.facts.isPresent()) {
            return Optional.empty();
        }
        Settings settings = sample.settings;
        Map<String, String> kept = new LinkedHashMap<>(settings.own());
        kept.keySet().removeIf(key -> !Setting.of(key).isRemembered());
        if (!settings.ownOnly().formulas().isEmpty()) {
            // All are listed again, since a line that overrides another also takes effect after those between them.
            kept.keySet().removeIf(key -> Setting.of(key) == Setting.WITH);
            settings.formulas().forEach((column, text) -> kept.put(Setting.WITH.key(column), text));
        }
        mapping.toSettings().forEach((key, value) -> {
            boolean searched = key.equals(Setting.TIME.name())
                    && sample.chosen(Setting.TIME, field -> true).isEmpty();
            if (searched || settings.text(Setting.of(key)).isEmpty()) {
                kept.put(key, value);
            }
        });
        if (settings.isOwn(Setting.WHERE)) {
            kept.put(
                    Setting.WHERE.name(),
                    withoutTimeAndSymbol(mapping.where(), table).toString());
        }
        if (settings.isOwn(Setting.ZONE)) {
            Stream.of(Setting.SUMMER_TIME, Setting.CLOSED)
                    .filter(ofPresetsZone -> settings.text(ofPresetsZone).isPresent())
                    .forEach(ofPresetsZone -> kept.put(ofPresetsZone.name(), ""));
        }
        Set<String> needs = new TreeSet<>(settings.list(Setting.NEEDS));
        if (settings.isOwn(Setting.SYMBOL)) {
            needs.add(Setting.SYMBOL.name());
        }
        if (ZoneDetector.showsOtherZone(sample, mapping.time())) {
            needs.add(Setting.ZONE.name());
        }
        if (needs.size() > settings.list(Setting.NEEDS).size()) {
            kept.put(Setting.NEEDS.name(), String.join(",", needs));
        }
        if (settings.isOwn(Setting.NAMES)) {
            Optional.ofNullable(sample.source.properties().get(TextSource.REPLACED_HEADER))
                    .ifPresent(header -> kept.put(Setting.HEADER.name(), header));
        }
        for (ColumnMapping column : mapping.columns()) {
            if (column instanceof ColumnMapping.Copy copy && isCounts(sample, copy)) {
                kept.put(
                        Setting.COUNTS.key(mapping.nameOf(copy.field())),
                        "1e" + copy.rule().decimals());
            }
        }
        return Optional.of(settings.preset().remembering(kept));
    }

    /** The terms of a filter that are remembered. Those on the time or the symbol are about the files at hand, and are not. */
    private static Filter withoutTimeAndSymbol(Filter where, TableSpec table) {
        List<String> timeAndSymbol = List.of(table.timeColumn(), table.symbolColumn(), TableSpec.DATE);
        Expression whole = FilterTree.expressionOf(where);
        return (whole instanceof Expression.And all ? all.operands() : List.of(whole))
                .stream()
                        .filter(term -> term.columns().noneMatch(column -> Names.indexOf(timeAndSymbol, column) >= 0))
                        .<Filter>map(FilterTree::new)
                        .reduce(Filter::and)
                        .orElse(Filter.all());
    }

    /** A scale for whole numbers must not be applied to a later file that has plain prices. */
    private static boolean isCounts(Sample sample, ColumnMapping.Copy column) {
        return sample.settings
                        .ownOnly()
                        .get(
                                Setting.SCALE,
                                sample.names.get(column.field()),
                                column.target().name())
                        .isPresent()
                && column.rule().decimals() != 0
                && !column.rule().wholeOnly()
                && sample.values(column.field(), Integer.MAX_VALUE).stream()
                        .allMatch(value -> value.matches("[-+]?\\d+"));
    }
}

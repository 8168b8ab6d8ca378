package io.ticklake.engine.internal.foreign;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Footers;
import io.ticklake.engine.internal.scan.PartitionValues;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.TableFacts;
import io.ticklake.parquet.internal.read.ParquetFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The columns of files that have no log: those of every file, in the order in which they first appear, then the partition
 * columns by name. Only a footer says which columns a file has, so all are read, side by side, and stay in the cache.
 */
final class FolderSchema {
    /** Only a number that prints back the same: {@code 0700} is a stock code. */
    private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9]\\d{0,17}");

    /** A small file in a bucket comes whole with its footer, so this bounds the memory. */
    private static final int FOOTERS_AT_ONCE = 32;

    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final Map<String, String> unreadable = new HashMap<>();
    private final Set<String> untyped = new HashSet<>();
    private final Set<String> zoneless = new HashSet<>();
    private final Set<String> zoned = new HashSet<>();
    private final Set<Optional<TableFacts>> facts = new HashSet<>();

    /** The columns that folder names give. Where they do not fit the type in the files, as {@code ts=2025-03}, the files count. */
    private final Set<String> partitioned = new HashSet<>();

    private final List<FileEntry> listed;
    private boolean looksAhead;

    /** {@code symbolColumn} stays text even if all its values look like numbers. */
    FolderSchema(FileSet fileSet, String symbolColumn) {
        listed = fileSet.files();
        for (int from = 0; from < listed.size(); from += FOOTERS_AT_ONCE) {
            List<FileEntry> some = listed.subList(from, Math.min(listed.size(), from + FOOTERS_AT_ONCE));
            fileSet.resources()
                    .requestAll(some.iterator(), file -> tryToOpen(fileSet, file))
                    .forEach(footer -> footer.ifPresent(this::addColumns));
        }
        Map<String, Set<String>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        listed.forEach(file -> file.partitionValues()
                .forEach((name, value) ->
                        values.computeIfAbsent(name, any -> new HashSet<>()).add(value)));
        values.forEach((name, texts) -> {
            texts.remove("");
            Column column = columns.computeIfAbsent(
                    fold(name),
                    any -> Column.optional(
                            name, name.equalsIgnoreCase(symbolColumn) ? ColumnType.STRING : infer(texts)));
            if (allFit(texts, column.type())) {
                partitioned.add(fold(name));
            }
        });
        unreadable.keySet().forEach(name -> columns.remove(fold(name)));
    }

    ForeignColumns columns() {
        Schema schema = schema();
        Set<String> withoutZone = schema.columns().stream()
                .filter(column -> column.type().isTimestamp() && zoneless.contains(fold(column.name())))
                .map(Column::name)
                .collect(Collectors.toSet());
        Set<String> partlyZoned =
                withoutZone.stream().filter(name -> zoned.contains(fold(name))).collect(Collectors.toSet());
        TableFacts shared = facts.size() == 1 ? facts.iterator().next().orElse(null) : null;
        return new ForeignColumns(schema, unreadable, withoutZone, partlyZoned, shared, looksAhead, true);
    }

    /** The files, with their partition values as statistics. */
    List<FileEntry> files() {
        Schema schema = schema();
        return listed.stream()
                .map(file -> {
                    Map<String, String> values = new HashMap<>(file.partitionValues());
                    values.entrySet()
                            .removeIf(
                                    value -> value.getValue().isEmpty() || !partitioned.contains(fold(value.getKey())));
                    return PartitionValues.withStats(
                            ParquetListing.entry(file.path(), file.bytes(), file.modifiedMillis(), values), schema);
                })
                .toList();
    }

    private Schema schema() {
        return new Schema(List.copyOf(columns.values()));
    }

    /** A damaged file fails the scans that reach it, and no others. The first must open, so that there are columns. */
    private Optional<ParquetFile> tryToOpen(FileSet fileSet, FileEntry file) {
        try {
            return Optional.of(new Footers(fileSet).open(file));
        } catch (CorruptDataException | UnsupportedFeatureException e) {
            if (file.equals(listed.get(0))) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private void addColumns(ParquetFile file) {
        facts.add(TableFacts.fromProperties(file.properties()).map(own -> own.withLookAhead(false)));
        looksAhead |= TableFacts.looksAhead(file.properties());
        unreadable.putAll(file.unreadableColumns());
        for (Column column : file.schema().columns()) {
            String key = fold(column.name());
            if (column.type().isTimestamp()) {
                (file.isZoneless(column.name()) ? zoneless : zoned).add(key);
            }
            if (!columns.containsKey(key) || untyped.remove(key)) {
                // Any of the other files may lack it.
                columns.put(key, listed.size() == 1 ? column : Column.optional(column.name(), column.type()));
                if (file.isUntyped(column.name())) {
                    untyped.add(key);
                }
            } else {
                columns.computeIfPresent(
                        key,
                        (any, known) -> widens(known.type(), column.type())
                                ? Column.optional(known.name(), column.type())
                                : known);
            }
        }
    }

    /** Whether every value of one type is also one of another. */
    private static boolean widens(ColumnType from, ColumnType to) {
        return from.isInteger() && to.isInteger() && from.kind().compareTo(to.kind()) < 0;
    }

    private static ColumnType infer(Set<String> texts) {
        if (texts.isEmpty()) {
            return ColumnType.STRING;
        } else if (texts.stream().allMatch(WHOLE_NUMBER.asMatchPredicate())) {
            return ColumnType.INT64;
        }
        return allFit(texts, ColumnType.DATE) ? ColumnType.DATE : ColumnType.STRING;
    }

    private static boolean allFit(Set<String> texts, ColumnType type) {
        return texts.stream().allMatch(text -> PartitionValues.parse(text, type).isPresent());
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}

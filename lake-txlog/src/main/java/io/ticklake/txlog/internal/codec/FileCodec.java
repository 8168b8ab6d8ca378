package io.ticklake.txlog.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Layout;
import io.ticklake.Schema;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import io.ticklake.txlog.internal.action.Metadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A {@link FileEntry} as an {@link AddFile}, and back. What is TickLake's own goes into the action's tags. An entry names columns
 * as the table does now, and an action by their physical names.
 */
public final class FileCodec {
    private static final String ARRIVAL = "ticklake.arrival";
    private static final String ADDED = "ticklake.added";
    private static final String LAYOUT = "ticklake.layout";
    private static final String TAIL_BYTES = "ticklake.tailBytes";
    private static final String BOUNDS = "ticklake.bounds";
    private static final Pattern LEADING_NUMBER = Pattern.compile("-?\\d{1,18}");

    private static final Pattern BARE_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private final Schema schema;
    private final DeltaSchema declared;
    private final PhysicalNames names;
    private final UriPaths paths;
    private final List<Column> indexed;

    /** {@code schema} has the columns that are read: the declared ones, but for the partition column that our tables derive. */
    public FileCodec(Metadata metadata, DeltaSchema declared, Schema schema, UriPaths paths) {
        this.schema = schema;
        this.declared = declared;
        this.names = declared.names();
        this.paths = paths;
        this.indexed = DeltaStats.indexedColumns(metadata, schema);
    }

    /** The action that adds a file in a commit of this version, which stamps a pending arrival key. */
    public AddFile encode(FileEntry file, long version, boolean dataChange) {
        String stats = file.rows() == FileEntry.UNKNOWN ? null : DeltaStats.print(file, indexed, names);
        Map<String, String> tags = new HashMap<>();
        Arrival arrival = file.arrival();
        if (arrival != null) {
            tags.put(ARRIVAL, (file.isPending() ? version : arrival.version()) + "." + arrival.write());
        }
        if (!file.isPending()) {
            tags.put(ADDED, Long.toString(version));
        }
        if (file.layout() != null) {
            tags.put(LAYOUT, file.layout().toString());
        }
        if (file.tailBytes() != FileEntry.UNKNOWN) {
            tags.put(TAIL_BYTES, Integer.toString(file.tailBytes()));
        }
        tags.put(BOUNDS, ExactBounds.print(file, schema, names, new LooseStats(stats)));
        return new AddFile(
                UriPaths.encode(file.path()),
                file.partitionValues().entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(value -> names.of(value.getKey()), Map.Entry::getValue)),
                file.bytes(),
                file.modifiedMillis(),
                dataChange,
                stats,
                Map.copyOf(tags),
                null);
    }

    /** Reads any writer's action, whose path has been decoded. A malformed tag or vector is an IllegalArgumentException. */
    public FileEntry decode(AddFile add, String path) {
        Map<String, String> tags = add.tags();
        LooseStats loose = new LooseStats(add.stats());
        Fields exact = Json.parse(tags.getOrDefault(BOUNDS, "{}"));
        Map<String, ColumnStats> stats = new HashMap<>();
        Map<String, String> partitionValues = partitionValues(add);
        for (Column column : schema.columns()) {
            ColumnStats known = ExactBounds.read(exact, names.of(column), loose.rows());
            if (known == null) {
                String partitionValue = partitionValues.get(column.name());
                known = partitionValue == null
                        ? loose.of(names.of(column))
                        : ofPartition(column, partitionValue, loose.rows());
            }
            // The log does not say which type the file has. Its footer does.
            known = declared.isRetyped(column)
                    ? new ColumnStats(null, null, known.nullCount(), known.allNull())
                    : known;
            if (!known.equals(ColumnStats.UNKNOWN)) {
                stats.put(column.name(), known);
            }
        }
        if (add.deletedRows() < 0 || (loose.rows() != FileEntry.UNKNOWN && add.deletedRows() > loose.rows())) {
            throw new IllegalArgumentException("its deletion vector claims " + add.deletedRows() + " rows");
        }
        return new FileEntry(
                path,
                add.size(),
                add.modificationTime(),
                withoutNulls(partitionValues),
                liveRows(add, loose),
                stats,
                tags.containsKey(ARRIVAL) ? arrival(tags.get(ARRIVAL)) : null,
                tags.containsKey(LAYOUT) ? Layout.parse(tags.get(LAYOUT)) : null,
                tags.containsKey(TAIL_BYTES) ? Integer.parseInt(tags.get(TAIL_BYTES)) : FileEntry.UNKNOWN,
                names,
                add.vector() == null ? null : VectorCodec.decode(add.vector(), paths));
    }

    /** The row count that an action declares, without the rows that its vector deletes, or {@link FileEntry#UNKNOWN}. */
    public static long rows(AddFile add) {
        return liveRows(add, new LooseStats(add.stats()));
    }

    /** A version before which no version had this file, or null if its tags do not tell. */
    public static @Nullable Long firstVersion(AddFile add) {
        String tag = add.tags().getOrDefault(ADDED, add.tags().getOrDefault(ARRIVAL, ""));
        Matcher version = LEADING_NUMBER.matcher(tag);
        return version.lookingAt() ? Long.valueOf(version.group()) : null;
    }

    private static long liveRows(AddFile add, LooseStats stats) {
        return stats.rows() == FileEntry.UNKNOWN ? FileEntry.UNKNOWN : stats.rows() - add.deletedRows();
    }

    /** By the columns' present names, and spelled for their present types. */
    private Map<String, String> partitionValues(AddFile add) {
        if (!names.isMapped() && declared.typeChanges().isEmpty()) {
            return add.partitionValues();
        }
        Map<String, String> others = new HashMap<>(add.partitionValues());
        Map<String, String> values = new HashMap<>();
        for (Column column : schema.columns()) {
            String value = others.remove(names.of(column.name()));
            if (value != null) {
                boolean wasDate =
                        column.type().isTimestamp() && BARE_DATE.matcher(value).matches();
                values.put(column.name(), wasDate ? value + " 00:00:00" : value);
            }
        }
        others.forEach(values::putIfAbsent);
        return values;
    }

    private static ColumnStats ofPartition(Column column, String value, long rows) {
        if (value.isEmpty()) {
            return ColumnStats.ofNulls(rows);
        }
        Key key = column.type().equals(ColumnType.STRING) ? Key.of(value.getBytes(UTF_8)) : null;
        return new ColumnStats(key, key, 0, false);
    }

    private static Map<String, String> withoutNulls(Map<String, String> partitionValues) {
        if (!partitionValues.containsValue("")) {
            return partitionValues;
        }
        Map<String, String> present = new HashMap<>(partitionValues);
        present.values().removeIf(String::isEmpty);
        return present;
    }

    private static Arrival arrival(String tag) {
        int dot = tag.indexOf('.');
        return new Arrival(
                Long.parseLong(tag.substring(0, Math.max(dot, 0))), Integer.parseInt(tag.substring(dot + 1)));
    }
}

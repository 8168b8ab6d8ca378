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
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import io.ticklake.txlog.internal.action.Metadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@link FileEntry} as an {@link AddFile}, and back. What is TickLake's own goes into the action's tags. */
public final class FileCodec {
    private static final String ARRIVAL = "ticklake.arrival";
    private static final String ADDED = "ticklake.added";
    private static final String LAYOUT = "ticklake.layout";
    private static final String TAIL_BYTES = "ticklake.tailBytes";
    private static final String BOUNDS = "ticklake.bounds";
    private static final Pattern LEADING_NUMBER = Pattern.compile("-?\\d{1,18}");

    private final Schema schema;
    private final List<Column> indexed;

    public FileCodec(Metadata metadata, Schema schema) {
        this.schema = schema;
        this.indexed = DeltaStats.indexedColumns(metadata, schema);
    }

    /** The action that adds a file in a commit of this version, which stamps a pending arrival key. */
    public AddFile encode(FileEntry file, long version, boolean dataChange) {
        String stats = file.rows() == FileEntry.UNKNOWN ? null : DeltaStats.print(file, indexed);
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
        tags.put(BOUNDS, ExactBounds.print(file, schema, new LooseStats(stats)));
        return new AddFile(
                UriPaths.encode(file.path()),
                file.partitionValues(),
                file.bytes(),
                file.modifiedMillis(),
                dataChange,
                stats,
                Map.copyOf(tags),
                null);
    }

    /** Reads any writer's action, whose path has been decoded. A malformed tag is an IllegalArgumentException. */
    public FileEntry decode(AddFile add, String path) {
        Map<String, String> tags = add.tags();
        LooseStats loose = new LooseStats(add.stats());
        Fields exact = Json.parse(tags.getOrDefault(BOUNDS, "{}"));
        Map<String, ColumnStats> stats = new HashMap<>();
        for (Column column : schema.columns()) {
            ColumnStats known = ExactBounds.read(exact, column, loose.rows());
            if (known == null) {
                String partitionValue = add.partitionValues().get(column.name());
                known = partitionValue == null ? loose.of(column) : ofPartition(column, partitionValue, loose.rows());
            }
            if (!known.equals(ColumnStats.UNKNOWN)) {
                stats.put(column.name(), known);
            }
        }
        return new FileEntry(
                path,
                add.size(),
                add.modificationTime(),
                withoutNulls(add.partitionValues()),
                loose.rows(),
                stats,
                tags.containsKey(ARRIVAL) ? arrival(tags.get(ARRIVAL)) : null,
                tags.containsKey(LAYOUT) ? Layout.parse(tags.get(LAYOUT)) : null,
                tags.containsKey(TAIL_BYTES) ? Integer.parseInt(tags.get(TAIL_BYTES)) : FileEntry.UNKNOWN);
    }

    /** The row count that an action declares, or {@link FileEntry#UNKNOWN}. */
    public static long rows(AddFile add) {
        return new LooseStats(add.stats()).rows();
    }

    /** A version before which no version had this file, or null if its tags do not tell. */
    public static @Nullable Long firstVersion(AddFile add) {
        String tag = add.tags().getOrDefault(ADDED, add.tags().getOrDefault(ARRIVAL, ""));
        Matcher version = LEADING_NUMBER.matcher(tag);
        return version.lookingAt() ? Long.valueOf(version.group()) : null;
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

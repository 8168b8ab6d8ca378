package io.ticklake.txlog.internal.codec;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.internal.batch.Vector;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The statistics that Delta's cannot carry exactly, kept in a file tag that other engines ignore: {@code
 * {"price":[min,max,nulls]}}. A bound is its {@link Key}, as a number or in hexadecimal. A column that is all null is
 * {@code []}.
 */
final class ExactBounds {
    private static final int MAX_BOUND_BYTES = 64;

    private ExactBounds() {}

    /** Spells the columns of which {@code delta} would say less than the file's own statistics do. */
    static String print(FileEntry file, Schema schema, PhysicalNames names, LooseStats delta) {
        Map<String, Object> columns = new LinkedHashMap<>();
        for (Column column : schema.columns()) {
            ColumnStats stats = file.statsOf(column.name());
            ColumnStats loose = delta.of(names.of(column));
            if (!stats.equals(loose)) {
                columns.put(
                        names.of(column.name()),
                        stats.allNull()
                                ? List.of()
                                : Arrays.asList(
                                        spell(stats.min(), loose.min()),
                                        spell(stats.max(), loose.max()),
                                        stats.nullCount()));
            }
        }
        return Json.print(columns);
    }

    /** What the tag says of a column, or null if it says nothing. */
    static @Nullable ColumnStats read(Fields tag, Column column, long rows) {
        if (!(tag.get(column.name()) instanceof List<?> entry)) {
            return null;
        }
        if (entry.isEmpty()) {
            return ColumnStats.ofNulls(rows);
        } else if (entry.size() == 3 && entry.get(2) instanceof Long nulls) {
            return new ColumnStats(key(entry.get(0), column.type()), key(entry.get(1), column.type()), nulls, false);
        }
        throw new IllegalArgumentException(entry + " are not the bounds of column '" + column.name() + "'");
    }

    private static @Nullable Object spell(@Nullable Key exact, @Nullable Key loose) {
        Key key = exact instanceof Key.Bytes && exact.asBytes().length > MAX_BOUND_BYTES ? loose : exact;
        if (key == null) {
            return null;
        }
        return key instanceof Key.Bytes ? HexFormat.of().formatHex(key.asBytes()) : (Object) key.asLong();
    }

    /** A bound of the wrong kind, as when a column's name has been used again for another type, is no bound. */
    private static @Nullable Key key(@Nullable Object spelled, ColumnType type) {
        if (Vector.holdsBytes(type)) {
            return spelled instanceof String hex ? Key.of(HexFormat.of().parseHex(hex)) : null;
        }
        return spelled instanceof Long number ? Key.of(number) : null;
    }
}

package io.ticklake.txlog.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.txlog.internal.action.Json;
import io.ticklake.txlog.internal.action.Metadata;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the statistics that every Delta engine reads.
 *
 * <p>Some readers lose rows unless each indexed column has both bounds, mishandle NaN, or pass long decimals through a
 * double. So only columns that all of them get right are indexed, and a file has bounds for all of those or for none.
 * What this leaves out or rounds goes into {@link ExactBounds}.
 */
final class DeltaStats {
    /** A string bound is cut at this many code points. */
    static final int STRING_PREFIX = 32;

    /** The most digits that survive a trip through a double. */
    static final int SAFE_DIGITS = 15;

    private static final String INDEXED = "delta.dataSkippingStatsColumns";
    private static final int MAX_INDEXED = 32;
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final DateTimeFormatter MILLIS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT);

    private DeltaStats() {}

    /** The table property that tells all engines which columns have statistics. */
    static Map<String, String> indexProperty(TableSpec spec, List<String> partitionColumns) {
        String names = Stream.concat(Stream.of(spec.timeColumn(), spec.symbolColumn()), spec.schema().names().stream())
                .distinct()
                // Engines parse this list as SQL, each with its own idea of quoting.
                .filter(name -> PLAIN_NAME.matcher(name).matches() && !partitionColumns.contains(name))
                .filter(name -> isIndexable(spec.schema().column(name).type()))
                .limit(MAX_INDEXED)
                .collect(Collectors.joining(","));
        return names.isEmpty() ? Map.of("delta.dataSkippingNumIndexedCols", "0") : Map.of(INDEXED, names);
    }

    /** The columns for which readers expect bounds. */
    static List<Column> indexedColumns(Metadata metadata, Schema schema) {
        return Arrays.stream(metadata.configuration().getOrDefault(INDEXED, "").split(",", -1))
                .flatMapToInt(name -> schema.find(name.replace("`", "").strip()).stream())
                .mapToObj(schema::column)
                .toList();
    }

    static String print(FileEntry file, List<Column> indexed, PhysicalNames names) {
        Map<String, Object> rowsOnly = Json.object("numRecords", file.rows());
        Map<String, Object> minValues = new LinkedHashMap<>();
        Map<String, Object> maxValues = new LinkedHashMap<>();
        Map<String, Object> nullCount = new LinkedHashMap<>();
        for (Column column : indexed) {
            ColumnStats stats = file.statsOf(column.name());
            String name = names.of(column.name());
            nullCount.put(name, stats.nullCount());
            if (!stats.allNull()) {
                Object min = bound(column.type(), stats.min(), false);
                Object max = bound(column.type(), stats.max(), true);
                if (min == null || max == null || stats.nullCount() == ColumnStats.UNKNOWN_COUNT) {
                    return Json.print(rowsOnly);
                }
                minValues.put(name, min);
                maxValues.put(name, max);
            }
        }
        return Json.print(
                indexed.isEmpty()
                        ? rowsOnly
                        : Json.object(
                                "numRecords", file.rows(),
                                "minValues", minValues,
                                "maxValues", maxValues,
                                "nullCount", nullCount));
    }

    private static boolean isIndexable(ColumnType type) {
        return switch (type.kind()) {
            case INT8, INT16, INT32, INT64, STRING, DATE, TIMESTAMP_US, TIMESTAMP_NS -> true;
            case DECIMAL -> type.precision() <= SAFE_DIGITS;
            case BOOLEAN, FLOAT, DOUBLE, BINARY -> false;
        };
    }

    /** A bound as a JSON value, rounded outward; null if there is no safe way to spell it. */
    private static @Nullable Object bound(ColumnType type, @Nullable Key key, boolean upper) {
        if (key == null || !isIndexable(type)) {
            return null;
        }
        return switch (type.kind()) {
            case STRING -> stringBound(key.asBytes(), upper);
            case DECIMAL -> BigDecimal.valueOf(key.asLong(), type.scale());
            case DATE -> {
                LocalDate date = LocalDate.ofEpochDay(key.asLong());
                yield hasFourDigits(date.getYear()) ? date.toString() : null;
            }
            case TIMESTAMP_US -> {
                long roundUp = upper && key.asLong() % 1000 != 0 ? 1 : 0;
                Instant millis = Instant.ofEpochMilli(Math.floorDiv(key.asLong(), 1000) + roundUp);
                LocalDateTime time = LocalDateTime.ofInstant(millis, ZoneOffset.UTC);
                yield hasFourDigits(time.getYear()) ? MILLIS.format(time) : null;
            }
            default -> key.asLong();
        };
    }

    private static boolean hasFourDigits(int year) {
        return year >= 1 && year <= 9999;
    }

    /** A prefix is a lower bound; with its last character raised it is an upper one. */
    private static @Nullable String stringBound(byte[] utf8, boolean upper) {
        String text = new String(utf8, UTF_8);
        if (!Arrays.equals(text.getBytes(UTF_8), utf8)) {
            return null;
        }
        int[] prefix = text.codePoints().limit(STRING_PREFIX + 1).toArray();
        if (prefix.length <= STRING_PREFIX) {
            return text;
        } else if (!upper) {
            return new String(prefix, 0, STRING_PREFIX);
        }
        for (int last = STRING_PREFIX - 1; last >= 0; last--) {
            if (prefix[last] < Character.MAX_CODE_POINT) {
                prefix[last] =
                        prefix[last] == Character.MIN_SURROGATE - 1 ? Character.MAX_SURROGATE + 1 : prefix[last] + 1;
                return new String(prefix, 0, last + 1);
            }
        }
        return null;
    }
}

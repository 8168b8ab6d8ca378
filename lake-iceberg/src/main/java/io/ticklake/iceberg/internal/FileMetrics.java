package io.ticklake.iceberg.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.Key;
import io.ticklake.internal.WideDecimals;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.types.Conversions;
import org.jspecify.annotations.Nullable;

/**
 * The counts and bounds by which Iceberg's readers skip a file. They come from its footer, because the log's bounds may be
 * rounded outward, and engines answer {@code min} and {@code max} from these.
 */
final class FileMetrics {
    private static final int MAX_BOUND_BYTES = 64;

    private FileMetrics() {}

    static Metrics of(ParquetFile file, List<Column> columns) {
        List<RowGroup> groups = IntStream.range(0, file.rowGroupCount())
                .mapToObj(index -> new RowGroup(file, index))
                .toList();
        long rows = groups.stream().mapToLong(RowGroup::rows).sum();
        Map<Integer, Long> values = new HashMap<>();
        Map<Integer, Long> nulls = new HashMap<>();
        Map<Integer, Long> nans = new HashMap<>();
        Map<Integer, ByteBuffer> lower = new HashMap<>();
        Map<Integer, ByteBuffer> upper = new HashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            int id = Schemas.idOf(index);
            ColumnStats stats = groups.stream()
                    .map(group -> group.stats(column))
                    .reduce(ColumnStats.ofNulls(0), ColumnStats::merge);
            values.put(id, rows);
            if (stats.nullCount() != ColumnStats.UNKNOWN_COUNT) {
                nulls.put(id, stats.nullCount());
            }
            // A column that may hold NaN has no maximum.
            if (column.type().isFloatingPoint() && stats.max() != null) {
                nans.put(id, 0L);
            }
            bound(column.type(), stats.min(), /* upper= */ false).ifPresent(bytes -> lower.put(id, bytes));
            bound(column.type(), stats.max(), /* upper= */ true).ifPresent(bytes -> upper.put(id, bytes));
        }
        return new Metrics(rows, null, values, nulls, nans, lower, upper);
    }

    private static Optional<ByteBuffer> bound(ColumnType type, @Nullable Key bound, boolean upper) {
        return Optional.ofNullable(bound)
                .filter(key -> key instanceof Key.Fixed || key.asBytes().length <= MAX_BOUND_BYTES)
                // Another writer may have cut a text in the middle of a character.
                .filter(key -> !type.equals(ColumnType.STRING) || isUtf8(key.asBytes()))
                .map(key -> Conversions.toByteBuffer(Schemas.typeOf(type), valueOf(type, key, upper)));
    }

    private static Object valueOf(ColumnType type, Key key, boolean upper) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(key.asLong() != 0);
            case INT8, INT16, INT32, DATE -> Integer.valueOf((int) key.asLong());
            case INT64, TIMESTAMP_US, TIMESTAMP_NS -> Long.valueOf(key.asLong());
            case FLOAT -> Float.valueOf((float) real(key, upper));
            case DOUBLE -> Double.valueOf(real(key, upper));
            case DECIMAL ->
                WideDecimals.isWide(type)
                        ? new BigDecimal(WideDecimals.decode(key.asBytes(), 0), type.scale())
                        : BigDecimal.valueOf(key.asLong(), type.scale());
            case STRING -> new String(key.asBytes(), UTF_8);
            case BINARY -> ByteBuffer.wrap(key.asBytes());
        };
    }

    /** A key does not tell the two zeros apart, and Iceberg puts -0.0 below 0.0. */
    private static double real(Key key, boolean upper) {
        return key.asLong() == 0 && !upper ? -0.0 : key.asDouble();
    }

    private static boolean isUtf8(byte[] bytes) {
        return Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
    }
}

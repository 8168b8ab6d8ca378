package io.ticklake.peers;

import io.delta.kernel.Scan;
import io.delta.kernel.ScanBuilder;
import io.delta.kernel.Table;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads a Delta table through Delta Kernel. */
public final class KernelReader {
    private final Engine engine = DefaultEngine.create(new Configuration());

    /**
     * The rows of a version, from the files that Kernel's statistics keep.
     *
     * @param condition empty, or a column, an operator and a Long, String or Instant
     */
    public List<List<@Nullable Object>> rows(String table, Long version, List<String> columns, List<Object> condition)
            throws IOException {
        ScanBuilder builder = Table.forPath(engine, table)
                .getSnapshotAsOfVersion(engine, version)
                .getScanBuilder();
        Scan scan = (condition.isEmpty() ? builder : builder.withFilter(predicate(condition))).build();
        Row state = scan.getScanState(engine);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Row file : rowsOf(scan.getScanFiles(engine))) {
            CloseableIterator<ColumnarBatch> stored = engine.getParquetHandler()
                    .readParquetFiles(
                            Utils.singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                            ScanStateRow.getPhysicalDataReadSchema(state),
                            Optional.empty())
                    .map(FileReadResult::getData);
            for (Row row : rowsOf(Scan.transformPhysicalData(engine, state, file, stored))) {
                List<@Nullable Object> values = new ArrayList<>();
                columns.forEach(column -> values.add(value(row, row.getSchema().indexOf(column))));
                rows.add(values);
            }
        }
        return rows;
    }

    private static Predicate predicate(List<Object> condition) {
        Object value = condition.get(2);
        Literal literal = value instanceof Instant time
                ? Literal.ofTimestamp(ChronoUnit.MICROS.between(Instant.EPOCH, time))
                : value instanceof String text ? Literal.ofString(text) : Literal.ofLong((Long) value);
        return new Predicate((String) condition.get(1), new Column((String) condition.get(0)), literal);
    }

    private static List<Row> rowsOf(CloseableIterator<FilteredColumnarBatch> batches) throws IOException {
        List<Row> rows = new ArrayList<>();
        try (batches) {
            batches.forEachRemaining(batch -> rows.addAll(batch.getRows().toInMemoryList()));
        }
        return rows;
    }

    private static @Nullable Object value(Row row, int column) {
        DataType type = row.getSchema().at(column).getDataType();
        if (row.isNullAt(column)) {
            return null;
        } else if (type instanceof DecimalType) {
            return row.getDecimal(column);
        }
        return switch (type.toString()) {
            case "boolean" -> Boolean.valueOf(row.getBoolean(column));
            case "byte" -> Long.valueOf(row.getByte(column));
            case "short" -> Long.valueOf(row.getShort(column));
            case "integer" -> Long.valueOf(row.getInt(column));
            case "long" -> Long.valueOf(row.getLong(column));
            case "float" -> Float.valueOf(row.getFloat(column));
            case "double" -> Double.valueOf(row.getDouble(column));
            case "string" -> row.getString(column);
            case "binary" -> HexFormat.of().formatHex(row.getBinary(column));
            case "date" -> LocalDate.ofEpochDay(row.getInt(column));
            case "timestamp" -> Instant.EPOCH.plus(row.getLong(column), ChronoUnit.MICROS);
            default -> throw new IllegalArgumentException("No test reads a " + type);
        };
    }
}

package io.ticklake.export.internal;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A scan's rows as batches, and as records of objects. */
public final class ScanBatches {
    private ScanBatches() {}

    /** Writes the header and all rows, and returns their number. */
    public static long write(TickSource scan, boolean header, ZoneId zone, Records records) {
        Schema schema = scan.schema();
        List<@Nullable Object> values = Arrays.asList(new Object[schema.size()]);
        if (header) {
            records.header(schema.names());
        }
        TimeSpelling[] times = schema.columns().stream()
                .map(column -> new TimeSpelling(column.type(), zone))
                .toArray(TimeSpelling[]::new);
        long rows = forEach(scan, batch -> {
            for (int row = 0; row < batch.size(); row++) {
                for (int column = 0; column < times.length; column++) {
                    Object value = Values.get(batch.vector(column), row);
                    values.set(column, value instanceof Instant time ? times[column].of(time) : value);
                }
                records.row(values);
            }
        });
        records.finish();
        return rows;
    }

    /** A time as text with every digit of its unit, so that it reads back in that unit; any other value as it is. */
    public static @Nullable Object withAllDigits(@Nullable Object value, ColumnType type, ZoneId zone) {
        return value instanceof Instant time ? new TimeSpelling(type, zone).of(time) : value;
    }

    /** Shows each batch, and returns the number of rows. */
    static long forEach(TickSource scan, Consumer<Batch> consumer) {
        long rows = 0;
        try (BulkAccess.Batches batches = BulkAccess.read(scan)) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                consumer.accept(batch);
                rows += batch.size();
            }
        }
        return rows;
    }
}

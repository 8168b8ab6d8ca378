package io.ticklake.export.internal;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.arrow.ArrowValues;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** A scan's rows as batches, and as records of objects. */
public final class ScanBatches {
    private static final DateTimeFormatter MICROS =
            new DateTimeFormatterBuilder().appendInstant(6).toFormatter(Locale.ROOT);
    private static final DateTimeFormatter NANOS =
            new DateTimeFormatterBuilder().appendInstant(9).toFormatter(Locale.ROOT);

    private ScanBatches() {}

    /** Writes the header and all rows, and returns their number. */
    public static long write(TickSource scan, boolean header, Records records) {
        Schema schema = scan.schema();
        List<@Nullable Object> values = Arrays.asList(new Object[schema.size()]);
        if (header) {
            records.header(schema.names());
        }
        long rows = forEach(scan, batch -> {
            for (int row = 0; row < batch.size(); row++) {
                for (int column = 0; column < schema.size(); column++) {
                    values.set(
                            column,
                            withAllDigits(
                                    Values.get(batch.vector(column), row),
                                    schema.column(column).type()));
                }
                records.row(values);
            }
        });
        records.finish();
        return rows;
    }

    /** A time as text with every digit of its unit, so that it reads back in that unit; any other value as it is. */
    public static @Nullable Object withAllDigits(@Nullable Object value, ColumnType type) {
        return value instanceof Instant time
                ? (type.equals(ColumnType.TIMESTAMP_NS) ? NANOS : MICROS).format(time)
                : value;
    }

    /** Shows each batch, which is reused, and returns the number of rows. */
    static long forEach(TickSource scan, Consumer<Batch> consumer) {
        Batch batch = new Batch(scan.schema());
        ArrowValues values = new ArrowValues();
        long rows = 0;
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = scan.toArrow(allocator)) {
            while (reader.loadNextBatch()) {
                VectorSchemaRoot root = reader.getVectorSchemaRoot();
                batch.clear();
                for (int column = 0; column < batch.schema().size(); column++) {
                    if (root.getVector(column).getField().getDictionary() != null) {
                        throw new InvalidInputException("An export takes plain strings; leave out dictionaryEncoded()");
                    }
                    values.append(root.getVector(column), 0, root.getRowCount(), batch.vector(column));
                }
                consumer.accept(batch);
                rows += root.getRowCount();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }
}

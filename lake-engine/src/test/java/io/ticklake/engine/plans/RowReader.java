package io.ticklake.engine.plans;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** The model's rows as Arrow batches. */
final class RowReader extends ArrowReader {
    private final Schema schema;
    private final List<Row> rows;
    private final int batchRows;
    private int position;

    RowReader(BufferAllocator allocator, Schema schema, List<Row> rows, int batchRows) {
        super(allocator);
        this.schema = schema;
        this.rows = rows;
        this.batchRows = batchRows;
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        VectorSchemaRoot root = getVectorSchemaRoot();
        int count = Math.min(batchRows, rows.size() - position);
        root.allocateNew();
        for (FieldVector vector : root.getFieldVectors()) {
            for (int i = 0; i < count; i++) {
                set(vector, i, rows.get(position + i).get(vector.getName()));
            }
        }
        root.setRowCount(count);
        position += count;
        return count > 0;
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {}

    @Override
    protected org.apache.arrow.vector.types.pojo.Schema readSchema() {
        return new org.apache.arrow.vector.types.pojo.Schema(schema.columns().stream()
                .map(column -> Field.nullable(column.name(), arrowType(column.type())))
                .toList());
    }

    private static ArrowType arrowType(ColumnType type) {
        return switch (type.kind()) {
            case TIMESTAMP_US, TIMESTAMP_NS -> new ArrowType.Timestamp(TimeUnit.NANOSECOND, "UTC");
            case STRING -> MinorType.VARCHAR.getType();
            case DOUBLE -> MinorType.FLOAT8.getType();
            case BOOLEAN -> MinorType.BIT.getType();
            default -> MinorType.BIGINT.getType();
        };
    }

    private static void set(FieldVector vector, int index, Object value) {
        if (value instanceof Instant time) {
            ((TimeStampVector) vector).setSafe(index, Values.nanos(time));
        } else if (value instanceof String text) {
            ((VarCharVector) vector).setSafe(index, text.getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof Double number) {
            ((Float8Vector) vector).setSafe(index, number);
        } else if (value instanceof Boolean flag) {
            ((BitVector) vector).setSafe(index, flag ? 1 : 0);
        } else if (value instanceof Long number) {
            ((BigIntVector) vector).setSafe(index, number);
        }
    }
}

package io.ticklake.engine.internal.arrow;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.scan.ScanReader;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** Turns batches into Arrow's memory, and queues them for the consumer. One thread uses it at a time. */
final class ArrowExport implements ScanReader.Sink {
    /** A value repeated on every row is small in a batch and large in Arrow, so such batches are split. */
    private static final long MAX_TEXT_BYTES = 8 << 20;

    private final Schema result;
    private final boolean dictionaries;
    private final BufferAllocator allocator;
    private final BufferWriter buffers;
    private final Deque<ArrowBatch> ready = new ArrayDeque<>();

    /** Gives the {@code result}'s columns of each batch; with {@code dictionaries}, strings as indexes. */
    ArrowExport(Schema result, boolean dictionaries, BufferAllocator allocator) {
        this.result = result;
        this.dictionaries = dictionaries;
        this.allocator = allocator;
        this.buffers = new BufferWriter(allocator);
    }

    /** The schema as a stream announces it. A column's dictionary has the column's position as its id. */
    static org.apache.arrow.vector.types.pojo.Schema schemaOf(ArrowReaders.Shape shape) {
        List<Field> fields = new ArrayList<>();
        for (Column column : shape.columns().columns()) {
            DictionaryEncoding encoding =
                    isIndexed(column, shape.dictionaries()) ? new DictionaryEncoding(fields.size(), false, null) : null;
            fields.add(new Field(
                    column.name(),
                    new FieldType(column.nullable(), ArrowTypes.toArrow(column.type()), encoding),
                    null));
        }
        return new org.apache.arrow.vector.types.pojo.Schema(fields, shape.metadata());
    }

    @Override
    public long accept(Batch batch, int rows) {
        if (rows > 1 && mightExpandTooFar(batch)) {
            Batch half = new Batch(batch.schema());
            half.append(batch, 0, rows / 2);
            long bytes = accept(half, half.size());
            half.clear();
            half.append(batch, rows / 2, rows - rows / 2);
            return bytes + accept(half, half.size());
        }
        ready.addLast(convert(batch));
        return ready.getLast().bytes();
    }

    /** The next queued batch, which the caller closes; null if there is none. */
    @Nullable
    ArrowBatch poll() {
        return ready.pollFirst();
    }

    @Override
    public void close() {
        ready.forEach(ArrowBatch::close);
        ready.clear();
    }

    private ArrowBatch convert(Batch batch) {
        List<ArrowDictionaryBatch> entries = new ArrayList<>();
        try {
            for (int i = 0; i < result.size(); i++) {
                if (isIndexed(result.column(i), dictionaries)) {
                    Vector distinct = entriesOf((BytesVector) vectorOf(batch, result.column(i)));
                    buffers.addColumn(distinct);
                    entries.add(new ArrowDictionaryBatch(i, buffers.build(distinct.size()), false));
                }
            }
            for (Column column : result.columns()) {
                if (isIndexed(column, dictionaries)) {
                    buffers.addIndexes((BytesVector) vectorOf(batch, column));
                } else {
                    buffers.addColumn(vectorOf(batch, column));
                }
            }
            return new ArrowBatch(buffers.build(batch.size()), entries);
        } catch (RuntimeException | Error e) {
            buffers.close();
            entries.forEach(ArrowDictionaryBatch::close);
            if (e instanceof OutOfMemoryException) {
                throw new MemoryBudgetException(
                        "The Arrow allocator's limit of " + allocator.getLimit()
                                + " bytes is too low for this scan; raise it, or free what it holds",
                        e);
            }
            throw e;
        }
    }

    private static boolean mightExpandTooFar(Batch batch) {
        long longest = 0;
        for (int column = 0; column < batch.schema().size(); column++) {
            if (batch.vector(column) instanceof BytesVector text) {
                for (int id = 0; id < text.pool().size(); id++) {
                    longest = Math.max(longest, text.pool().length(id));
                }
            }
        }
        return longest * batch.size() > MAX_TEXT_BYTES;
    }

    private static Vector entriesOf(BytesVector text) {
        BytesVector entries = (BytesVector) Vector.of(text.type());
        entries.share(text.pool());
        for (int id = 0; id < text.pool().size(); id++) {
            entries.addId(id);
        }
        return entries;
    }

    private static Vector vectorOf(Batch batch, Column column) {
        return batch.vector(batch.schema().indexOf(column.name()));
    }

    private static boolean isIndexed(Column column, boolean dictionaries) {
        return dictionaries && column.type().equals(ColumnType.STRING);
    }
}

package io.ticklake.engine.internal.write;

import io.ticklake.ColumnType;
import io.ticklake.RowAppender;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.EpochNanos;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BatchSink;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers single rows into batches and hands those on. Once anything has failed it refuses all further calls, {@link
 * #flush} included, so a caller that swallows an error cannot commit a part of its rows. Not thread-safe.
 */
public class RowStager implements RowAppender, BatchSink {
    private static final int STAGED_ROWS = 4096;
    private static final int STAGED_BYTES = 1 << 18;
    private static final int MAX_REMEMBERED_STRINGS = 1 << 14;
    private static final int MAX_REMEMBERED_CHARS = 32;

    private final Consumer<Batch> sink;
    private final Schema schema;
    private final Batch staged;
    private final int timeColumn;
    private final int symbolColumn;
    private final Map<String, Integer> columns = new HashMap<>();

    /** Short strings that were seen before, so that a symbol is not encoded anew for each of its ticks. */
    private final Map<String, byte[]> encoded = new HashMap<>();

    /** The row being set, or -1. */
    private int row = -1;

    private long rowsHanded;
    private long stagedTextBytes;
    private @Nullable Throwable failure;
    private boolean closed;

    public RowStager(TableSpec table, Consumer<Batch> sink) {
        this.sink = sink;
        this.schema = table.schema();
        this.staged = new Batch(schema);
        this.timeColumn = schema.indexOf(table.timeColumn());
        this.symbolColumn = schema.indexOf(table.symbolColumn());
    }

    public Schema schema() {
        return schema;
    }

    /** The rows that the sink has taken. */
    public long rowsHanded() {
        return rowsHanded;
    }

    @Override
    public RowAppender tick(long timeNanos, String symbol) {
        beginRow();
        try {
            EpochNanos.checkWritten(timeNanos);
            Values.addLong(staged.vector(timeColumn), timeNanos);
        } catch (InvalidInputException e) {
            throw fail(timeColumn, e);
        }
        return setObject(symbolColumn, symbol);
    }

    @Override
    public RowAppender tick(Instant time, String symbol) {
        beginRow();
        setObject(timeColumn, time);
        return setObject(symbolColumn, symbol);
    }

    @Override
    public RowAppender set(String name, long value) {
        int column = columnOf(name);
        try {
            Vector vector = slot(column);
            if (vector.type().isTimestamp()) {
                EpochNanos.checkWritten(value);
            }
            Values.addLong(vector, value);
        } catch (InvalidInputException e) {
            throw fail(column, e);
        }
        return this;
    }

    @Override
    public RowAppender set(String name, double value) {
        int column = columnOf(name);
        try {
            Values.addDouble(slot(column), value);
        } catch (InvalidInputException e) {
            throw fail(column, e);
        }
        return this;
    }

    @Override
    public RowAppender set(String name, @Nullable Object value) {
        return value instanceof Long number ? set(name, number.longValue()) : setObject(columnOf(name), value);
    }

    @Override
    public void add(Batch rows) {
        flush();
        hand(rows);
    }

    /** Refuses all further rows. */
    final void end() {
        closed = true;
    }

    private RowAppender setObject(int column, @Nullable Object value) {
        try {
            Vector vector = slot(column);
            long before = vector instanceof BytesVector ? vector.usedBytes() : 0;
            if (value instanceof String text && vector.type().equals(ColumnType.STRING)) {
                ((BytesVector) vector).add(utf8(text));
            } else {
                Values.add(vector, value);
            }
            stagedTextBytes += vector instanceof BytesVector ? vector.usedBytes() - before : 0;
        } catch (InvalidInputException e) {
            throw fail(column, e);
        }
        return this;
    }

    private byte[] utf8(String text) {
        byte[] bytes = encoded.get(text);
        if (bytes == null) {
            bytes = Values.utf8(text);
            if (encoded.size() == MAX_REMEMBERED_STRINGS) {
                encoded.clear();
            }
            if (text.length() <= MAX_REMEMBERED_CHARS) {
                encoded.put(text, bytes);
            }
        }
        return bytes;
    }

    /** A column's vector, ready for the current row's value. Setting a column again replaces its value. */
    private Vector slot(int column) {
        Vector vector = staged.vector(column);
        vector.truncate(row);
        return vector;
    }

    private int columnOf(String name) {
        requireUsable();
        try {
            if (row < 0) {
                throw new IllegalStateException("Begin a row with tick() before setting '" + name + "'");
            }
            Integer column = columns.get(name);
            if (column == null) {
                column = schema.indexOf(name);
                columns.put(name, column);
            }
            return column;
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    private void beginRow() {
        endRow();
        if (staged.size() == STAGED_ROWS || stagedTextBytes > STAGED_BYTES) {
            flush();
        }
        row = staged.size();
    }

    private void endRow() {
        requireUsable();
        for (int column = 0; row >= 0 && column < schema.size(); column++) {
            if (staged.vector(column).size() == row) {
                staged.vector(column).addNull();
            }
        }
        row = -1;
    }

    /** Hands on the rows so far. */
    public void flush() {
        endRow();
        if (staged.size() > 0) {
            hand(staged);
            staged.clear();
            stagedTextBytes = 0;
        }
    }

    private void hand(Batch rows) {
        try {
            sink.accept(rows);
            rowsHanded += rows.size();
        } catch (RuntimeException | Error e) {
            // The sink may have taken some of the rows, so offering them again would double those.
            failure = e;
            throw e;
        }
    }

    private InvalidInputException fail(int column, InvalidInputException cause) {
        InvalidInputException error = RowChecks.badValue(schema.column(column), rowsHanded + row, cause.getMessage());
        failure = error;
        return error;
    }

    private void requireUsable() {
        if (failure != null) {
            throw new IllegalStateException(
                    "This write has failed, and none of it can be committed: " + failure.getMessage(), failure);
        } else if (closed) {
            throw new IllegalStateException("This write has ended");
        }
    }
}

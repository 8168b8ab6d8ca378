package io.ticklake.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

/** What to make of a result. Timed runs do as little as they can, so that the benchmark's own work favours nobody. */
public enum Drain implements DuckDb.Sink {
    COUNT,
    /** A sum over every value, for a comparison with QuestDB, which touches only what is read. */
    EVERY_VALUE,
    /** The sum of a hash of each row, in which the order of rows does not matter. */
    CHECKSUM,
    /** The same, and the order of the columns up to {@code symbol}. SQL leaves open the order of rows that tie in those. */
    ORDERED_CHECKSUM;

    /** What a null is hashed as. */
    public static final long NULL = -1;

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** Whether this is for a timed run, and not for a check. */
    public boolean isTimed() {
        return this == COUNT || this == EVERY_VALUE;
    }

    /** Reads the reader to its end. */
    @Override
    public long of(ArrowReader reader) throws IOException {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        long result = 0;
        long position = 0;
        while (reader.loadNextBatch()) {
            if (this == EVERY_VALUE) {
                result += batch.getFieldVectors().stream()
                        .mapToLong(Drain::sumOfWords)
                        .sum();
                continue;
            }
            List<IntToLongFunction> columns = new ArrayList<>();
            if (this != COUNT) {
                for (FieldVector column : batch.getFieldVectors()) {
                    columns.add(valuesOf(column, reader));
                }
            }
            result += of(batch.getRowCount(), columns);
            if (this == ORDERED_CHECKSUM) {
                int keys = batch.getFieldVectors().indexOf(batch.getVector("symbol")) + 1;
                List<IntToLongFunction> order = columns.subList(0, keys);
                for (int row = 0; row < batch.getRowCount(); row++) {
                    result += mix(position++, hash(order, row));
                }
            }
        }
        return result;
    }

    /** One batch's part of a count or of an unordered checksum. A double is given as its bits, and text as its hash. */
    public long of(int rows, List<IntToLongFunction> columns) {
        return this == COUNT
                ? rows
                : IntStream.range(0, rows).mapToLong(row -> hash(columns, row)).sum();
    }

    public static long mix(long hash, long value) {
        long mixed = (hash ^ value) * MULTIPLIER;
        return mixed ^ (mixed >>> 29);
    }

    public static long hash(String text) {
        return Arrays.hashCode(text.getBytes(UTF_8));
    }

    /** Stops a suite whose result is not the expected one. */
    public static void requireSame(Object who, long checksum, long expected) {
        if (checksum != expected) {
            throw new IllegalStateException(who + " gives the checksum " + checksum + ", not " + expected);
        }
    }

    private static long sumOfWords(FieldVector column) {
        long sum = 0;
        for (ArrowBuf buffer : column.getFieldBuffers()) {
            LongBuffer words = buffer.nioBuffer().order(ByteOrder.nativeOrder()).asLongBuffer();
            for (int i = 0; i < words.limit(); i++) {
                sum += words.get(i);
            }
        }
        return sum;
    }

    private static long hash(List<IntToLongFunction> columns, int row) {
        long hash = 0;
        for (int i = 0; i < columns.size(); i++) {
            hash = mix(hash, columns.get(i).applyAsLong(row));
        }
        return hash;
    }

    private static IntToLongFunction valuesOf(FieldVector column, ArrowReader reader) throws IOException {
        DictionaryEncoding encoding = column.getField().getDictionary();
        IntToLongFunction values;
        if (encoding != null) {
            IntToLongFunction entries = valuesOf(reader.lookup(encoding.getId()).getVector(), reader);
            values = row -> entries.applyAsLong((int) ((BaseIntVector) column).getValueAsLong(row));
        } else if (column instanceof TimeStampVector times) {
            values = times::get;
        } else if (column instanceof Float8Vector doubles) {
            values = row -> Double.doubleToLongBits(doubles.get(row));
        } else if (column instanceof DecimalVector decimals) {
            values = row -> Double.doubleToLongBits(decimals.getObject(row).doubleValue());
        } else if (column instanceof VarCharVector text) {
            values = row -> Arrays.hashCode(text.get(row));
        } else if (column instanceof BaseIntVector integers) {
            values = integers::getValueAsLong;
        } else {
            values = row -> column.getObject(row).hashCode();
        }
        return row -> column.isNull(row) ? NULL : values.applyAsLong(row);
    }
}

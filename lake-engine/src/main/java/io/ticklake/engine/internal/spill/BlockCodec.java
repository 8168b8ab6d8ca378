package io.ticklake.engine.internal.spill;

import io.ticklake.ColumnType;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.encoding.BitPacking;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.encoding.ByteSource;

/**
 * Packs rows into a {@link SpillBlock}'s body and back. Unlike Parquet it needs no footer and no state from block to block, so
 * a merge can keep a small block of hundreds of runs in memory. Reusable; not thread-safe.
 *
 * <p>The body is column after column. Each has a byte of flags, then its null flags if it has any, its distinct strings if it
 * is text, and its values as packed integers. Those are stored as their distance from the least, in as few bits as that takes.
 */
final class BlockCodec {
    private static final int HAS_NULLS = 1;

    /** Doubles that are stored as whole numbers of {@link #DECIMAL_SCALE}ths, as most prices can be. */
    private static final int SCALED = 2;

    private static final double DECIMAL_SCALE = 10_000;

    private long[] values = {};
    private long[] scratch = {};

    /** For each entry of the pool being written, its number in the block plus one; otherwise 0. */
    private int[] numbers = {};

    /** For each string of the block, its id in the pool. */
    private int[] entries = {};

    /** Appends a block with the rows {@code order[from..to)}, which are in time order. Returns the length of their strings. */
    int encode(Batch batch, int timeColumn, int[] order, int from, int to, ByteSink sink) {
        int start = sink.extend(SpillBlock.HEADER_BYTES);
        int rows = to - from;
        int textBytes = 0;
        reserve(rows);
        for (int column = 0; column < batch.schema().size(); column++) {
            Vector vector = batch.vector(column);
            int flagsAt = sink.extend(1);
            int flags = writeNulls(vector, order, from, rows, sink) ? HAS_NULLS : 0;
            if (vector instanceof BytesVector text) {
                textBytes += writeStrings(text, order, from, rows, sink);
            } else if (vector instanceof IntVector ints) {
                int[] source = ints.values();
                for (int i = 0; i < rows; i++) {
                    values[i] = source[order[from + i]];
                }
            } else {
                long[] source = ((LongVector) vector).values();
                for (int i = 0; i < rows; i++) {
                    values[i] = source[order[from + i]];
                }
                flags |= vector.type().equals(ColumnType.DOUBLE) && scaleIfExact(rows) ? SCALED : 0;
            }
            sink.array()[flagsAt] = (byte) flags;
            pack(rows, sink);
        }
        long[] times = batch.longs(timeColumn).values();
        SpillBlock.writeHeader(sink, start, rows, textBytes, times[order[from]], times[order[to - 1]]);
        return textBytes;
    }

    /** Appends all the rows of a block. */
    void decode(SpillBlock block, Batch target) {
        ByteSource source = block.body();
        int rows = block.rows;
        reserve(rows);
        for (int column = 0; column < target.schema().size(); column++) {
            Vector vector = target.vector(column);
            int at = vector.extend(rows);
            int flags = source.readByte();
            if ((flags & HAS_NULLS) != 0) {
                unpack(source, rows);
                byte[] nulls = vector.nullFlags();
                for (int i = 0; i < rows; i++) {
                    nulls[at + i] = (byte) values[i];
                }
            }
            if (vector instanceof BytesVector text) {
                readStrings(source, rows, text, at);
                continue;
            }
            unpack(source, rows);
            if (vector instanceof IntVector ints) {
                int[] slots = ints.values();
                for (int i = 0; i < rows; i++) {
                    slots[at + i] = (int) values[i];
                }
            } else if ((flags & SCALED) != 0) {
                long[] slots = ((LongVector) vector).values();
                for (int i = 0; i < rows; i++) {
                    slots[at + i] = unscaled(values[i]);
                }
            } else {
                System.arraycopy(values, 0, ((LongVector) vector).values(), at, rows);
            }
        }
    }

    private void reserve(int rows) {
        if (values.length < rows) {
            values = new long[rows];
            scratch = new long[rows];
            entries = new int[rows + 1];
        }
    }

    private boolean writeNulls(Vector vector, int[] order, int from, int rows, ByteSink sink) {
        if (!vector.mightHaveNulls()) {
            return false;
        }
        for (int i = 0; i < rows; i++) {
            values[i] = vector.isNull(order[from + i]) ? 1 : 0;
        }
        pack(rows, sink);
        return true;
    }

    /** Writes the distinct strings and returns their length. Leaves each row's number in {@link #values}: from 1, or 0 for a null. */
    private int writeStrings(BytesVector text, int[] order, int from, int rows, ByteSink sink) {
        BytesPool pool = text.pool();
        numbers = numbers.length < pool.size() ? new int[pool.size()] : numbers;
        int[] ids = text.ids();
        int count = 0;
        for (int i = 0; i < rows; i++) {
            int row = order[from + i];
            if (text.isNull(row)) {
                values[i] = 0;
                continue;
            } else if (numbers[ids[row]] == 0) {
                entries[++count] = ids[row];
                numbers[ids[row]] = count;
            }
            values[i] = numbers[ids[row]];
        }
        sink.writeVarint(count);
        int textBytes = 0;
        for (int number = 1; number <= count; number++) {
            int id = entries[number];
            numbers[id] = 0;
            sink.writeVarint(pool.length(id));
            sink.write(pool.bytes(), pool.start(id), pool.length(id));
            textBytes += pool.length(id);
        }
        return textBytes;
    }

    private void readStrings(ByteSource source, int rows, BytesVector text, int at) {
        long count = source.readVarint();
        for (int number = 1; number <= count; number++) {
            int length = (int) source.readVarint();
            entries[number] = text.pool().intern(source.array(), source.take(length), length);
        }
        unpack(source, rows);
        int[] ids = text.ids();
        for (int i = 0; i < rows; i++) {
            ids[at + i] = entries[(int) values[i]];
        }
    }

    /** Replaces the bits of doubles by scaled integers, if every one of them comes back bit for bit. */
    private boolean scaleIfExact(int count) {
        for (int i = 0; i < count; i++) {
            scratch[i] = (long) Math.rint(Double.longBitsToDouble(values[i]) * DECIMAL_SCALE);
            if (unscaled(scratch[i]) != values[i]) {
                return false;
            }
        }
        System.arraycopy(scratch, 0, values, 0, count);
        return true;
    }

    private static long unscaled(long scaled) {
        return Double.doubleToRawLongBits(scaled / DECIMAL_SCALE);
    }

    /** Writes {@link #values}, or the first and then the steps between them if those take fewer bits. Overflow cancels out. */
    private void pack(int count, ByteSink sink) {
        long least = values[0];
        long most = least;
        long leastStep = Long.MAX_VALUE;
        long mostStep = Long.MIN_VALUE;
        for (int i = 1; i < count; i++) {
            long step = values[i] - values[i - 1];
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
            leastStep = Math.min(leastStep, step);
            mostStep = Math.max(mostStep, step);
        }
        boolean stepwise = count > 1 && BitPacking.widthOf(mostStep - leastStep) < BitPacking.widthOf(most - least);
        int width = BitPacking.widthOf(stepwise ? mostStep - leastStep : most - least);
        sink.write(width << 1 | (stepwise ? 1 : 0));
        sink.writeZigzag(stepwise ? leastStep : least);
        if (stepwise) {
            sink.writeZigzag(values[0] - leastStep);
            scratch[0] = 0;
            for (int i = 1; i < count; i++) {
                scratch[i] = values[i] - values[i - 1] - leastStep;
            }
        } else {
            for (int i = 0; i < count; i++) {
                scratch[i] = values[i] - least;
            }
        }
        BitPacking.pack(scratch, 0, count, slotsFor(count), width, sink);
    }

    private void unpack(ByteSource source, int count) {
        int form = source.readByte();
        int width = form >>> 1;
        boolean stepwise = (form & 1) != 0;
        long base = source.readZigzag();
        long previous = stepwise ? source.readZigzag() : 0;
        int position = source.take((long) slotsFor(count) / Byte.SIZE * width);
        byte[] bytes = source.array();
        for (int i = 0; i < count; i++) {
            values[i] = base + BitPacking.get(bytes, position, (long) i * width, width);
        }
        for (int i = 0; stepwise && i < count; i++) {
            previous += values[i];
            values[i] = previous;
        }
    }

    private static int slotsFor(int count) {
        return (count + Byte.SIZE - 1) & -Byte.SIZE;
    }
}

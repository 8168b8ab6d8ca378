package io.ticklake.engine.internal.arrow;

import io.ticklake.ColumnType;
import io.ticklake.internal.WideDecimals;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** Lays vectors out as Arrow buffers, column after column, for one record batch at a time. Not thread-safe. */
final class BufferWriter implements AutoCloseable {
    private static final int DECIMAL_BYTES = 16;
    private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

    /** Multiplying by this moves the lowest bit of each of a word's bytes into its top byte. */
    private static final long GATHER_BITS = 0x0102040810204080L;

    /** Words pass through a byte array this small, which stays in the first-level cache. */
    private static final int STAGE_BYTES = 4096;

    private final BufferAllocator allocator;
    private final Staging staging = new Staging();
    private final Staging spelled = new Staging();
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuf> buffers = new ArrayList<>();

    private int[] offsets = {};
    private long[] words = {};

    BufferWriter(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    void addColumn(Vector vector) {
        addValidity(vector);
        int rows = vector.size();
        if (vector.type().kind() == ColumnType.Kind.DECIMAL) {
            addDecimals(vector);
        } else if (vector instanceof BytesVector text) {
            addText(text);
        } else if (vector instanceof LongVector longs) {
            addLongs(longs.values(), rows);
        } else {
            addInts(((IntVector) vector).values(), rows, vector.type());
        }
    }

    /** Adds a column of int32 indexes into the vector's pool. */
    void addIndexes(BytesVector vector) {
        addValidity(vector);
        addInts(vector.ids(), vector.size(), ColumnType.INT32);
    }

    /** The columns added since the last call, as a batch that the caller closes. */
    ArrowRecordBatch build(int rows) {
        ArrowRecordBatch batch = new ArrowRecordBatch(rows, List.copyOf(nodes), List.copyOf(buffers));
        close();
        return batch;
    }

    /** Lets go of the buffers added since the last build. It stays usable. */
    @Override
    public void close() {
        buffers.forEach(ArrowBuf::close);
        buffers.clear();
        nodes.clear();
    }

    private void addValidity(Vector vector) {
        int rows = vector.size();
        int length = (rows + 7) / 8;
        byte[] bits = staging.room(length);
        Arrays.fill(bits, 0, length, (byte) -1);
        if (rows % 8 != 0) {
            bits[length - 1] = (byte) ((1 << (rows % 8)) - 1);
        }
        nodes.add(new ArrowFieldNode(rows, vector.mightHaveNulls() ? clearNulls(vector.nullFlags(), rows, bits) : 0));
        addBuffer(bits, length);
    }

    /** Clears the bit of each null, eight rows at a time, and returns how many there are. */
    private static int clearNulls(byte[] flags, int rows, byte[] bits) {
        int nulls = 0;
        int row = 0;
        for (; row + 8 <= rows; row += 8) {
            long eight = (long) Staging.LONGS.get(flags, row);
            bits[row >>> 3] = (byte) ~((eight * GATHER_BITS) >>> (Long.SIZE - Byte.SIZE));
            nulls += Long.bitCount(eight);
        }
        for (; row < rows; row++) {
            bits[row >>> 3] ^= (byte) (flags[row] << (row & 7));
            nulls += flags[row];
        }
        return nulls;
    }

    /** Goes through a byte array, as Arrow gives a ByteBuffer of its memory only under a JVM flag. */
    private void addLongs(long[] values, int rows) {
        ArrowBuf buffer = newBuffer(rows * Long.BYTES);
        byte[] bytes = staging.room(STAGE_BYTES);
        LongBuffer stage = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        for (int row = 0; row < rows; row += STAGE_BYTES / Long.BYTES) {
            int count = Math.min(rows - row, STAGE_BYTES / Long.BYTES);
            stage.put(0, values, row, count);
            buffer.writeBytes(bytes, 0, count * Long.BYTES);
        }
    }

    private void addInts(int[] values, int rows, ColumnType type) {
        byte[] bytes = staging.room((long) rows * Integer.BYTES);
        switch (type.kind()) {
            case BOOLEAN -> {
                Arrays.fill(bytes, 0, (rows + 7) / 8, (byte) 0);
                for (int row = 0; row < rows; row++) {
                    bytes[row >>> 3] |= (byte) (values[row] << (row & 7));
                }
                addBuffer(bytes, (rows + 7) / 8);
            }
            case INT8 -> {
                for (int row = 0; row < rows; row++) {
                    bytes[row] = (byte) values[row];
                }
                addBuffer(bytes, rows);
            }
            case INT16 -> {
                for (int row = 0; row < rows; row++) {
                    Staging.SHORTS.set(bytes, row * Short.BYTES, (short) values[row]);
                }
                addBuffer(bytes, rows * Short.BYTES);
            }
            default -> {
                ByteBuffer.wrap(bytes)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asIntBuffer()
                        .put(values, 0, rows);
                addBuffer(bytes, rows * Integer.BYTES);
            }
        }
    }

    private void addDecimals(Vector vector) {
        byte[] bytes = staging.room((long) vector.size() * DECIMAL_BYTES);
        for (int row = 0; row < vector.size(); row++) {
            long low = 0;
            long high = 0;
            if (vector instanceof LongVector narrow) {
                low = narrow.values()[row];
                high = low >> (Long.SIZE - 1);
            } else if (vector instanceof BytesVector wide && !vector.isNull(row)) {
                ByteBuffer bigEndian = ByteBuffer.wrap(WideDecimals.toTwosComplement(
                        wide.pool().bytes(), wide.pool().start(wide.ids()[row])));
                high = bigEndian.getLong();
                low = bigEndian.getLong();
            }
            Staging.LONGS.set(bytes, row * DECIMAL_BYTES, low);
            Staging.LONGS.set(bytes, row * DECIMAL_BYTES + Long.BYTES, high);
        }
        addBuffer(bytes, vector.size() * DECIMAL_BYTES);
    }

    private void addText(BytesVector text) {
        int rows = text.size();
        offsets = offsets.length <= rows ? new int[rows + 1] : offsets;
        int length = loadWords(text.pool()) ? spellShort(text, spelled.room((long) rows * Long.BYTES)) : spellAny(text);
        addInts(offsets, rows + 1, ColumnType.INT32);
        addBuffer(spelled.room(length), length);
    }

    /** Packs each entry into a word, its bytes below its length; false if one is too long for that. */
    private boolean loadWords(BytesPool pool) {
        words = words.length <= pool.size() ? new long[pool.size() * 2 + 1] : words;
        for (int id = 0; id < pool.size(); id++) {
            if (pool.length(id) >= Long.BYTES) {
                return false;
            }
            words[id] = ((long) Staging.LONGS.get(pool.bytes(), pool.start(id)) << Byte.SIZE >>> Byte.SIZE)
                    | ((long) pool.length(id) << LENGTH_SHIFT);
        }
        return true;
    }

    private int spellShort(BytesVector text, byte[] bytes) {
        if (text.mightHaveNulls()) {
            return spellEachButNulls(text.ids(), text.nullFlags(), text.size(), bytes);
        }
        int row = 0;
        for (int run; (run = text.longRunAt(row, text.size())) > 0; row += run) {
            spellRun(words[text.ids()[row]], row, run, bytes);
        }
        return spellEach(text.ids(), row, text.size(), bytes);
    }

    /** Writes one entry, and doubles what is written until the run is full. */
    private void spellRun(long word, int from, int rows, byte[] bytes) {
        int[] ends = offsets;
        int start = ends[from];
        int length = (int) (word >>> LENGTH_SHIFT);
        Staging.LONGS.set(bytes, start, word);
        for (int done = length, all = rows * length; done < all; done *= 2) {
            System.arraycopy(bytes, start, bytes, start + done, Math.min(done, all - done));
        }
        for (int row = from + 1, end = start + length; row <= from + rows; row++, end += length) {
            ends[row] = end;
        }
    }

    /** One load and one store for each symbol: the next overwrites what this one wrote too much. */
    private int spellEach(int[] ids, int from, int rows, byte[] bytes) {
        long[] entries = words;
        int[] ends = offsets;
        int at = ends[from];
        for (int row = from; row < rows; row++) {
            long word = entries[ids[row]];
            Staging.LONGS.set(bytes, at, word);
            at += (int) (word >>> LENGTH_SHIFT);
            ends[row + 1] = at;
        }
        return at;
    }

    private int spellEachButNulls(int[] ids, byte[] nulls, int rows, byte[] bytes) {
        long[] entries = words;
        int[] ends = offsets;
        int at = 0;
        for (int row = 0; row < rows; row++) {
            long word = entries[ids[row]];
            Staging.LONGS.set(bytes, at, word);
            at += (int) (word >>> LENGTH_SHIFT) & (nulls[row] - 1);
            ends[row + 1] = at;
        }
        return at;
    }

    private int spellAny(BytesVector text) {
        int[] ids = text.ids();
        BytesPool pool = text.pool();
        for (int row = 0; row < text.size(); row++) {
            offsets[row + 1] = offsets[row] + (text.isNull(row) ? 0 : pool.length(ids[row]));
        }
        byte[] bytes = spelled.room(offsets[text.size()]);
        for (int row = 0; row < text.size(); row++) {
            System.arraycopy(pool.bytes(), pool.start(ids[row]), bytes, offsets[row], offsets[row + 1] - offsets[row]);
        }
        return offsets[text.size()];
    }

    private void addBuffer(byte[] bytes, int length) {
        ArrowBuf buffer = newBuffer(length);
        if (length > 0) {
            buffer.writeBytes(bytes, 0, length);
        }
    }

    private ArrowBuf newBuffer(int length) {
        ArrowBuf buffer = allocator.buffer(length);
        buffers.add(buffer);
        return buffer;
    }
}

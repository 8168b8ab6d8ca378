package io.ticklake.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.MemoryBudgetException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Byte strings laid end to end in one array and named by ids that count up from 0. Not thread-safe. */
public final class BytesPool {
    /** The array always reaches this far past its last entry, so a short entry can be read as one word. */
    public static final int PADDING = Long.BYTES;

    private static final int MAX_BYTES = 1 << 30;

    /** A hash table with fewer slots than this is kept nearly empty, so that a lookup seldom probes twice. */
    private static final int SPARSE_SLOTS = 1 << 12;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long[] HEAD_MASKS = IntStream.rangeClosed(0, Long.BYTES)
            .mapToLong(count -> count == Long.BYTES ? -1 : (1L << (Byte.SIZE * count)) - 1)
            .toArray();

    private byte[] bytes = new byte[64];
    private int[] starts = new int[17];
    private int size;
    private long generation;

    /** Open addressing over the interned entries: id + 1, or 0 for a free slot. */
    private int[] slots = new int[32];

    private int interned;

    public int size() {
        return size;
    }

    /** The backing array; valid until the next entry is added. */
    public byte[] bytes() {
        return bytes;
    }

    public int start(int id) {
        return starts[id];
    }

    public int length(int id) {
        return starts[id + 1] - starts[id];
    }

    public byte[] copyOf(int id) {
        return Arrays.copyOfRange(bytes, starts[id], starts[id + 1]);
    }

    public String stringOf(int id) {
        return new String(bytes, starts[id], length(id), UTF_8);
    }

    /** Orders two entries by unsigned bytes. */
    public int compare(int left, int right) {
        return Arrays.compareUnsigned(bytes, starts[left], starts[left + 1], bytes, starts[right], starts[right + 1]);
    }

    /** Whether an entry has the same bytes as one of another pool. */
    public boolean equalEntries(int id, BytesPool other, int otherId) {
        int length = other.length(otherId);
        return holds(
                id, headOf(other.bytes, other.starts[otherId], length), other.bytes, other.starts[otherId], length);
    }

    /** A hash of an entry's bytes, which is the same in every pool. */
    public int hashOf(int id) {
        return hash(headOf(bytes, starts[id], length(id)), bytes, starts[id], length(id));
    }

    /** Changes whenever ids lose their meaning. */
    public long generation() {
        return generation;
    }

    /** The length of all its entries together. */
    public long textBytes() {
        return starts[size];
    }

    /** The memory that its entries take, with their offsets and their slots in the hash table. */
    public long usedBytes() {
        return textBytes() + (long) Integer.BYTES * (size + 3L * interned);
    }

    long heldBytes() {
        return bytes.length + (long) Integer.BYTES * (starts.length + slots.length);
    }

    /** Adds an entry without looking for an equal one. */
    public int add(byte[] source, int offset, int length) {
        int end = starts[size];
        long needed = (long) end + length + PADDING;
        if (needed > bytes.length) {
            if (needed > MAX_BYTES) {
                throw new MemoryBudgetException("One column of one batch cannot hold more than 1 GiB of text");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, needed + needed / 2));
        }
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, size * 2 + 1);
        }
        System.arraycopy(source, offset, bytes, end, length);
        starts[size + 1] = end + length;
        return size++;
    }

    /** The id of the equal entry that was interned before, or else of a new one. */
    public int intern(byte[] source, int offset, int length) {
        int mask = slots.length - 1;
        long head = headOf(source, offset, length);
        int slot = hash(head, source, offset, length) & mask;
        while (slots[slot] != 0) {
            if (holds(slots[slot] - 1, head, source, offset, length)) {
                return slots[slot] - 1;
            }
            slot = (slot + 1) & mask;
        }
        int id = add(source, offset, length);
        slots[slot] = id + 1;
        if (++interned * (slots.length < SPARSE_SLOTS ? 8 : 2) > slots.length) {
            rehash();
        }
        return id;
    }

    public void clear() {
        if (interned > 0) {
            Arrays.fill(slots, 0);
        }
        interned = 0;
        size = 0;
        generation++;
    }

    private boolean holds(int id, long head, byte[] source, int offset, int length) {
        return length(id) == length
                && headOf(bytes, starts[id], length) == head
                && (length <= Long.BYTES
                        || Arrays.equals(bytes, starts[id], starts[id + 1], source, offset, offset + length));
    }

    private void rehash() {
        int[] old = slots;
        slots = new int[old.length * 2];
        int mask = slots.length - 1;
        for (int entry : old) {
            if (entry != 0) {
                int start = starts[entry - 1];
                int length = length(entry - 1);
                int slot = hash(headOf(bytes, start, length), bytes, start, length) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
    }

    /** The first eight bytes as one word, padded with zeros. That is all of nearly every symbol. */
    private static long headOf(byte[] source, int offset, int length) {
        int count = Math.min(length, Long.BYTES);
        if (offset + Long.BYTES <= source.length) {
            return (long) WORDS.get(source, offset) & HEAD_MASKS[count];
        }
        long word = 0;
        for (int i = 0; i < count; i++) {
            word |= (source[offset + i] & 0xffL) << (Byte.SIZE * i);
        }
        return word;
    }

    private static int hash(long head, byte[] source, int offset, int length) {
        long hash = head + length;
        for (int i = offset + Long.BYTES; i < offset + length; i++) {
            hash = hash * 257 + source[i];
        }
        return (int) (((hash ^ (hash >>> 29)) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
    }
}

package io.ticklake.parquet.internal.read;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.encoding.ByteSource;
import io.ticklake.parquet.internal.encoding.RleEncoding;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Turns one stored page into a vector: checksum, decompression, values, nulls. Reusable; not thread-safe; close it. */
final class PageDecoder implements AutoCloseable {
    /** Adaptive lossless floating point, the newest of Parquet's encodings. */
    private static final int ALP = 10;

    private final PageMemory memory = new PageMemory();
    private final PageUnpacker unpacker = new PageUnpacker(memory);
    private final ValueDecoder values = new ValueDecoder(memory);
    private final ByteSource body = new ByteSource();
    private final ByteSource levels = new ByteSource();
    private int[] presence = {};

    /** Replaces the target's rows by a dictionary page's entries. The page's body starts at {@code offset}. */
    void decodeDictionary(Chunk chunk, PageHeader header, byte[] bytes, int offset, Vector target) {
        if (header.type != PageType.DICTIONARY_PAGE) {
            throw new CorruptDataException("it needs a dictionary, and the chunk starts with none");
        }
        unpacker.unpack(chunk.metadata(), header, bytes, offset, body);
        values.decodeDictionary(chunk.column(), body, header.values, target);
    }

    /** Replaces the target's rows by a data page's, which are looked up in the dictionary if one is given. */
    void decodeData(
            Chunk chunk, PageHeader header, byte[] bytes, int offset, @Nullable Vector dictionary, Vector target) {
        Encoding encoding = header.encoding;
        if (encoding == null && header.encodingNumber >= ALP && !chunk.isOurs()) {
            throw new UnsupportedFeatureException(
                    (header.encodingNumber == ALP ? "the ALP encoding" : "encoding number " + header.encodingNumber)
                            + " is not supported; leave the column unselected, or write the file with another encoding");
        } else if (encoding == null || !chunk.allows(encoding)) {
            throw new CorruptDataException("its encoding is not one that the footer lists");
        }
        unpacker.unpack(chunk.metadata(), header, bytes, offset, body);
        int rows = header.values;
        memory.requireRows(target, rows);
        int present = chunk.column().column().nullable() ? decodeLevels(chunk, header, bytes, offset) : rows;
        target.clear();
        target.reserve(rows);
        if (present > 0 && dictionary != null) {
            values.lookUp(dictionary, body, present, target);
        } else if (present > 0) {
            values.decode(chunk.column(), encoding, body, present, target);
        }
        if (present < rows) {
            spread(target, present, rows);
        }
    }

    PageMemory memory() {
        return memory;
    }

    @Override
    public void close() {
        unpacker.close();
    }

    /** Returns how many rows are not null; if that is not all, {@link #presence} says which. */
    private int decodeLevels(Chunk chunk, PageHeader header, byte[] bytes, int offset) {
        if (header.type == PageType.DATA_PAGE_V2) {
            levels.point(bytes, offset + header.levelBytes - header.nullFlagBytes, header.nullFlagBytes);
        } else if (header.rleLevels) {
            int length = body.readInt();
            levels.point(body.array(), body.take(length), length);
        } else if (chunk.allows(Encoding.BIT_PACKED)) {
            return decodePackedLevels(header.values);
        } else {
            throw new CorruptDataException("its null flags are not run-length encoded");
        }
        int rows = header.values;
        if (RleEncoding.startsWithOnes(levels, rows)) {
            return rows;
        }
        growPresence(rows);
        RleEncoding.decode(levels, 1, presence, rows);
        int present = 0;
        for (int i = 0; i < rows; i++) {
            present += presence[i];
        }
        return present;
    }

    /** The deprecated BIT_PACKED encoding: one bit a row, highest first. */
    private int decodePackedLevels(int rows) {
        int start = body.take((rows + 7L) / 8);
        growPresence(rows);
        int present = 0;
        for (int i = 0; i < rows; i++) {
            presence[i] = body.array()[start + i / 8] >> (7 - i % 8) & 1;
            present += presence[i];
        }
        return present;
    }

    private void growPresence(int rows) {
        if (presence.length < rows) {
            memory.require(levels, (long) rows * Integer.BYTES);
            presence = new int[rows];
        }
    }

    /** Moves densely decoded values out to their rows, from the back and without branching, and zeroes the rest. */
    private void spread(Vector target, int present, int rows) {
        target.extend(rows - present);
        int next = present;
        if (target instanceof LongVector longs) {
            long[] slots = longs.values();
            for (int row = rows - 1; row >= 0; row--) {
                next -= presence[row];
                slots[row] = slots[next] & -presence[row];
            }
        } else {
            int[] slots = target instanceof BytesVector text ? text.ids() : ((IntVector) target).values();
            for (int row = rows - 1; row >= 0; row--) {
                next -= presence[row];
                slots[row] = slots[next] & -presence[row];
            }
        }
        byte[] flags = target.nullFlags();
        for (int row = 0; row < rows; row++) {
            flags[row] = (byte) (presence[row] ^ 1);
        }
    }
}

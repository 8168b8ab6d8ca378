package io.ticklake.parquet.internal.read;

import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.encoding.ByteSource;
import io.ticklake.parquet.internal.encoding.RleEncoding;
import io.ticklake.parquet.internal.format.Codecs;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Turns one stored page into a vector: checksum, decompression, values, nulls. Reusable; not thread-safe; close it. */
final class PageDecoder implements AutoCloseable {
    static final int MAX_PAGE_BYTES = 256 << 20;

    private final Codecs codecs = new Codecs();
    private final ValueDecoder values = new ValueDecoder();
    private final CRC32 crc = new CRC32();
    private final ByteSink plain = new ByteSink();
    private final ByteSource body = new ByteSource();
    private final ByteSource levels = new ByteSource();
    private int[] presence = {};

    /** Replaces the target's rows by a dictionary page's entries. The page's body starts at {@code offset}. */
    void decodeDictionary(Chunk chunk, PageHeader header, byte[] bytes, int offset, Vector target) {
        if (header.type != PageType.DICTIONARY_PAGE || header.values < 0 || header.values > header.plainBytes * 8L) {
            throw new CorruptDataException("it needs a dictionary, and the chunk starts with none");
        }
        unpack(chunk, header, bytes, offset);
        target.clear();
        values.decode(chunk.column(), Encoding.PLAIN, body, header.values, target);
    }

    /** Replaces the target's rows by a data page's, which are looked up in the dictionary if one is given. */
    void decodeData(
            Chunk chunk, PageHeader header, byte[] bytes, int offset, @Nullable Vector dictionary, Vector target) {
        Encoding encoding = header.encoding;
        if (encoding == null || !chunk.allows(encoding)) {
            throw new CorruptDataException("its encoding is not one that the footer lists");
        }
        unpack(chunk, header, bytes, offset);
        int rows = header.values;
        int present = chunk.column().column().nullable() ? decodeLevels(chunk, header, bytes, offset) : rows;
        target.clear();
        if (present > 0 && dictionary != null) {
            values.lookUp(dictionary, body, present, target);
        } else if (present > 0) {
            values.decode(chunk.column(), encoding, body, present, target);
        }
        if (present < rows) {
            spread(target, present, rows);
        }
    }

    @Override
    public void close() {
        codecs.close();
    }

    /** Checks the page and points {@link #body} at its plain bytes, past any levels of version 2. */
    private void unpack(Chunk chunk, PageHeader header, byte[] bytes, int offset) {
        if (header.hasCrc) {
            crc.reset();
            crc.update(bytes, offset, header.storedBytes);
            if ((int) crc.getValue() != header.crc) {
                throw new CorruptDataException("its checksum does not match");
            }
        }
        int start = offset + header.levelBytes;
        int storedBytes = header.storedBytes - header.levelBytes;
        CompressionCodec codec = chunk.metadata().codec;
        if (codec == CompressionCodec.UNCOMPRESSED || !header.compressed || storedBytes == 0) {
            body.point(bytes, start, storedBytes);
        } else if (header.plainBytes > Math.min(MAX_PAGE_BYTES, chunk.encodedBytes())) {
            throw new CorruptDataException(
                    "it claims " + header.plainBytes + " bytes, more than its chunk or the limit of 256 MiB");
        } else {
            plain.truncate(0);
            codecs.decompress(codec, bytes, start, storedBytes, header.plainBytes - header.levelBytes, plain);
            body.point(plain.array(), 0, plain.size());
        }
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
        presence = presence.length < rows ? new int[rows] : presence;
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
        presence = presence.length < rows ? new int[rows] : presence;
        int present = 0;
        for (int i = 0; i < rows; i++) {
            presence[i] = body.array()[start + i / 8] >> (7 - i % 8) & 1;
            present += presence[i];
        }
        return present;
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
        for (int row = 0; row < rows; row++) {
            if (presence[row] == 0) {
                target.setNull(row);
            }
        }
    }
}

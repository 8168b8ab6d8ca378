package io.ticklake.parquet.internal.read;

import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.FormatLimits;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.encoding.ByteSource;
import io.ticklake.parquet.internal.format.Codecs;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;

/** Checks a stored page and decompresses it. Reusable; not thread-safe; close it. */
final class PageUnpacker implements AutoCloseable {
    private final Codecs codecs = new Codecs();
    private final CRC32 crc = new CRC32();
    private final ByteSink plain = new ByteSink();
    private final PageMemory memory;

    PageUnpacker(PageMemory memory) {
        this.memory = memory;
    }

    /** Points {@code body} at the page's plain bytes, past any levels of version 2. They last until the next call. */
    void unpack(ColumnMetaData chunk, PageHeader header, byte[] bytes, int offset, ByteSource body) {
        if (header.hasCrc) {
            crc.reset();
            crc.update(bytes, offset, header.storedBytes);
            if ((int) crc.getValue() != header.crc) {
                throw new CorruptDataException("its checksum does not match");
            }
        }
        int start = offset + header.levelBytes;
        int storedBytes = header.storedBytes - header.levelBytes;
        if (chunk.codec == CompressionCodec.UNCOMPRESSED || !header.compressed || storedBytes == 0) {
            body.point(bytes, start, storedBytes);
        } else if (header.plainBytes > Math.min(FormatLimits.MAX_PAGE_BYTES, chunk.total_uncompressed_size)) {
            throw new CorruptDataException(
                    "it claims " + header.plainBytes + " bytes, more than its chunk or the limit of 256 MiB");
        } else {
            memory.require(plain, ByteSink.capacityFor(header.plainBytes));
            plain.truncate(0);
            codecs.decompress(chunk.codec, bytes, start, storedBytes, header.plainBytes - header.levelBytes, plain);
            body.point(plain.array(), 0, plain.size());
        }
    }

    @Override
    public void close() {
        codecs.close();
    }
}

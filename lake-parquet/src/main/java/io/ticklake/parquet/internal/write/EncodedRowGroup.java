package io.ticklake.parquet.internal.write;

import io.ticklake.internal.ColumnStats;
import io.ticklake.parquet.internal.encoding.ByteSink;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;

/** A row group that is ready to be laid into a file, once. Its offsets count from its own first byte. */
public final class EncodedRowGroup {
    /**
     * What the footer will say of one column.
     *
     * @param columnIndex the serialised page statistics; empty if some page has no bounds
     */
    record Chunk(ColumnMetaData metadata, ColumnStats stats, ByteSink columnIndex, OffsetIndex offsetIndex) {}

    final int rows;
    final byte[] bytes;
    final List<Chunk> chunks;

    EncodedRowGroup(int rows, byte[] bytes, List<Chunk> chunks) {
        this.rows = rows;
        this.bytes = bytes;
        this.chunks = chunks;
    }

    public int byteCount() {
        return bytes.length;
    }
}

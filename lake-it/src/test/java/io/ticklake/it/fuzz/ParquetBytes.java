package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.format.Codecs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Takes sound Parquet files apart, and puts files together. */
final class ParquetBytes {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    private ParquetBytes() {}

    static FileMetaData footerOf(byte[] file) {
        int end = file.length - Integer.BYTES - MAGIC.length;
        int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
        try {
            return Util.readFileMetaData(new ByteArrayInputStream(file, end - length, length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static int startOf(ColumnMetaData chunk) {
        return (int) (chunk.dictionary_page_offset > 0 ? chunk.dictionary_page_offset : chunk.data_page_offset);
    }

    static ByteSink begin() {
        ByteSink file = new ByteSink();
        file.write(MAGIC, 0, MAGIC.length);
        return file;
    }

    static byte[] finish(ByteSink file, FileMetaData footer) {
        int start = file.size();
        try {
            Util.writeFileMetaData(footer, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        file.writeInt(file.size() - start);
        file.write(MAGIC, 0, MAGIC.length);
        return Arrays.copyOf(file.array(), file.size());
    }

    /** One of our files as another writer's, with no checksum or codec to keep a changed byte from the parsers. */
    static byte[] unguarded(byte[] ours) {
        FileMetaData footer = footerOf(ours).setCreated_by("another").setKey_value_metadata(null);
        List<ColumnChunk> chunks = new ArrayList<>();
        footer.row_groups.forEach(group -> chunks.addAll(group.columns));
        ByteSink file = begin();
        Map<Long, Long> moved = new HashMap<>();
        try (Codecs codecs = new Codecs()) {
            for (ColumnChunk chunk : chunks) {
                copyPages(ours, chunk.meta_data, codecs, file, moved);
            }
            for (ColumnChunk chunk : chunks) {
                copyIndexes(ours, chunk, file, moved);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return finish(file, footer);
    }

    private static void copyPages(
            byte[] ours, ColumnMetaData chunk, Codecs codecs, ByteSink file, Map<Long, Long> moved) throws IOException {
        int start = file.size();
        int end = startOf(chunk) + (int) chunk.total_compressed_size;
        for (int at = startOf(chunk); at < end; ) {
            moved.put((long) at, (long) file.size());
            ByteArrayInputStream rest = new ByteArrayInputStream(ours, at, end - at);
            PageHeader header = Util.readPageHeader(rest);
            int body = end - rest.available();
            int stored = header.compressed_page_size;
            header.unsetCrc();
            Util.writePageHeader(header.setCompressed_page_size(header.uncompressed_page_size), file);
            codecs.decompress(chunk.codec, ours, body, stored, header.uncompressed_page_size, file);
            at = body + stored;
        }
        chunk.setCodec(CompressionCodec.UNCOMPRESSED).setTotal_compressed_size(file.size() - start);
        chunk.data_page_offset = moved.get(chunk.data_page_offset);
        chunk.dictionary_page_offset = moved.getOrDefault(chunk.dictionary_page_offset, 0L);
    }

    private static void copyIndexes(byte[] ours, ColumnChunk chunk, ByteSink file, Map<Long, Long> moved)
            throws IOException {
        if (chunk.isSetColumn_index_offset()) {
            int from = (int) chunk.column_index_offset;
            chunk.setColumn_index_offset(file.size());
            file.write(ours, from, chunk.column_index_length);
        }
        if (chunk.isSetOffset_index_offset()) {
            OffsetIndex index = Util.readOffsetIndex(
                    new ByteArrayInputStream(ours, (int) chunk.offset_index_offset, chunk.offset_index_length));
            index.page_locations.forEach(page -> page.setOffset(moved.get(page.offset)));
            chunk.setOffset_index_offset(file.size());
            Util.writeOffsetIndex(index, file);
            chunk.setOffset_index_length(file.size() - (int) chunk.offset_index_offset);
        }
    }
}

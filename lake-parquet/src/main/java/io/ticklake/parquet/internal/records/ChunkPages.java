package io.ticklake.parquet.internal.records;

import io.ticklake.error.CorruptDataException;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.format.Codecs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column chunk of a file in memory, each checked and decompressed when parquet-java asks for it. */
final class ChunkPages implements PageReader {
    private final byte[] file;
    private final ColumnMetaData chunk;
    private final Codecs codecs;
    private int position;
    private long valuesLeft;

    ChunkPages(byte[] file, ColumnMetaData chunk, Codecs codecs) {
        this.file = file;
        this.chunk = chunk;
        this.codecs = codecs;
        long dictionary = chunk.getDictionary_page_offset();
        position = Math.toIntExact(
                dictionary > 0 && dictionary < chunk.getData_page_offset() ? dictionary : chunk.getData_page_offset());
        valuesLeft = chunk.getNum_values();
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        int start = position;
        PageHeader header = nextHeader();
        if (!header.isSetDictionary_page_header()) {
            position = start;
            return null;
        }
        return new DictionaryPage(
                body(header, 0, chunk.getCodec()),
                header.getDictionary_page_header().getNum_values(),
                encoding(header.getDictionary_page_header().getEncoding()));
    }

    @Override
    public @Nullable DataPage readPage() {
        if (valuesLeft <= 0) {
            return null;
        }
        PageHeader header = nextHeader();
        DataPage page = header.isSetData_page_header_v2() ? secondForm(header) : firstForm(header);
        valuesLeft -= page.getValueCount();
        return page;
    }

    private DataPage firstForm(PageHeader header) {
        DataPageHeader page = header.getData_page_header();
        return new DataPageV1(
                body(header, 0, chunk.getCodec()),
                page.getNum_values(),
                header.getUncompressed_page_size(),
                null,
                encoding(page.getRepetition_level_encoding()),
                encoding(page.getDefinition_level_encoding()),
                encoding(page.getEncoding()));
    }

    /** In a v2 page the levels come first and are never compressed. */
    private DataPage secondForm(PageHeader header) {
        DataPageHeaderV2 page = header.getData_page_header_v2();
        int repetition = page.getRepetition_levels_byte_length();
        int definition = page.getDefinition_levels_byte_length();
        int start = position;
        CompressionCodec codec = page.isIs_compressed() ? chunk.getCodec() : CompressionCodec.UNCOMPRESSED;
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(file, start, repetition),
                BytesInput.from(file, start + repetition, definition),
                encoding(page.getEncoding()),
                body(header, repetition + definition, codec),
                null);
    }

    private PageHeader nextHeader() {
        ByteArrayInputStream rest = new ByteArrayInputStream(file, position, file.length - position);
        try {
            PageHeader header = Util.readPageHeader(rest);
            position = file.length - rest.available();
            return header;
        } catch (IOException e) {
            throw new CorruptDataException("a page header at byte " + position + " cannot be read", e);
        }
    }

    /** Passes a page, and gives what follows its first {@code skip} bytes. */
    private BytesInput body(PageHeader header, int skip, CompressionCodec codec) {
        int length = header.getCompressed_page_size();
        CRC32 crc = new CRC32();
        crc.update(file, position, length);
        if (header.isSetCrc() && header.getCrc() != (int) crc.getValue()) {
            throw new CorruptDataException("the page at byte " + position + " fails its checksum");
        }
        ByteSink plain = new ByteSink();
        if (length > skip) {
            codecs.decompress(
                    codec, file, position + skip, length - skip, header.getUncompressed_page_size() - skip, plain);
        }
        position += length;
        return BytesInput.from(plain.array(), 0, plain.size());
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding encoding) {
        return Encoding.valueOf(encoding.name());
    }
}

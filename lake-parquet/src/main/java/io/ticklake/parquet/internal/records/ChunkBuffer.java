package io.ticklake.parquet.internal.records;

import io.ticklake.Compression;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.format.Codecs;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Collects one column's v1 pages from parquet-java, compressed and with checksums, until its row group is written. */
final class ChunkBuffer implements PageWriter {
    private final ColumnDescriptor column;
    private final Codecs codecs;
    private final ByteSink pages = new ByteSink();
    private final Set<org.apache.parquet.format.Encoding> encodings = new TreeSet<>();
    private long values;
    private long plainBytes;

    ChunkBuffer(ColumnDescriptor column, Codecs codecs) {
        this.column = column;
        this.codecs = codecs;
    }

    ByteSink pages() {
        return pages;
    }

    /** The footer's entry for these pages, once they stand at this offset. */
    ColumnChunk describe(long offset) {
        return new ColumnChunk(0)
                .setMeta_data(new ColumnMetaData(
                        RecordSchemas.physicalType(column.getPrimitiveType()),
                        List.copyOf(encodings),
                        List.of(column.getPath()),
                        CompressionCodec.ZSTD,
                        values,
                        plainBytes,
                        pages.size(),
                        offset));
    }

    @Override
    public void writePage(
            BytesInput content,
            int valueCount,
            int rowCount,
            Statistics<?> statistics,
            SizeStatistics sizes,
            GeospatialStatistics geospatial,
            Encoding repetition,
            Encoding definition,
            Encoding data)
            throws IOException {
        writePage(content, valueCount, rowCount, statistics, repetition, definition, data);
    }

    @Override
    @Deprecated
    public void writePage(
            BytesInput content,
            int valueCount,
            Statistics<?> statistics,
            Encoding repetition,
            Encoding definition,
            Encoding data) {
        throw new IllegalStateException("parquet-java no longer calls this");
    }

    @Override
    public void writePage(
            BytesInput content,
            int valueCount,
            int rowCount,
            Statistics<?> statistics,
            Encoding repetition,
            Encoding definition,
            Encoding data)
            throws IOException {
        ByteSink plain = new ByteSink();
        content.writeAllTo(plain);
        ByteSink packed = new ByteSink();
        codecs.compress(Compression.ZSTD, plain.array(), 0, plain.size(), packed);
        CRC32 crc = new CRC32();
        crc.update(packed.array(), 0, packed.size());
        int start = pages.size();
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, plain.size(), packed.size())
                        .setCrc((int) crc.getValue())
                        .setData_page_header(
                                new DataPageHeader(valueCount, use(data), use(definition), use(repetition))),
                pages);
        plainBytes += pages.size() - start + plain.size();
        pages.write(packed.array(), 0, packed.size());
        values += valueCount;
    }

    @Override
    public void writePageV2(
            int rowCount,
            int nullCount,
            int valueCount,
            BytesInput repetition,
            BytesInput definition,
            Encoding encoding,
            BytesInput data,
            Statistics<?> statistics) {
        throw new IllegalStateException("RecordWriter asks for v1 pages");
    }

    @Override
    public void writeDictionaryPage(DictionaryPage page) {
        throw new IllegalStateException("RecordWriter asks for no dictionaries");
    }

    @Override
    public long getMemSize() {
        return pages.size();
    }

    @Override
    public long allocatedSize() {
        return pages.array().length;
    }

    @Override
    public String memUsageString(String prefix) {
        return prefix + " " + pages.size() + " bytes";
    }

    private org.apache.parquet.format.Encoding use(Encoding encoding) {
        org.apache.parquet.format.Encoding stored = org.apache.parquet.format.Encoding.valueOf(encoding.name());
        encodings.add(stored);
        return stored;
    }
}

package io.ticklake.parquet.internal.write;

import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.batch.Batch;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.format.Bounds;
import io.ticklake.parquet.internal.format.Codecs;
import io.ticklake.parquet.internal.format.StoredColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Encodes rows as one row group: version 1 pages with CRCs, cut at the same rows in every column, with statistics for each.
 * It does all the work that can run beside other row groups. Reusable; not thread-safe; close it.
 */
public final class RowGroupEncoder implements AutoCloseable {
    /** The scratch memory that each row of a group takes, whatever the columns. */
    public static final int SCRATCH_BYTES_PER_ROW = 3 * Long.BYTES;

    private final FileOptions options;
    private final @Nullable Encoding imposed;
    private final Codecs codecs = new Codecs();
    private final ChunkValues chunk = new ChunkValues();
    private final PageEncoder pages;
    private final ByteSink compressed = new ByteSink();
    private final ByteSink output = new ByteSink();
    private final CRC32 crc = new CRC32();

    /** A file holds every chunk's metadata until it ends, so the chunks of a wide table share what they can. */
    private final Map<ChunkEncodings, ChunkEncodings> shared = new HashMap<>();

    public RowGroupEncoder(FileOptions options) {
        this(options, null);
    }

    /** For comparing encodings: every column gets this one, which must suit its type, and the codec. Null chooses. */
    public RowGroupEncoder(FileOptions options, @Nullable Encoding imposed) {
        this.options = options;
        this.imposed = imposed;
        this.pages = new PageEncoder(chunk, codecs, options.tuning());
    }

    /** Encodes the batch's rows {@code order[from..to)}, of which there must be at least one. */
    public EncodedRowGroup encode(Batch batch, int[] order, int from, int to) {
        output.truncate(0);
        List<EncodedRowGroup.Chunk> chunks = new ArrayList<>();
        try {
            for (int i = 0; i < batch.schema().size(); i++) {
                chunk.load(batch.vector(i), order, from, to, options.pageRows());
                chunks.add(encodeChunk(StoredColumn.of(batch.schema().column(i)), to - from));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new EncodedRowGroup(to - from, Arrays.copyOf(output.array(), output.size()), chunks);
    }

    @Override
    public void close() {
        codecs.close();
    }

    private EncodedRowGroup.Chunk encodeChunk(StoredColumn column, int rows) throws IOException {
        PageEncoder.Choice choice = imposed == null
                ? pages.choose(column, options.compression())
                : pages.impose(imposed, options.compression());
        ChunkEncodings encodings =
                shared.computeIfAbsent(ChunkEncodings.of(choice.encoding(), chunk.pages()), first -> first);
        ColumnMetaData metadata = new ColumnMetaData()
                .setType(column.physical())
                .setPath_in_schema(List.of(column.column().name()))
                .setEncodings(encodings.names())
                .setEncoding_stats(encodings.pageCounts())
                .setCodec(Codecs.codecOf(choice.compression()))
                .setNum_values(rows);
        int start = output.size();
        long plainBytes = 0;
        if (choice.encoding() == Encoding.RLE_DICTIONARY) {
            metadata.setDictionary_page_offset(start);
            PageHeader header = new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(new DictionaryPageHeader(pages.dictionarySize(), Encoding.PLAIN));
            plainBytes += writePage(header, pages.dictionaryBody(column), choice.compression());
        }
        metadata.setData_page_offset(output.size());
        OffsetIndex locations = new OffsetIndex();
        List<ColumnStats> pageStats = new ArrayList<>();
        for (int page = 0; page < chunk.pages(); page++) {
            int offset = output.size();
            PageHeader header = new PageHeader()
                    .setType(PageType.DATA_PAGE)
                    .setData_page_header(
                            new DataPageHeader(chunk.rows(page), choice.encoding(), Encoding.RLE, Encoding.RLE));
            plainBytes += writePage(header, pages.dataBody(column, choice.encoding(), page), choice.compression());
            locations.addToPage_locations(new PageLocation(offset, output.size() - offset, chunk.firstRow(page)));
            pageStats.add(chunk.stats(page));
        }
        ColumnStats stats = pageStats.stream().reduce(ColumnStats::merge).orElseThrow();
        metadata.setTotal_compressed_size(output.size() - start)
                .setTotal_uncompressed_size(plainBytes)
                .setStatistics(footerStatistics(column, stats));
        ByteSink columnIndex = new ByteSink();
        if (stats.allNull() || stats.max() != null) {
            Util.writeColumnIndex(columnIndex(column, pageStats), columnIndex);
        }
        return new EncodedRowGroup.Chunk(metadata, stats, columnIndex, locations);
    }

    /** Writes header and body, and returns what they would take uncompressed. */
    private int writePage(PageHeader header, ByteSink body, Compression compression) throws IOException {
        requireReadable(body);
        compressed.truncate(0);
        codecs.compress(compression, body.array(), 0, body.size(), compressed);
        requireReadable(compressed);
        crc.reset();
        crc.update(compressed.array(), 0, compressed.size());
        int start = output.size();
        Util.writePageHeader(
                header.setUncompressed_page_size(body.size())
                        .setCompressed_page_size(compressed.size())
                        .setCrc((int) crc.getValue()),
                output);
        int headerBytes = output.size() - start;
        output.write(compressed.array(), 0, compressed.size());
        return headerBytes + body.size();
    }

    private static void requireReadable(ByteSink page) {
        if (page.size() > FormatLimits.MAX_PAGE_BYTES) {
            throw new InvalidInputException("A page would take " + (page.size() >> 20) + " MiB, and the limit is 256"
                    + " MiB; values this long need fewer rows per page and per slice");
        }
    }

    private Statistics footerStatistics(StoredColumn column, ColumnStats stats) {
        Statistics footer = new Statistics().setNull_count(stats.nullCount());
        if (column.column().type().isFloatingPoint()) {
            // Only a chunk without bounds can hold a NaN.
            footer.setNan_count(stats.max() == null ? chunk.countNaNs() : 0);
        }
        if (stats.min() != null && stats.max() != null) {
            footer.setMin_value(Bounds.encode(column, stats.min(), false))
                    .setIs_min_value_exact(Bounds.staysExact(stats.min()));
            footer.setMax_value(Bounds.encode(column, stats.max(), true))
                    .setIs_max_value_exact(Bounds.staysExact(stats.max()));
        }
        return footer;
    }

    /** For a chunk that holds no NaN. */
    private static ColumnIndex columnIndex(StoredColumn column, List<ColumnStats> pageStats) {
        ColumnIndex index = new ColumnIndex().setBoundary_order(BoundaryOrder.UNORDERED);
        for (ColumnStats page : pageStats) {
            index.addToNull_pages(page.allNull());
            index.addToNull_counts(page.nullCount());
            if (column.column().type().isFloatingPoint()) {
                index.addToNan_counts(0);
            }
            index.addToMin_values(
                    page.min() == null ? ByteBuffer.allocate(0) : Bounds.encode(column, page.min(), false));
            index.addToMax_values(
                    page.max() == null ? ByteBuffer.allocate(0) : Bounds.encode(column, page.max(), true));
        }
        return index;
    }
}

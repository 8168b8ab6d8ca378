package io.ticklake.parquet.internal.read;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.Key;
import io.ticklake.parquet.internal.format.Bounds;
import io.ticklake.parquet.internal.format.StoredColumn;
import io.ticklake.parquet.internal.format.StoredColumn.Conversion;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * One column of one row group: where its pages lie and what they hold. Indexes are parsed on first use and kept. A chunk
 * with no index counts as one page. Thread-safe.
 */
public final class Chunk {
    private final ParquetFile file;
    private final int rowGroup;
    private final StoredColumn column;
    private final ColumnChunk entry;
    private final long start;
    private final long end;
    private final ColumnStats stats;

    /** Other writers leave NaN out of their bounds, and it is above every maximum. Some say that there is none. */
    private final boolean mightHideNaN;

    // Threads may race to parse these: they get equal results.
    private volatile @Nullable Locations locations;
    private volatile @Nullable List<ColumnStats> pageStats;

    /** The offset and first row of each page. A last entry holds the chunk's end and its number of rows. */
    private static final class Locations {
        final long[] offsets;
        final int[] firstRows;

        Locations(int pages) {
            offsets = new long[pages + 1];
            firstRows = new int[pages + 1];
        }
    }

    Chunk(ParquetFile file, int rowGroup, StoredColumn column, ColumnChunk entry) {
        this.file = file;
        this.rowGroup = rowGroup;
        this.column = column;
        this.entry = entry;
        ColumnMetaData metadata = entry.meta_data;
        if (metadata == null || entry.isSetFile_path() || entry.isSetCrypto_metadata()) {
            throw new UnsupportedFeatureException(this + " is encrypted or lies in another file");
        }
        start = startOf(metadata);
        end = start + metadata.total_compressed_size;
        if (start < 0 || end < start || end > file.metadataStart() || metadata.type != column.physical()) {
            throw damaged("the footer", "it is placed at bytes " + start + " to " + end + " as " + metadata.type, null);
        }
        Statistics footer = metadata.statistics;
        long nulls = footer != null && footer.isSetNull_count() ? footer.null_count : ColumnStats.UNKNOWN_COUNT;
        mightHideNaN = column.column().type().isFloatingPoint()
                && !file.isOurs()
                && !(footer != null && footer.isSetNan_count() && footer.nan_count == 0);
        if (footer == null) {
            stats = ColumnStats.UNKNOWN;
        } else if (footer.isSetMin_value()
                || column.isByteArray()
                || column.conversion() == Conversion.UNSIGNED_32
                || column.conversion() == Conversion.UNSIGNED_64) {
            stats = bounded(footer.min_value, footer.max_value, nulls, nulls == rows(), mightHideNaN);
        } else {
            // The deprecated min and max fields compare as signed numbers, so only such types can use them.
            stats = bounded(footer.min, footer.max, nulls, nulls == rows(), mightHideNaN);
        }
    }

    /** Where a chunk starts. Some writers set the dictionary's offset although there is none, so it counts only if it precedes the data. */
    static long startOf(ColumnMetaData chunk) {
        long dictionary = chunk.dictionary_page_offset;
        return dictionary > 0 && dictionary < chunk.data_page_offset ? dictionary : chunk.data_page_offset;
    }

    public ColumnStats stats() {
        return stats;
    }

    public int pageCount() {
        return locations().offsets.length - 1;
    }

    /** A page's first row; for the page after the last, the number of rows. */
    public int firstRow(int page) {
        return locations().firstRows[page];
    }

    /** The statistics of each page: the chunk's own, where the file has no better. */
    public List<ColumnStats> pageStats() {
        List<ColumnStats> known = pageStats;
        if (known == null) {
            known = isIndexed() && entry.isSetColumn_index_offset()
                    ? parseColumnIndex()
                    : Collections.nCopies(pageCount(), stats);
            pageStats = known;
        }
        return known;
    }

    /** The bytes that its pages take in the file. */
    public long storedBytes() {
        return end - start;
    }

    /** The bytes that its pages take before compression. */
    public long encodedBytes() {
        return entry.meta_data.total_uncompressed_size;
    }

    /** Parquet's name for the codec of its pages. */
    public String codec() {
        return String.valueOf(entry.meta_data.codec);
    }

    /** Parquet's name for the encoding of its values. For another writer's file, it lists the levels' and the dictionary's encodings too, since the footer does not say which is which. */
    public List<String> encodings() {
        return entry.meta_data.encodings.stream()
                .limit(file.isOurs() ? 1 : Long.MAX_VALUE)
                .map(String::valueOf)
                .toList();
    }

    @Override
    public String toString() {
        return "Column '" + column.column().name() + "' in row group " + rowGroup + " of " + file.location();
    }

    /** Whether a data page may be in this encoding. No checksum covers a page's header, so its encoding is checked against the footer. In our own files, the first encoding listed there is that of all the chunk's data pages. */
    boolean allows(Encoding encoding) {
        return !file.isOurs() || entry.meta_data.encodings.get(0) == encoding;
    }

    boolean isOurs() {
        return file.isOurs();
    }

    StoredColumn column() {
        return column;
    }

    ColumnMetaData metadata() {
        return entry.meta_data;
    }

    int rows() {
        return file.rows(rowGroup);
    }

    boolean isIndexed() {
        return entry.isSetOffset_index_offset();
    }

    /** Where the chunk starts, with its dictionary if it has one. */
    long start() {
        return start;
    }

    /** Where a page starts; for the page after the last, where the chunk ends. */
    long offset(int page) {
        return locations().offsets[page];
    }

    int pageOf(int row) {
        int found = Arrays.binarySearch(locations().firstRows, row);
        return found >= 0 ? found : -found - 2;
    }

    CorruptDataException damaged(String part, @Nullable String problem, @Nullable Throwable cause) {
        return new CorruptDataException(this + " is damaged in " + part + ": " + problem, cause);
    }

    private Locations locations() {
        Locations known = locations;
        if (known == null) {
            known = parseOffsetIndex();
            locations = known;
        }
        return known;
    }

    private Locations parseOffsetIndex() {
        List<PageLocation> pages;
        try {
            pages = isIndexed()
                    ? file.tail()
                            .parse(new OffsetIndex(), entry.offset_index_offset, entry.offset_index_length)
                            .page_locations
                    : List.of(new PageLocation(start, 0, 0));
        } catch (MemoryBudgetException e) {
            throw new MemoryBudgetException(this + " cannot be read: " + e.getMessage(), e);
        } catch (RuntimeException e) {
            throw damaged("its offset index", e.getMessage(), e);
        }
        Locations parsed = new Locations(pages.size());
        parsed.offsets[pages.size()] = end;
        parsed.firstRows[pages.size()] = rows();
        for (int i = pages.size() - 1; i >= 0; i--) {
            PageLocation page = pages.get(i);
            if (page.offset < start
                    || page.offset >= parsed.offsets[i + 1]
                    || page.first_row_index < 0
                    || page.first_row_index >= parsed.firstRows[i + 1]) {
                throw damaged("its offset index", "page " + i + " is out of order", null);
            }
            parsed.offsets[i] = page.offset;
            parsed.firstRows[i] = (int) page.first_row_index;
        }
        if (parsed.firstRows[0] != 0) {
            throw damaged("its offset index", "no page holds the first row", null);
        }
        return parsed;
    }

    private List<ColumnStats> parseColumnIndex() {
        int pages = pageCount();
        try {
            ColumnIndex index =
                    file.tail().parse(new ColumnIndex(), entry.column_index_offset, entry.column_index_length);
            return IntStream.range(0, pages)
                    .mapToObj(page -> statsOf(index, page))
                    .toList();
        } catch (MemoryBudgetException e) {
            throw new MemoryBudgetException(this + " cannot be read: " + e.getMessage(), e);
        } catch (RuntimeException e) {
            throw damaged("its column index", e.getMessage(), e);
        }
    }

    private ColumnStats statsOf(ColumnIndex index, int page) {
        long nulls = index.isSetNull_counts() ? index.null_counts.get(page) : ColumnStats.UNKNOWN_COUNT;
        if (!index.null_pages.get(page)) {
            boolean noNaN = index.isSetNan_counts() && index.nan_counts.get(page) == 0;
            return bounded(
                    index.min_values.get(page), index.max_values.get(page), nulls, false, mightHideNaN && !noNaN);
        }
        // Some writers also mark as null a page for which they have no bounds.
        return nulls == firstRow(page + 1) - firstRow(page) ? ColumnStats.ofNulls(nulls) : ColumnStats.UNKNOWN;
    }

    private ColumnStats bounded(
            @Nullable ByteBuffer min, @Nullable ByteBuffer max, long nulls, boolean allNull, boolean ignoreMax) {
        if (allNull) {
            return new ColumnStats(null, null, nulls, true);
        }
        Key low = Bounds.decode(column, min);
        Key high = ignoreMax ? null : Bounds.decode(column, max);
        boolean crossed = low != null && high != null && low.compareTo(high) > 0;
        return new ColumnStats(
                crossed ? null : low, crossed ? null : high, column.column().nullable() ? nulls : 0, false);
    }
}

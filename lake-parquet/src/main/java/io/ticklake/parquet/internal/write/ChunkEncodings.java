package io.ticklake.parquet.internal.write;

import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;

/** What a footer says of a chunk's encodings. That of its values is named first. */
record ChunkEncodings(List<Encoding> names, List<PageEncodingStats> pageCounts) {
    static ChunkEncodings of(Encoding values, int pages) {
        PageEncodingStats data = new PageEncodingStats(PageType.DATA_PAGE, values, pages);
        return values == Encoding.RLE_DICTIONARY
                ? new ChunkEncodings(
                        List.of(values, Encoding.RLE, Encoding.PLAIN),
                        List.of(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1), data))
                : new ChunkEncodings(List.of(values, Encoding.RLE), List.of(data));
    }
}

package io.ticklake.parquet.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.CorruptDataException;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.encoding.ByteSource;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;

/** The hand-written parser reads what parquet-java's Thrift writes. */
class PageHeaderTest {
    private final Random random = new Random(1);

    /** Reused, as a reader does: nothing of one header may show in the next. */
    private final PageHeader parsed = new PageHeader();

    @Test
    void readsEveryKindOfHeader() throws IOException {
        for (int i = 0; i < 2000; i++) {
            PageType type = PageType.values()[random.nextInt(PageType.values().length)];
            Encoding encoding = Encoding.values()[random.nextInt(Encoding.values().length)];
            int values = size();
            var header = new org.apache.parquet.format.PageHeader(type, 200 + size(), 200 + size());
            if (random.nextBoolean()) {
                header.setCrc(random.nextInt());
            }
            var v1 = new DataPageHeader(
                            values, encoding, random.nextBoolean() ? Encoding.RLE : Encoding.BIT_PACKED, Encoding.RLE)
                    .setStatistics(statistics());
            var v2 = new DataPageHeaderV2(values, size(), values, encoding, random.nextInt(100), random.nextInt(100))
                    .setStatistics(statistics());
            if (random.nextBoolean()) {
                v2.setIs_compressed(random.nextBoolean());
            }
            switch (type) {
                case DATA_PAGE -> header.setData_page_header(v1);
                case DATA_PAGE_V2 -> header.setData_page_header_v2(v2);
                default ->
                    header.setDictionary_page_header(
                            new DictionaryPageHeader(values, encoding).setIs_sorted(random.nextBoolean()));
            }
            ByteSink bytes = new ByteSink();
            Util.writePageHeader(header, bytes);
            ByteSource source = new ByteSource().point(bytes.array(), 0, bytes.size() + 5);

            parsed.parse(source);

            boolean isV2 = type == PageType.DATA_PAGE_V2;
            assertThat(List.<Object>of(
                            parsed.type,
                            parsed.encoding,
                            parsed.values,
                            parsed.plainBytes,
                            parsed.storedBytes,
                            source.remaining()))
                    .isEqualTo(List.<Object>of(
                            type, encoding, values, header.uncompressed_page_size, header.compressed_page_size, 5));
            assertThat(parsed.hasCrc ? parsed.crc : null).isEqualTo(header.isSetCrc() ? header.crc : null);
            assertThat(parsed.rleLevels)
                    .isEqualTo(type != PageType.DATA_PAGE || v1.definition_level_encoding == Encoding.RLE);
            assertThat(parsed.compressed).isEqualTo(!isV2 || v2.is_compressed);
            assertThat(parsed.nullFlagBytes).isEqualTo(isV2 ? v2.definition_levels_byte_length : 0);
            assertThat(parsed.levelBytes - parsed.nullFlagBytes).isEqualTo(isV2 ? v2.repetition_levels_byte_length : 0);
        }
    }

    @Test
    void refusesAHeaderThatIsCutShortOrHasNegativeSizes() throws IOException {
        var header = new org.apache.parquet.format.PageHeader(PageType.DATA_PAGE, 900, 300)
                .setData_page_header(new DataPageHeader(9, Encoding.PLAIN, Encoding.RLE, Encoding.RLE));
        ByteSink bytes = new ByteSink();
        Util.writePageHeader(header, bytes);
        for (int length = 0; length < bytes.size(); length++) {
            ByteSource cut = new ByteSource().point(bytes.array(), 0, length);
            assertThatThrownBy(() -> parsed.parse(cut)).isInstanceOf(CorruptDataException.class);
        }
        bytes.truncate(0);
        Util.writePageHeader(header.setCompressed_page_size(-1), bytes);
        assertThatThrownBy(() -> parsed.parse(new ByteSource().point(bytes.array(), 0, bytes.size())))
                .isInstanceOf(CorruptDataException.class);
    }

    @Test
    void refusesStructsNestedWithoutEnd() {
        byte[] structs = new byte[100_000];
        Arrays.fill(structs, (byte) 0x1c);
        assertThatThrownBy(() -> parsed.parse(new ByteSource().point(structs, 0, structs.length)))
                .isInstanceOf(CorruptDataException.class);
    }

    private int size() {
        return random.nextInt(1 << random.nextInt(31));
    }

    private Statistics statistics() {
        return random.nextBoolean()
                ? null
                : new Statistics()
                        .setMin(new byte[random.nextInt(300)])
                        .setNull_count(random.nextLong())
                        .setMax_value(new byte[random.nextInt(9)])
                        .setIs_max_value_exact(random.nextBoolean());
    }
}

package io.ticklake.parquet.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.parquet.internal.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each column is a function of the row number and breaks its pages at other rows, and yet no row mixes two. */
class UnalignedPagesTest {
    private static final int ROWS = 1501;
    private static final String FIELDS = """
            required int64 id; required int32 third; optional double half; optional binary text (STRING);
            required binary word (STRING); optional boolean odd; required fixed_len_byte_array(3) code;""";

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private static List<Object> stored(int row) {
        return Arrays.asList(
                (long) row,
                row / 3,
                row % 5 == 0 || row / 100 == 7 ? null : (Object) (row / 2.0),
                row % 7 == 0 ? null : "row " + row + "!".repeat(row == 900 ? 3000 : row % 11),
                "w" + row % 13,
                row % 3 == 0 ? null : (Object) (row % 2 == 1),
                new byte[] {1, (byte) (row >> 8), (byte) row});
    }

    private static List<Object> read(int row) {
        List<Object> values = stored(row);
        values.set(1, (long) row / 3);
        values.set(6, HexFormat.of().formatHex((byte[]) values.get(6)));
        return values;
    }

    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0, UNCOMPRESSED, true",
        "PARQUET_1_0, SNAPPY, false",
        "PARQUET_1_0, LZ4, true",
        "PARQUET_2_0, GZIP, true",
        "PARQUET_2_0, ZSTD, false",
        "PARQUET_2_0, LZ4_RAW, false"
    })
    void anyRangeGivesWholeRows(WriterVersion version, CompressionCodecName codec, boolean dictionaries)
            throws IOException {
        TestFile indexed = file(version, codec, dictionaries);
        Schema schema = indexed.open().schema();
        assertThat(schema.columns().stream()
                        .map(column -> indexed.open().chunk(0, column).firstRow(1))
                        .distinct())
                .hasSizeGreaterThan(3);

        for (TestFile file : List.of(indexed, indexed.withoutPageIndex())) {
            assertKeeps(file, "TRUE", row -> true);
            assertKeeps(file, "id = " + (ROWS - 1), row -> row == ROWS - 1);
            for (int i = 0; i < 12; i++) {
                int from = random.nextInt(ROWS);
                int to = from + random.nextInt(1 << random.nextInt(10));
                int other = random.nextInt(ROWS / 3);
                assertKeeps(
                        file,
                        "id BETWEEN " + from + " AND " + to + " OR third = " + other,
                        row -> (row >= from && row <= to) || row / 3 == other);
                assertKeeps(
                        file,
                        "half >= " + from / 2.0 + " AND third <= " + to / 3 + " AND word <> 'w3'",
                        row -> stored(row).get(2) != null && row >= from && row / 3 <= to / 3 && row % 13 != 3);
            }
        }
    }

    @Test
    void readingInPiecesTakesLittleMemoryAndStillSkipsPages() throws IOException {
        TestFile file = file(WriterVersion.PARQUET_1_0, CompressionCodecName.UNCOMPRESSED, false);
        Schema schema = file.open().schema();
        Filter tenth = Filter.parse("id BETWEEN 100 AND 250");
        int wholeBytes =
                file.plans(schema, tenth, Long.MAX_VALUE).get(0).bytes().bufferBytes() - ByteSource.PADDING;

        assertThat(file.plans(schema, tenth, 2000).get(0).bytes().bufferBytes()).isEqualTo(2000 + ByteSource.PADDING);
        assertThat(file.rows(schema, tenth, 2000)).hasSize(151);
        assertThat(file.meter.usage().dataBytesRead()).isEqualTo(wholeBytes).isLessThan(file.bytes.length / 5);
    }

    private TestFile file(WriterVersion version, CompressionCodecName codec, boolean dictionaries) throws IOException {
        return TestFile.theirs(
                folder,
                FIELDS,
                IntStream.range(0, ROWS).mapToObj(UnalignedPagesTest::stored).toList(),
                writer -> writer.withWriterVersion(version)
                        .withCompressionCodec(codec)
                        .withPageSize(200)
                        .withRowGroupRowCountLimit(1000)
                        .withDictionaryEncoding(dictionaries)
                        .withDictionaryPageSize(1000)
                        .withByteStreamSplitEncoding(codec == CompressionCodecName.ZSTD));
    }

    /** Fetched whole, and in pieces that are smaller and larger than a page. */
    private static void assertKeeps(TestFile file, String condition, IntFunction<Boolean> keeps) {
        List<List<Object>> expected = IntStream.range(0, ROWS)
                .filter(keeps::apply)
                .mapToObj(UnalignedPagesTest::read)
                .toList();
        for (long maxBufferBytes : new long[] {Long.MAX_VALUE, 100, 12_000}) {
            assertThat(file.rows(file.open().schema(), Filter.parse(condition), maxBufferBytes))
                    .as("%s in %d bytes", condition, maxBufferBytes)
                    .isEqualTo(expected);
        }
    }
}

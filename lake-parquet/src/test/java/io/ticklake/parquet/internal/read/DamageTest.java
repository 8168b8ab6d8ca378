package io.ticklake.parquet.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.parquet.internal.write.RowGroupEncoder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Damage anywhere in one of our files gives a typed error or the right rows, with a filter too. */
class DamageTest {
    private static final Schema SCHEMA = TableSpec.trades().schema().with(Column.optional("open", ColumnType.BOOLEAN));
    private static final Filter FILTER = Filter.parse("size >= 30 AND price < 4 OR venue IS NULL");

    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource(Compression.class)
    void changedBytesNeverGiveWrongRows(Compression codec) {
        TestFile sound = file(codec);
        List<List<Object>> expected = sound.rows(SCHEMA, FILTER, Long.MAX_VALUE);
        int refused = 0;
        for (int at = 0; at < sound.bytes.length; at++) {
            byte[] bytes = sound.bytes.clone();
            bytes[at] ^= (byte) (random.nextBoolean() ? 1 << random.nextInt(8) : 1 + random.nextInt(255));
            try {
                assertThat(new TestFile(bytes).rows(SCHEMA, FILTER, at % 3 == 0 ? 300 : Long.MAX_VALUE))
                        .as("byte %d", at)
                        .isEqualTo(expected);
            } catch (CorruptDataException | UnsupportedFeatureException e) {
                assertThat(e).hasMessageContaining("file");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(sound.bytes.length * 3 / 4);
    }

    @Test
    void aFileThatIsCutShortIsRefused() {
        byte[] bytes = file(Compression.ZSTD).bytes;
        for (int length = 0; length < bytes.length; length += 1 + length / 20) {
            assertThatThrownBy(new TestFile(Arrays.copyOf(bytes, length))::rows)
                    .isInstanceOf(CorruptDataException.class);
        }
    }

    /** Other writers' files may have no checksums, so wrong values cannot be told; any error must still be ours. */
    @Test
    void anotherWritersFileFailsOnlyWithTypedErrors(@TempDir Path folder) throws IOException {
        List<List<Object>> rows = IntStream.range(0, 60)
                .mapToObj(i -> Arrays.<Object>asList((long) i, i % 4 == 0 ? null : "text " + i, i % 3 * 0.5))
                .toList();
        byte[] sound = TestFile.theirs(
                        folder,
                        "required int64 a; optional binary b (STRING); optional double c;",
                        rows,
                        writer -> writer.withWriterVersion(
                                        org.apache.parquet.column.ParquetProperties.WriterVersion.PARQUET_2_0)
                                .withPageRowCountLimit(25)
                                .withPageWriteChecksumEnabled(false))
                .bytes;
        int refused = 0;
        for (int trial = 0; trial < 3 * sound.length; trial++) {
            byte[] bytes = sound.clone();
            bytes[trial / 3] ^= (byte) (1 + random.nextInt(255));
            try {
                new TestFile(bytes).rows();
            } catch (CorruptDataException | UnsupportedFeatureException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(sound.length / 2);
    }

    @Test
    void aPageThatNoReaderWouldTakeIsNotWritten() {
        Batch batch = new Batch(Schema.of(Column.required("blob", ColumnType.BINARY)));
        batch.bytes(0).add(new byte[1 << 20]);
        int[] sameRowOften = new int[257];
        try (RowGroupEncoder encoder = new RowGroupEncoder(FileOptions.DEFAULTS, Encoding.PLAIN)) {
            assertThatThrownBy(() -> encoder.encode(batch, sameRowOften, 0, sameRowOften.length))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll("257 MiB", "fewer rows");
        }
    }

    @Test
    void anEncodingOfAnotherTypeIsRefused(@TempDir Path folder) throws IOException {
        TestFile doubles = TestFile.theirs(
                        folder,
                        "required int64 a;",
                        List.of(List.of(1L), List.of(2L)),
                        writer -> writer.withWriterVersion(
                                        org.apache.parquet.column.ParquetProperties.WriterVersion.PARQUET_2_0)
                                .withDictionaryEncoding(false))
                .withFooter(footer -> {
                    footer.schema.get(1).setType(Type.DOUBLE);
                    footer.row_groups.get(0).columns.get(0).meta_data.setType(Type.DOUBLE);
                });

        assertThatThrownBy(doubles::rows)
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining("DOUBLE cannot be in the DELTA_BINARY_PACKED encoding");
    }

    private TestFile file(Compression codec) {
        List<List<Object>> rows = IntStream.range(0, 90)
                .mapToObj(i -> Arrays.<Object>asList(
                        Instant.ofEpochSecond(i),
                        "S" + i / 30,
                        i % 9 * 0.5,
                        i,
                        i % 2,
                        i % 6 == 0 ? null : "a venue with a long name " + i,
                        i % 5 == 0 ? null : (Object) (i % 3 == 0)))
                .toList();
        return TestFile.ours(
                TableSpec.of(SCHEMA)
                        .fileOptions(
                                FileOptions.DEFAULTS.sliceRows(60).pageRows(30).compression(codec)),
                rows);
    }
}

package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdOutputStream;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.internal.unpack.Members;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.it.Rows;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.encoding.DeltaEncoding;
import io.ticklake.parquet.internal.records.RecordReader;
import io.ticklake.store.Stores;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Inputs that are built to pass each stated limit. Those on memory hold for {@link Target#SMALL_HEAP}. */
final class Oversized {
    private static final int MILLION = 1_000_000;
    private static final String FILE = "folder/f.parquet";
    private static final String COMMIT = "t/_delta_log/00000000000000000012.json";

    private Oversized() {}

    static void assertAllRefused() throws IOException {
        pages();
        footers();
        checkpoints();
        sidecars();
        vectors();
        commits();
        texts();
        archives();
    }

    private static void pages() throws IOException {
        byte[] billions = nulls(1, Integer.MAX_VALUE);
        assertRefused(() -> scan(billions), MemoryBudgetException.class, FILE, "-Xmx");
        byte[] largeTogether = nulls(100, MILLION);
        assertRefused(() -> scan(largeTogether), MemoryBudgetException.class, FILE, "read together");
        assertThat(scan(nulls(1, MILLION))).hasSize(Samples.MAX_ROWS);

        byte[] large = compressed(200 << 20);
        assertRefused(() -> scan(large), MemoryBudgetException.class, FILE);
        byte[] tooLarge = compressed(257 << 20);
        assertRefused(() -> scan(tooLarge), CorruptDataException.class, FILE, "256 MiB");

        // Each value is the one before and a byte more: 100 kB stand for 5 GB.
        int count = 100_000;
        ByteSink body = new ByteSink();
        DeltaEncoding.encode(LongStream.range(0, count).toArray(), 0, count, true, body);
        DeltaEncoding.encode(LongStream.generate(() -> 1).limit(count).toArray(), 0, count, true, body);
        body.extend(count);
        byte[] squared = file(
                List.of(leaf("a", Type.BYTE_ARRAY, FieldRepetitionType.REQUIRED)),
                count,
                header(count, Encoding.DELTA_BYTE_ARRAY, body),
                body);
        assertRefused(() -> scan(squared), MemoryBudgetException.class, FILE);
    }

    private static void footers() throws IOException {
        // A version, and then a schema of 2^31 - 1 elements.
        assertRefused(() -> scan(footer("1502" + "19fcffffffff07")), CorruptDataException.class, FILE);
        // An unknown field, of structs or of lists within each other.
        for (String nested : List.of("fc" + "1c".repeat(MILLION), "f9" + "19".repeat(MILLION))) {
            assertRefused(() -> scan(footer(nested)), CorruptDataException.class, FILE, "32 deep");
        }
        // A schema of two million elements with no name, which are all there.
        byte[] many = footer("1502" + "19fc80897a" + "480000".repeat(2 * MILLION));
        assertRefused(() -> scan(many), MemoryBudgetException.class, FILE, "metadata");
        byte[] wide = nulls(10_001, 1);
        assertRefused(() -> scan(wide), UnsupportedFeatureException.class, FILE, "10000 columns");
    }

    private static void checkpoints() throws IOException {
        byte[] billions = nulls(1, Integer.MAX_VALUE);
        assertRefused(() -> records(billions), CorruptDataException.class, "too many for its size");
        byte[] large = compressed(200 << 20);
        assertRefused(() -> records(large), MemoryBudgetException.class, "-Xmx");

        // One record whose list has three million elements.
        int count = 3 * MILLION;
        ByteSink body = new ByteSink();
        writeLevels(body, new int[] {1, 0}, new int[] {count - 1, 1});
        writeLevels(body, new int[] {count, 1});
        body.extend(count / Byte.SIZE);
        byte[] longList = file(
                List.of(leaf("c0", Type.BOOLEAN, FieldRepetitionType.REPEATED)),
                1,
                header(count, Encoding.PLAIN, body),
                body);
        assertRefused(() -> records(longList), MemoryBudgetException.class, "one of its records");

        List<SchemaElement> deep = Stream.generate(() -> new SchemaElement("c0").setNum_children(1))
                .limit(30_000)
                .toList();
        byte[] nested = ParquetBytes.finish(ParquetBytes.begin(), new FileMetaData(1, deep, 0, List.of()));
        assertRefused(() -> records(nested), CorruptDataException.class, "100 deep");
    }

    private static void sidecars() throws IOException {
        assertRefused(
                () -> openWithSidecar(nulls(1, Integer.MAX_VALUE)),
                CorruptDataException.class,
                "s.parquet",
                "too many for its size");
        byte[] many = footer("1502" + "19fc80897a" + "480000".repeat(2 * MILLION));
        assertRefused(() -> openWithSidecar(many), MemoryBudgetException.class, "s.parquet", "-Xmx");
    }

    private static void openWithSidecar(byte[] sidecar) {
        String first = new String(Samples.trades().get("t/_delta_log/00000000000000000000.json"), UTF_8);
        String manifest = first.substring(first.indexOf('\n')) + "{\"sidecar\":{\"path\":\"s.parquet\",\"sizeInBytes\":"
                + sidecar.length + "}}";
        try (Lake lake = Samples.open(Samples.storeOf(Map.of(
                "t/_delta_log/00000000000000000010.checkpoint.00000000-0000-4000-8000-000000000000.json",
                manifest.getBytes(UTF_8),
                "t/_delta_log/_sidecars/s.parquet",
                sidecar)))) {
            lake.scan(Samples.TABLE).count();
        }
    }

    private static void vectors() {
        VectorTarget table = new VectorTarget();
        byte[] sound = table.seeds().get(0);
        assertRefused(
                () -> table.read(sound, Integer.MAX_VALUE), MemoryBudgetException.class, "deletion_vector_", "-Xmx");
        assertRefused(() -> table.read(sound, MILLION), CorruptDataException.class, "deletion_vector_", "cut short");
        // Counts of bitmaps and of containers that the bytes do not bear out.
        for (int place : new int[] {4, 20}) {
            for (int count : new int[] {-1, 1 << 16, Integer.MAX_VALUE}) {
                byte[] changed = ByteBuffer.wrap(sound.clone())
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(place, count)
                        .array();
                assertRefused(() -> table.read(changed), CorruptDataException.class, "deletion vector");
            }
        }
    }

    private static void commits() {
        Map<String, byte[]> table = Samples.trades();
        assertRefused(() -> open(table, "{\"a\":" + "[".repeat(MILLION)), CorruptDataException.class, COMMIT, "200");
        assertRefused(() -> open(table, "{\"a\":" + "9".repeat(401) + "}"), CorruptDataException.class, COMMIT, "400");
        assertRefused(() -> open(table, "{\"a\":1e10000}"), CorruptDataException.class, COMMIT, "9999");
        String emptyObjects = "{\"a\":[" + "{},".repeat(4 * MILLION) + "{}]}";
        assertRefused(() -> open(table, emptyObjects), MemoryBudgetException.class, COMMIT, "-Xmx");

        List<Column> columns = new ArrayList<>(TableSpec.trades().schema().columns());
        IntStream.range(0, 10_000).forEach(i -> columns.add(Column.optional("c" + i, ColumnType.INT8)));
        try (Lake lake = Samples.open(Stores.memory())) {
            assertRefused(
                    () -> lake.createTable("t", TableSpec.of(new Schema(columns))),
                    InvalidInputException.class,
                    "at most 10000 columns");
            assertThat(lake.tableNames()).isEmpty();
        }
    }

    private static void texts() {
        assertRefused(() -> Filter.parse(" ".repeat(16 * MILLION + 1)), InvalidInputException.class, "16000000");
        assertRefused(() -> Filter.parse("a IN (" + "1,".repeat(7 * MILLION)), MemoryBudgetException.class, "filter");
        assertRefused(
                () -> Stream.iterate(Filter.isNull("a"), Filter::not)
                        .limit(MILLION)
                        .forEach(filter -> {}),
                InvalidInputException.class,
                "100 levels");
        assertRefused(() -> TimeFormat.parse("[".repeat(MILLION) + "HH"), InvalidInputException.class, "200");

        String flat =
                IntStream.range(0, 50_000).mapToObj(i -> "size = " + 2 * i).collect(Collectors.joining(" OR "));
        try (Lake lake = Samples.open(Samples.storeOf(Samples.trades()))) {
            assertThat(lake.scan(Samples.TABLE).where(flat).count()).isEqualTo(12);
        }
    }

    private static void archives() throws IOException {
        ByteArrayOutputStream zip = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(zip)) {
            for (int entry = 0; entry < 120_000; entry++) {
                out.putNextEntry(new ZipEntry(entry + ".csv"));
            }
        }
        assertRefused(() -> unpack(zip.toByteArray()), MemoryBudgetException.class, "list of entries", "-Xmx");

        ByteArrayOutputStream tar = new ByteArrayOutputStream();
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(new ZstdOutputStream(tar))) {
            for (int entry = 0; entry <= 100_000; entry++) {
                out.putArchiveEntry(new TarArchiveEntry(entry + ".csv"));
                out.closeArchiveEntry();
            }
        }
        assertRefused(() -> unpack(tar.toByteArray()), InvalidInputException.class, "over 100000 files");

        byte[] letters = Zstd.compress("a".repeat(MILLION).getBytes(UTF_8));
        byte[] gzipWithName = HexFormat.of().parseHex("1f8b0808000000000003");
        TarArchiveEntry longName = new TarArchiveEntry("././@LongLink", TarConstants.LF_GNUTYPE_LONGNAME);
        longName.setSize(500L * MILLION);
        byte[] tarWithName = new byte[512];
        longName.writeEntryHeader(tarWithName);
        Map<byte[], String> causes = Map.of(
                gzipWithName,
                "gzip header",
                tarWithName,
                "header in the tar",
                "ts,symbol".getBytes(UTF_8),
                "times its size");
        causes.forEach((start, cause) -> {
            ByteArrayOutputStream bomb = new ByteArrayOutputStream();
            bomb.writeBytes(Zstd.compress(start));
            IntStream.range(0, 500).forEach(frame -> bomb.writeBytes(letters));
            assertRefused(() -> unpack(bomb.toByteArray()), TickLakeException.class, cause);
        });
    }

    private static void unpack(byte[] file) {
        ArchiveTarget.membersOf(file, Members.Order.AS_STORED);
    }

    private static void assertRefused(ThrowingCallable read, Class<? extends TickLakeException> type, String... words) {
        assertThatThrownBy(read).isInstanceOf(type).hasMessageContainingAll(words);
    }

    private static List<List<Object>> scan(byte[] file) {
        try (Lake lake = Samples.open(Samples.storeOf(Map.of(FILE, file)))) {
            return Rows.scanned(lake.scan("folder").limit(Samples.MAX_ROWS));
        }
    }

    private static void records(byte[] file) {
        RecordReader.read(file, Set.of("c0"), record -> {});
    }

    private static void open(Map<String, byte[]> table, String nextCommit) {
        Map<String, byte[]> objects = new HashMap<>(table);
        objects.put(COMMIT, nextCommit.getBytes(UTF_8));
        try (Lake lake = Samples.open(Samples.storeOf(objects))) {
            lake.table(Samples.TABLE).snapshot();
        }
    }

    private static byte[] footer(String hex) {
        byte[] footer = HexFormat.of().parseHex(hex);
        ByteSink file = ParquetBytes.begin();
        file.write(footer, 0, footer.length);
        file.writeInt(footer.length);
        file.write(file.array(), 0, Integer.BYTES);
        return Arrays.copyOf(file.array(), file.size());
    }

    /** A sound file whose columns all share one page of nulls. */
    private static byte[] nulls(int columns, int rows) throws IOException {
        ByteSink body = new ByteSink();
        writeLevels(body, new int[] {rows, 0});
        List<SchemaElement> leaves = IntStream.range(0, columns)
                .mapToObj(i -> leaf("c" + i, Type.INT64, FieldRepetitionType.OPTIONAL))
                .toList();
        return file(leaves, rows, header(rows, Encoding.PLAIN, body), body);
    }

    /** A page of one byte that claims to unpack to many. */
    private static byte[] compressed(int plainBytes) throws IOException {
        ByteSink body = new ByteSink();
        body.write(0);
        PageHeader header = header(1, Encoding.PLAIN, body).setUncompressed_page_size(plainBytes);
        return file(List.of(leaf("c0", Type.INT64, FieldRepetitionType.REQUIRED)), 1, header, body);
    }

    /** Each run is a length and a level. */
    private static void writeLevels(ByteSink body, int[]... runs) {
        int start = body.extend(Integer.BYTES);
        for (int[] run : runs) {
            body.writeVarint((long) run[0] << 1);
            body.write(run[1]);
        }
        body.setInt(start, body.size() - start - Integer.BYTES);
    }

    private static SchemaElement leaf(String name, Type type, FieldRepetitionType repetition) {
        return new SchemaElement(name).setType(type).setRepetition_type(repetition);
    }

    private static PageHeader header(int values, Encoding encoding, ByteSink body) {
        return new PageHeader(PageType.DATA_PAGE, body.size(), body.size())
                .setData_page_header(new DataPageHeader(values, encoding, Encoding.RLE, Encoding.RLE));
    }

    private static byte[] file(List<SchemaElement> leaves, int rows, PageHeader header, ByteSink body)
            throws IOException {
        ByteSink file = ParquetBytes.begin();
        int start = file.size();
        Util.writePageHeader(header, file);
        file.write(body.array(), 0, body.size());
        CompressionCodec codec =
                header.uncompressed_page_size == body.size() ? CompressionCodec.UNCOMPRESSED : CompressionCodec.ZSTD;
        List<ColumnChunk> chunks = leaves.stream()
                .map(leaf -> new ColumnChunk(0)
                        .setMeta_data(new ColumnMetaData(
                                leaf.type,
                                List.of(),
                                List.of(leaf.name),
                                codec,
                                header.data_page_header.num_values,
                                header.uncompressed_page_size,
                                file.size() - start,
                                start)))
                .toList();
        List<SchemaElement> schema = new ArrayList<>(leaves);
        schema.add(0, new SchemaElement("s").setNum_children(leaves.size()));
        return ParquetBytes.finish(file, new FileMetaData(1, schema, rows, List.of(new RowGroup(chunks, 0, rows))));
    }
}

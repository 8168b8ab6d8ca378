package io.ticklake.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.ticklake.error.CorruptDataException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest extends ImportTestBase {
    private static final Mapping TOKYO = Mapping.automatic().zone(ZoneId.of("Asia/Tokyo"));
    private static final List<String> FRAME = List.of(
            "2025-03-14T13:30:00.000000001Z,BAGO,101.25,300,true,a",
            "2025-03-14T13:30:01.500000000Z,CELE,55.5,12,false,",
            "2025-03-14T13:30:02.000000000Z,BAGO,,1,true,café");

    @Test
    void compressedTextLoadsWholeOrNotAtAll() throws IOException {
        byte[] text = tiedTicks(0, 20_000).getBytes(UTF_8);
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(text);
        }
        for (byte[] packed :
                List.of(gzip.toByteArray(), Zstd.compress(text), zip(Map.of("a.csv", tiedTicks(0, 20_000))))) {
            assertThat(replayed(load(write("in.dat", packed), Mapping.automatic()), "id"))
                    .isEqualTo(LongStream.range(0, 20_000).toArray());
            assertThatThrownBy(() -> importer().load(write("cut.dat", Arrays.copyOf(packed, packed.length - 30))))
                    .isInstanceOf(CorruptDataException.class)
                    .hasMessageContaining("cut.dat");
        }
        assertThat(rows()).isZero();
    }

    @Test
    void aZipGivesItsEntriesInNaturalOrderAndHasItsChecksumsChecked() throws IOException {
        byte[] zip = zip(Map.of(
                "x.10.csv",
                tiedTicks(1, 1),
                "x.2.csv",
                tiedTicks(0, 1),
                "status.txt",
                "fine",
                "__MACOSX/x.2.csv",
                "?"));
        assertThat(replayed(load(write("in.zip", zip), Mapping.automatic()), "id"))
                .containsExactly(0, 1);
        zip[new String(zip, StandardCharsets.ISO_8859_1).indexOf("9682")]--;
        assertThatThrownBy(() -> importer().load(write("in.zip", zip))).hasMessageContaining("checksum");
    }

    @Test
    void parquetFromDuckDbKeepsItsTypesAndTakesTheZoneWhereItHasNone() throws SQLException {
        Path naive = parquet(
                "TIMESTAMP_NS '2025-03-14 22:30:00.000000001' AS t, 'BAGO' AS ticker, 1.50::DECIMAL(9,2) AS price");
        assertThat(replay(load(naive, TOKYO))).containsExactly("2025-03-14T13:30:00.000000001Z,BAGO,1.50");
        Path zoned = parquet("TIMESTAMPTZ '2025-03-14 13:30:00+00' AS t, 'BAGO' AS ticker, 15 AS price");
        assertThat(replay(load(zoned, TOKYO.scale("price", 1))))
                .containsExactly("2025-03-14T13:30:00.000000Z,BAGO,1.5");

        Path nested = parquet("1741959000123 AS time, 'BAGO' AS symbol, [1, 2] AS levels, 2 AS size");
        assertThatThrownBy(() -> load(nested, TOKYO)).hasMessageContainingAll("'levels'", "--columns");
        assertThat(replay(load(nested, TOKYO.columns("size")))).containsExactly("2025-03-14T13:30:00.123000Z,BAGO,2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark.parquet", "lz4.feather", "zstd.arrows"})
    void filesFromPyArrowGiveTheFrame(String name) throws IOException {
        assertThat(replay(load(resource(name), Mapping.automatic()))).isEqualTo(FRAME);
    }

    @Test
    void everyWayThatPandasStoresAFrameGivesTheSameTicks() throws IOException {
        Path file = resource("frames.h5.gz");
        for (String key : List.of("fixed/blosc", "table/zlib", "table/data_columns", "table/category")) {
            assertThat(replay(load(file, Mapping.automatic().key(key)))).as(key).isEqualTo(FRAME);
        }
        for (String format : List.of("/fixed/", "/table/")) {
            assertThat(replay(load(file, Mapping.automatic().key(format + "plain"))))
                    .isEqualTo(FRAME);
            assertThat(replay(load(file, Mapping.automatic().key(format + "levels"))))
                    .isEqualTo(FRAME);
            assertThat(replay(load(file, TOKYO.key(format + "zoned")))).isEqualTo(FRAME);
            assertThat(replay(load(file, TOKYO.key(format + "zoned_column")))).isEqualTo(FRAME);
            assertThat(replay(load(file, TOKYO.key(format + "millis"))).get(1))
                    .startsWith("2025-03-14T04:30:01.500000Z,CELE");
            assertThat(replay(load(
                                    file,
                                    Mapping.automatic().key(format + "series").symbol("X")))
                            .get(1))
                    .isEqualTo("2025-03-14T13:30:01.500000000Z,X,55.5");
            assertThat(replay(
                            load(file, Mapping.automatic().key(format + "long").symbol("X"))))
                    .isEqualTo(IntStream.range(0, 30_000)
                            .mapToObj(
                                    i -> Instant.ofEpochSecond(1_741_959_000 + i)
                                                    .toString()
                                                    .replace("Z", ".000000Z,X,") + i + ".0," + i + ".5," + i)
                            .toList());
        }
        assertThatThrownBy(() -> load(file, Mapping.automatic())).hasMessageContainingAll("/fixed/plain", "--key");
    }

    @Test
    void storedTextThatIsNotUtf8IsRefused() throws IOException {
        byte[] bytes = Files.readAllBytes(resource("frames.h5.gz"));
        String latin = new String(bytes, StandardCharsets.ISO_8859_1).replace("BAGOCELE", "BAGOCÉLE");
        Path file = write("latin.h5", latin.getBytes(StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> load(file, Mapping.automatic().key("fixed/levels")))
                .hasMessageContainingAll("'symbol'", "UTF-8");
    }

    @Test
    void eachFrameOfAFileIsRecordedByItself() throws IOException {
        Path file = resource("frames.h5.gz");
        Stream.of("fixed/plain", "table/plain", "/fixed/plain")
                .forEach(key -> importer().mapping(Mapping.automatic().key(key)).load(file));
        assertThat(rows()).isEqualTo(6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark.parquet", "lz4.feather", "zstd.arrows", "frames.h5.gz"})
    void aBinaryFileThatIsCutShortIsATypedErrorThatNamesIt(String name) throws IOException {
        byte[] whole = Files.readAllBytes(resource(name));
        Path cut = write("cut", Arrays.copyOf(whole, Math.min(5000, whole.length - 50)));
        assertThatThrownBy(() -> load(cut, Mapping.automatic().key("table/long")))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageStartingWith(cut.toString());
    }

    private Path resource(String name) throws IOException {
        try (InputStream bytes = getClass().getResourceAsStream(name)) {
            return write(name, (name.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes).readAllBytes());
        }
    }

    private Path parquet(String columns) throws SQLException {
        Path file = folder.resolve("in.parquet");
        try (Connection duckDb = duckDb();
                Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (SELECT " + columns + ") TO '" + file + "'");
        }
        return file;
    }

    static Connection duckDb() throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("autoload_known_extensions", "false");
        return DriverManager.getConnection("jdbc:duckdb:", offline);
    }

    private static byte[] zip(Map<String, String> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}

package io.ticklake.importer;

import static io.ticklake.importer.Packs.bytes;
import static io.ticklake.importer.Packs.bzip2;
import static io.ticklake.importer.Packs.gzip;
import static io.ticklake.importer.Packs.join;
import static io.ticklake.importer.Packs.tar;
import static io.ticklake.importer.Packs.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdOutputStream;
import io.ticklake.Lake;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.Stores;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A packed file gives all of its ticks, in order, or is refused. */
class ArchivesTest extends ImportTestBase {
    private static final String FIRST = tiedTicks(0, 10_000);
    private static final String SECOND =
            tiedTicks(10_000, 10_000).lines().skip(1).collect(Collectors.joining("\n"));

    static Stream<UnaryOperator<byte[]>> compressions() {
        return Stream.of(Packs::gzip, Packs::bzip2, Zstd::compress);
    }

    @ParameterizedTest
    @MethodSource("compressions")
    void streamsThatFollowEachOtherLoadAllOrNotAtAll(UnaryOperator<byte[]> compress) {
        byte[] first = compress.apply(bytes(FIRST));
        byte[] second = compress.apply(bytes(SECOND));
        byte[] damaged = second.clone();
        damaged[1]++;

        assertThat(idsOf(join(first, second))).isEqualTo(idsBelow(20_000));
        assertDamaged(join(first, damaged));
        assertDamaged(join(first, Arrays.copyOf(second, 1)));
        assertDamaged(join(first, Arrays.copyOf(second, 5)));
        assertDamaged(join(first, new byte[512], second));
    }

    @Test
    void packingsNestFourDeep() throws IOException {
        Path parquet = folder.resolve("x.parquet");
        Export.of(load(write("x.csv", tiedTicks(2, 1)), Mapping.automatic()).scan())
                .to(parquet);
        byte[] mixed = zip(
                "d1.csv", tiedTicks(0, 1),
                "d2.csv.gz", gzip(tiedTicks(1, 1)),
                "d3.parquet", Files.readAllBytes(parquet),
                "d4.txt", tiedTicks(3, 1),
                "d5.log", tiedTicks(4, 1),
                "d6.json", "{\"ts\":\"2025-03-14T13:30:00Z\",\"symbol\":\"BAGO\",\"price\":1,\"id\":5}");

        for (byte[] packed : List.of(mixed, bzip2(mixed), tar("in.zip", mixed), gzip(tar("./in.zip", mixed)))) {
            assertThat(idsOf(packed)).isEqualTo(idsBelow(6));
        }
        assertThat(idsOf(bzip2(Files.readAllBytes(parquet)))).containsExactly(2);
        assertThatThrownBy(() -> idsOf(zip("a.tgz", gzip(tar("in.zip", mixed)))))
                .hasMessageContainingAll("in.dat/a.tgz/in.zip/d2.csv.gz", "more than 4 layers");
    }

    @Test
    void aTarGivesItsEntriesInNaturalOrderUnderTheirNames() {
        byte[] tar = tar("x.10.csv", tiedTicks(2, 1), "x.1.csv", tiedTicks(0, 1), "x.2.csv", tiedTicks(1, 1));
        assertThat(idsOf(tar)).isEqualTo(idsBelow(3));
        assertThat(idsOf(gzip(tar))).isEqualTo(idsBelow(3));

        Path file =
                write("all.tar.bz2", bzip2(tar("long/".repeat(30) + "BAGO_2025-03-14.csv", "time,id\n13:30:00,1\n")));
        assertThat(replay(load(file, Mapping.automatic()))).containsExactly("2025-03-14T13:30:00.000000Z,BAGO,1");
    }

    @Test
    void aTarThatIsCutDamagedOrJoinedIsRefused() {
        byte[] tar = tar("a.csv", tiedTicks(0, 1), "b.csv", tiedTicks(1, 1));
        IntStream.of(520, 1024, 1100, 1540, 2048).forEach(length -> assertDamaged(Arrays.copyOf(tar, length)));
        byte[] hidden = tar.clone();
        hidden[1024] = '.';
        assertDamaged(hidden);
        byte[] zeroed = tar.clone();
        Arrays.fill(zeroed, 1024, 1536, (byte) 0);
        assertDamaged(zeroed);
        assertDamaged(join(tar, tar("c.csv", tiedTicks(2, 1))));
        assertThatThrownBy(() -> idsOf(tar("a.csv", tiedTicks(0, 1), "a.csv", tiedTicks(0, 2))))
                .hasMessageContaining("two files of this name");
    }

    @Test
    void aZipWhoseListMissesEntriesIsRefused() {
        byte[] zip = zip("a.csv", tiedTicks(0, 1), "b.csv", tiedTicks(1, 1));
        assertDamaged(join(zip("c.csv", tiedTicks(2, 1)), zip));
        zip[new String(zip, ISO_8859_1).lastIndexOf("PK\1\2")]++;
        assertDamaged(zip);
    }

    @Test
    void onlyWhatPlainlyHoldsNoTicksIsLeftOut() {
        Path file = write(
                "in.zip",
                zip(
                        "README.md", "Since 2025",
                        "a.csv", tiedTicks(0, 1),
                        "a.csv.sha256", "12ab",
                        "__MACOSX/._a.csv", "1",
                        "manual.pdf", "%PDF-1.7",
                        "metadata.json", "{\n \"version\": 1\n}",
                        "status.txt", "fine"));
        assertThat(importer().load(file).rows()).isEqualTo(1);

        assertThatThrownBy(() -> idsOf(zip("a.csv", tiedTicks(0, 1), "b.txt", "Made in 2025\nby us")))
                .hasMessageContainingAll("in.dat/b.txt", "unpack the archive");
        assertThatThrownBy(() -> idsOf(zip("a.csv", tiedTicks(0, 1), "b.json", "[{\"id\": 1}]")))
                .hasMessageContainingAll("in.dat/b.json", "JSON Lines");
        assertThatThrownBy(() -> idsOf(zip("a.csv", tiedTicks(0, 2), "a.csv.bak", tiedTicks(0, 1))))
                .hasMessageContainingAll("a.csv.bak", "backup");
        assertThatThrownBy(() -> idsOf(tar("t/_delta_log/0.json", "{}", "t/a.csv", tiedTicks(0, 1))))
                .hasMessageContaining("Delta table");
        assertThatThrownBy(() -> idsOf(zip("README", "1"))).hasMessageContaining("no file of ticks");
    }

    @Test
    void aLongWindowLoadsAndAnotherPackingIsNamed() throws IOException {
        ByteArrayOutputStream small = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(small)) {
            out.write(bytes(FIRST));
        }
        byte[] frame = small.toByteArray();
        // The window descriptor of a frame without a size: its exponent counts from 1 KiB.
        frame[5] = (byte) ((31 - 10) << 3);
        assertThat(idsOf(frame)).isEqualTo(idsBelow(10_000));
        assertThatThrownBy(() -> idsOf(HexFormat.of().parseHex("fd377a585a000004")))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("packed with xz");
    }

    @Test
    void aFileThatUnpacksWithoutEndIsRefusedAndLeavesNothingBehind() {
        byte[][] frames = new byte[300][];
        Arrays.fill(frames, Zstd.compress(new byte[1 << 20]));
        frames[0] = Zstd.compress(tar("a.csv", tiedTicks(0, 1)));
        assertThatThrownBy(() -> idsOf(join(frames))).hasMessageContaining("2000 times its size");

        Path temp = folder.resolve("temp");
        try (Lake other = TickLake.open(Stores.memory(), LakeOptions.defaults().tempDir(temp))) {
            Importer.into(other, "ticks").load(write("a.gz", gzip(zip("a.csv", tiedTicks(0, 1)))));
        }
        assertThat(temp).isEmptyDirectory();
    }

    private void assertDamaged(byte[] file) {
        assertThatThrownBy(() -> importer().load(write("bad.dat", file)))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining("bad.dat");
        assertThat(rows()).isZero();
    }

    private long[] idsOf(byte[] file) {
        return replayed(load(write("in.dat", file), Mapping.automatic()), "id");
    }

    private static long[] idsBelow(int end) {
        return LongStream.range(0, end).toArray();
    }
}

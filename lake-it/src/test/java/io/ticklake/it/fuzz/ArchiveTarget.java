package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.unpack.Blob;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.importer.internal.unpack.Members;
import io.ticklake.importer.internal.unpack.Unpacker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.io.function.IOFunction;

/** Zip, tar, gzip, zstd and bzip2 within each other. A file that is read in both orders must give the same members. */
final class ArchiveTarget implements Target {
    private static final byte[] TICKS = "ts,symbol,id\n2025-03-14T13:30:00Z,BAGO,1\n".getBytes(UTF_8);
    private static final int RECORD = 512;
    private static final int CHECKSUM_AT = 148;
    private static final int MAGIC_AT = 257;

    @Override
    public List<byte[]> seeds() {
        try {
            byte[] gzip = packed(GZIPOutputStream::new, TICKS);
            byte[] tar = tar(TarArchiveOutputStream.LONGFILE_POSIX, gzip);
            return List.of(
                    gzip,
                    packed(BZip2CompressorOutputStream::new, TICKS),
                    Zstd.compress(tar),
                    tar,
                    tar(TarArchiveOutputStream.LONGFILE_GNU, zip(Zip64Mode.Never, TICKS)),
                    zip(Zip64Mode.Always, gzip),
                    zip(Zip64Mode.Never, TICKS));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void read(byte[] input) {
        byte[] file = withTarChecksums(input);
        assertThat(membersOf(file, Members.Order.AS_STORED)).isEqualTo(membersOf(file, Members.Order.NATURAL));
    }

    /** The checksum of each member, by its name. Failures get the form that a load gives them. */
    static Map<String, Long> membersOf(byte[] file, Members.Order order) {
        Map<String, Long> checksums = new TreeMap<>();
        try (Members members = new Unpacker(blobOf(file), order, Path.of(System.getProperty("java.io.tmpdir")))) {
            for (Member member; (member = members.next()) != null; ) {
                CheckedInputStream bytes = new CheckedInputStream(member.stream(), new CRC32());
                bytes.transferTo(OutputStream.nullOutputStream());
                assertThat(checksums.put(member.name(), bytes.getChecksum().getValue()))
                        .isNull();
            }
        } catch (IOException | RuntimeException e) {
            throw FileErrors.named("input", e);
        }
        return checksums;
    }

    static Blob blobOf(byte[] bytes) {
        return new Blob() {
            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public void read(long offset, byte[] target, int at, int length) {
                System.arraycopy(bytes, Math.toIntExact(offset), target, at, length);
            }
        };
    }

    static byte[] packed(IOFunction<OutputStream, OutputStream> packer, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = packer.apply(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    /** Or no changed header would get past its checksum. */
    private static byte[] withTarChecksums(byte[] input) {
        byte[] file = input.clone();
        for (int at = 0; at + RECORD <= file.length; at += RECORD) {
            if (file[at + MAGIC_AT] == 'u') {
                Arrays.fill(file, at + CHECKSUM_AT, at + CHECKSUM_AT + 8, (byte) ' ');
                long sum = TarUtils.computeCheckSum(Arrays.copyOfRange(file, at, at + RECORD));
                TarUtils.formatCheckSumOctalBytes(sum, file, at + CHECKSUM_AT, 8);
            }
        }
        return file;
    }

    private static byte[] tar(int longNames, byte[] second) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, RECORD)) {
            tar.setLongFileMode(longNames);
            for (byte[] content : List.of(TICKS, second.clone())) {
                TarArchiveEntry entry = new TarArchiveEntry(content == TICKS ? "long/".repeat(21) + "b.csv" : "a");
                entry.setModTime(0);
                entry.setSize(content.length);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(Zip64Mode mode, byte[] second) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            zip.setUseZip64(mode);
            for (byte[] content : List.of(TICKS, second.clone())) {
                ZipArchiveEntry entry = new ZipArchiveEntry(content == TICKS ? "b.csv" : "a");
                entry.setTime(1_741_959_000_000L);
                zip.putArchiveEntry(entry);
                zip.write(content);
                zip.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}

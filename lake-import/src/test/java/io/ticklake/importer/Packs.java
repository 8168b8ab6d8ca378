package io.ticklake.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Packs bytes for tests. Archives take names and contents in turn, as text or bytes, and keep that order. */
final class Packs {
    private interface Packer {
        void writeTo(OutputStream target) throws IOException;
    }

    private Packs() {}

    static byte[] gzip(Object content) {
        return bytesOf(target -> {
            try (OutputStream out = new GZIPOutputStream(target)) {
                out.write(bytes(content));
            }
        });
    }

    static byte[] bzip2(Object content) {
        return bytesOf(target -> {
            try (OutputStream out = new BZip2CompressorOutputStream(target)) {
                out.write(bytes(content));
            }
        });
    }

    static byte[] zip(Object... entries) {
        return bytesOf(target -> {
            try (ZipOutputStream zip = new ZipOutputStream(target)) {
                for (int i = 0; i < entries.length; i += 2) {
                    zip.putNextEntry(new ZipEntry((String) entries[i]));
                    zip.write(bytes(entries[i + 1]));
                }
            }
        });
    }

    static byte[] tar(Object... entries) {
        return bytesOf(target -> {
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(target)) {
                tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
                for (int i = 0; i < entries.length; i += 2) {
                    TarArchiveEntry entry = new TarArchiveEntry((String) entries[i]);
                    entry.setModTime(0);
                    entry.setSize(bytes(entries[i + 1]).length);
                    tar.putArchiveEntry(entry);
                    tar.write(bytes(entries[i + 1]));
                    tar.closeArchiveEntry();
                }
            }
        });
    }

    static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Stream.of(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    static byte[] bytes(Object content) {
        return content instanceof String text ? text.getBytes(UTF_8) : (byte[]) content;
    }

    private static byte[] bytesOf(Packer packer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            packer.writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}

package io.ticklake.importer.internal.unpack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.parquet.internal.format.NativeCodecs;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZUtils;
import org.apache.commons.compress.compressors.z.ZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;
import org.jspecify.annotations.Nullable;

/** How bytes are packed, as their start tells. A name has no say. */
enum Packing {
    // First, since a tar starts with a file's name, which may look like any signature.
    TAR,
    ZIP,
    GZIP,
    ZSTD,
    BZIP2,
    XZ,
    LZ4,
    COMPRESS,
    SEVEN_ZIP,
    RAR;

    private static final int BUFFER_BYTES = 32 << 10;
    private static final int MAX_GZIP_HEADER_BYTES = 1 << 20;

    /** What {@code zstd --long=31} needs. Only a frame that asks for a large window gets one. */
    private static final int MAX_ZSTD_WINDOW_LOG = 31;

    /** Null for bytes that are not packed. */
    static @Nullable Packing of(byte[] head) {
        for (Packing packing : values()) {
            if (packing.starts(head)) {
                return packing;
            }
        }
        return null;
    }

    /** All streams that follow each other, as one. Anything between or after them is an error. */
    InputStream decompress(InputStream packed) throws IOException {
        return switch (this) {
            case GZIP -> gunzip(packed);
            case BZIP2 -> new BZip2CompressorInputStream(new BufferedInputStream(packed, BUFFER_BYTES), true);
            case ZSTD -> {
                NativeCodecs.requireZstd();
                yield new ZstdInputStreamNoFinalizer(packed).setLongMax(MAX_ZSTD_WINDOW_LOG);
            }
            default ->
                throw new UnsupportedFeatureException("it is packed with "
                        + (this == SEVEN_ZIP ? "7z" : name().toLowerCase(Locale.ROOT))
                        + ", and only gzip, zstd, bzip2, zip and tar are read; unpack it first");
        };
    }

    private boolean starts(byte[] head) {
        return switch (this) {
            case TAR -> TarArchiveInputStream.matches(head, head.length) || isOldTar(head);
            case ZIP -> ZipArchiveInputStream.matches(head, head.length);
            case GZIP -> GzipCompressorInputStream.matches(head, head.length);
            case ZSTD -> ZstdUtils.matches(head, head.length);
            case BZIP2 -> BZip2CompressorInputStream.matches(head, head.length);
            case XZ -> XZUtils.matches(head, head.length);
            case LZ4 -> FramedLZ4CompressorInputStream.matches(head, head.length);
            case COMPRESS -> ZCompressorInputStream.matches(head, head.length);
            case SEVEN_ZIP -> SevenZFile.matches(head, head.length);
            case RAR -> new String(head, 0, Math.min(head.length, 4), ISO_8859_1).equals("Rar!");
        };
    }

    private static InputStream gunzip(InputStream packed) throws IOException {
        ReadLimit header = new ReadLimit(
                MAX_GZIP_HEADER_BYTES, () -> new CorruptDataException("a gzip header is over 1 MiB long"));
        return GzipCompressorInputStream.builder()
                .setInputStream(new BufferedInputStream(new Tap(packed, header), BUFFER_BYTES))
                .setDecompressConcatenated(true)
                .setOnMemberStart(member -> header.lift())
                .setOnMemberEnd(member -> header.restart())
                .get();
    }

    /** Before POSIX a tar had no signature. Its name ends in NUL, and its header has a checksum. */
    private static boolean isOldTar(byte[] head) {
        return head.length >= TarConstants.DEFAULT_RCDSIZE
                && head[TarConstants.NAMELEN - 1] == 0
                && TarEntries.hasChecksum(Arrays.copyOf(head, TarConstants.DEFAULT_RCDSIZE));
    }
}

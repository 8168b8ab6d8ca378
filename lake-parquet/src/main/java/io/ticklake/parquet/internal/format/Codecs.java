package io.ticklake.parquet.internal.format;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import io.ticklake.Compression;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.parquet.internal.encoding.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Exception;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Compresses and decompresses pages, with no Hadoop. It keeps native contexts: use it from one thread, and close it. */
public final class Codecs implements AutoCloseable {
    private static final int ZSTD_LEVEL = 3;

    /** Neighbouring prices share only a few bytes, so zstd is told to look for short matches. */
    private static final int ZSTD_MIN_MATCH = 4;

    private @Nullable ZstdCompressCtx compressor;
    private @Nullable ZstdDecompressCtx decompressor;

    public static CompressionCodec codecOf(Compression compression) {
        return switch (compression) {
            case ZSTD -> CompressionCodec.ZSTD;
            case SNAPPY -> CompressionCodec.SNAPPY;
            case NONE -> CompressionCodec.UNCOMPRESSED;
        };
    }

    /** Appends the compressed form of a range of bytes to the sink. */
    public void compress(Compression compression, byte[] source, int offset, int length, ByteSink sink) {
        int room = length + length / 6 + 128;
        int at = sink.extend(room);
        int written = switch (compression) {
            case ZSTD -> compressor().compressByteArray(sink.array(), at, room, source, offset, length);
            case SNAPPY -> snappy(source, offset, length, sink.array(), at);
            case NONE -> copy(source, offset, length, sink.array(), at);
        };
        sink.truncate(at + written);
    }

    /** Appends exactly {@code plainLength} decompressed bytes to the sink, or throws {@link CorruptDataException}. */
    public void decompress(
            CompressionCodec codec, byte[] source, int offset, int length, int plainLength, ByteSink sink) {
        int at = sink.extend(plainLength);
        byte[] target = sink.array();
        int actual;
        try {
            actual = switch (codec) {
                case UNCOMPRESSED -> length == plainLength ? copy(source, offset, length, target, at) : length;
                case ZSTD -> decompressor().decompressByteArray(target, at, plainLength, source, offset, length);
                case SNAPPY -> {
                    NativeCodecs.requireSnappy();
                    // The native code writes as much as the input claims, whatever the room.
                    int claimed = Snappy.uncompressedLength(source, offset, length);
                    yield claimed == plainLength ? Snappy.uncompress(source, offset, length, target, at) : claimed;
                }
                case GZIP -> {
                    try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(source, offset, length))) {
                        yield gzip.readNBytes(target, at, plainLength);
                    }
                }
                case BROTLI -> {
                    try (InputStream brotli = new BrotliInputStream(new ByteArrayInputStream(source, offset, length))) {
                        yield brotli.readNBytes(target, at, plainLength);
                    }
                }
                case LZ4_RAW -> Lz4.block(source, offset, length, target, at, plainLength);
                case LZ4 -> Lz4.framedOrBlock(source, offset, length, target, at, plainLength);
                default ->
                    throw new UnsupportedFeatureException("the " + codec
                            + " codec is not supported; rewrite the file with zstd, snappy, gzip or LZ4");
            };
        } catch (IOException | ZstdException | LZ4Exception e) {
            throw new CorruptDataException("it is not valid " + codec + ": " + e.getMessage(), e);
        }
        if (actual != plainLength) {
            throw new CorruptDataException("it holds " + actual + " bytes where its header says " + plainLength);
        }
    }

    @Override
    public void close() {
        if (compressor != null) {
            compressor.close();
        }
        if (decompressor != null) {
            decompressor.close();
        }
    }

    private ZstdCompressCtx compressor() {
        if (compressor == null) {
            NativeCodecs.requireZstd();
            compressor = new ZstdCompressCtx().setLevel(ZSTD_LEVEL).setMinMatch(ZSTD_MIN_MATCH);
        }
        return compressor;
    }

    private ZstdDecompressCtx decompressor() {
        if (decompressor == null) {
            NativeCodecs.requireZstd();
            decompressor = new ZstdDecompressCtx();
        }
        return decompressor;
    }

    private static int snappy(byte[] source, int offset, int length, byte[] target, int at) {
        NativeCodecs.requireSnappy();
        try {
            return Snappy.compress(source, offset, length, target, at);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int copy(byte[] source, int offset, int length, byte[] target, int at) {
        System.arraycopy(source, offset, target, at, length);
        return length;
    }
}

package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a table's data files are written. They change what a query reads, never what it returns. Immutable: each
 * refinement returns a new one.
 */
public final class FileOptions {
    /**
     * Sliced files of 256 MiB, tuned for speed and with zstd, in slices of 500,000 rows and pages of 4,096. A table keeps the
     * values that it was made with.
     */
    public static final FileOptions DEFAULTS =
            new FileOptions(Layout.SLICED, 500_000, 4096, 256L << 20, Compression.ZSTD, Tuning.SPEED);

    private final Layout layout;
    private final int sliceRows;
    private final int pageRows;
    private final long targetFileBytes;
    private final Compression compression;
    private final Tuning tuning;

    private FileOptions(
            Layout layout, int sliceRows, int pageRows, long targetFileBytes, Compression compression, Tuning tuning) {
        requireWithin("Rows per slice", sliceRows, 1 << 26);
        requireWithin("Rows per page", pageRows, 1 << 20);
        requireWithin("The target file size", targetFileBytes, 1L << 40);
        this.layout = layout;
        this.sliceRows = sliceRows;
        this.pageRows = pageRows;
        this.targetFileBytes = targetFileBytes;
        this.compression = compression;
        this.tuning = tuning;
    }

    /** Orders the rows of each file in this way. */
    public FileOptions layout(Layout value) {
        return new FileOptions(value, sliceRows, pageRows, targetFileBytes, compression, tuning);
    }

    /**
     * Puts at most this many rows in a row group; a small memory budget lowers it.
     *
     * @throws InvalidInputException unless it is 1 to 2<sup>26</sup>
     */
    public FileOptions sliceRows(int value) {
        return new FileOptions(layout, value, pageRows, targetFileBytes, compression, tuning);
    }

    /**
     * Puts at most this many rows in a page, which is the least that a query can read.
     *
     * @throws InvalidInputException unless it is 1 to 2<sup>20</sup>
     */
    public FileOptions pageRows(int value) {
        return new FileOptions(layout, sliceRows, value, targetFileBytes, compression, tuning);
    }

    /**
     * Closes a file at this size, and begins the next.
     *
     * @throws InvalidInputException unless it is 1 byte to 1 TiB
     */
    public FileOptions targetFileBytes(long value) {
        return new FileOptions(layout, sliceRows, pageRows, value, compression, tuning);
    }

    /** Compresses pages with this codec. */
    public FileOptions compression(Compression value) {
        return new FileOptions(layout, sliceRows, pageRows, targetFileBytes, value, tuning);
    }

    /** Chooses encodings for fast reads or for small files. */
    public FileOptions tuning(Tuning value) {
        return new FileOptions(layout, sliceRows, pageRows, targetFileBytes, compression, value);
    }

    /** The order of rows inside a file. */
    public Layout layout() {
        return layout;
    }

    /** The most rows in a row group. */
    public int sliceRows() {
        return sliceRows;
    }

    /** The most rows in a page. */
    public int pageRows() {
        return pageRows;
    }

    /** The size at which a file is closed and the next begun. */
    public long targetFileBytes() {
        return targetFileBytes;
    }

    /** The codec for data pages. */
    public Compression compression() {
        return compression;
    }

    /** What encodings are chosen for. */
    public Tuning tuning() {
        return tuning;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileOptions that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "FileOptions" + parts();
    }

    private List<@Nullable Object> parts() {
        return Arrays.asList(layout, sliceRows, pageRows, targetFileBytes, compression, tuning);
    }

    private static void requireWithin(String what, long value, long max) {
        if (value < 1 || value > max) {
            throw new InvalidInputException(what + " must be 1 to " + max + ", not " + value);
        }
    }
}

package io.ticklake;

import io.ticklake.error.InvalidInputException;

/**
 * How a table's data files are written.
 *
 * @param sliceRows the most rows in a row group; a small memory budget lowers it
 * @param pageRows the most rows in a page, which is the least that a query can read
 * @param targetFileBytes the size at which a file is closed and the next begun
 */
public record FileOptions(Layout layout, int sliceRows, int pageRows, long targetFileBytes, Compression compression) {
    public static final FileOptions DEFAULTS =
            new FileOptions(Layout.SLICED, 500_000, 4096, 256L << 20, Compression.ZSTD);

    public FileOptions {
        requireWithin("Rows per slice", sliceRows, 1 << 26);
        requireWithin("Rows per page", pageRows, 1 << 20);
        requireWithin("The target file size", targetFileBytes, 1L << 40);
    }

    public FileOptions layout(Layout value) {
        return new FileOptions(value, sliceRows, pageRows, targetFileBytes, compression);
    }

    public FileOptions sliceRows(int value) {
        return new FileOptions(layout, value, pageRows, targetFileBytes, compression);
    }

    public FileOptions pageRows(int value) {
        return new FileOptions(layout, sliceRows, value, targetFileBytes, compression);
    }

    public FileOptions targetFileBytes(long value) {
        return new FileOptions(layout, sliceRows, pageRows, value, compression);
    }

    public FileOptions compression(Compression value) {
        return new FileOptions(layout, sliceRows, pageRows, targetFileBytes, value);
    }

    private static void requireWithin(String what, long value, long max) {
        if (value < 1 || value > max) {
            throw new InvalidInputException(what + " must be 1 to " + max + ", not " + value);
        }
    }
}

package io.ticklake.internal;

/** Sizes that no reader accepts, whatever its heap, and that writers therefore keep to. */
public final class FormatLimits {
    /** Of a table, with its partition columns, or of a file. */
    public static final int MAX_COLUMNS = 10_000;

    /** Of a page, before and after compression. */
    public static final int MAX_PAGE_BYTES = 256 << 20;

    /** Of a string or a binary value in a table. */
    public static final int MAX_VALUE_BYTES = 1 << 20;

    /** Of a number that is read from text, which takes quadratic time. */
    public static final int MAX_NUMBER_CHARS = 400;

    private FormatLimits() {}
}

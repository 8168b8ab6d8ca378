package io.ticklake.parquet.internal.format;

/** The fixed bytes and names that mark a file as Parquet, and as TickLake's. */
public final class FileMarks {
    /** "PAR1", read as a little-endian int. It opens and closes every file. */
    public static final int MAGIC = 0x31524150;

    /** The footer's length and the magic number. */
    public static final int TRAILER_BYTES = 8;

    /** The footer entry that names the file's {@link io.ticklake.Layout}. */
    public static final String LAYOUT_KEY = "ticklake.layout";

    /** How the footer of each of our files begins its {@code created_by}. */
    public static final String WRITER = "ticklake version ";

    /** In the form that parquet-java parses before it trusts a file's statistics. */
    public static final String CREATED_BY = WRITER + "0.1.0 (build format-1)";

    private FileMarks() {}
}

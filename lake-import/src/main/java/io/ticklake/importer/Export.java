package io.ticklake.importer;

import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.InvalidInputException;
import io.ticklake.export.internal.ColumnarFiles;
import io.ticklake.export.internal.OutputFile;
import io.ticklake.export.internal.OutputPath;
import io.ticklake.export.internal.Records;
import io.ticklake.export.internal.ScanBatches;
import java.io.Writer;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;

/**
 * Writes the rows of a scan as text or as a file for other tools, in bounded memory. An immutable value.
 *
 * <p>Times are ISO 8601 with all their digits, in UTC or the {@link #displayZone}, and binary values are hexadecimal. A spreadsheet would run CSV text
 * that starts with {@code = + - @}, a tab or a carriage return as a formula, so it gets an apostrophe before it unless
 * {@link #escapeFormulas} turns that off. An import takes that apostrophe away again.
 *
 * <p>Parquet and Arrow files also record the table's session, whether it holds bars or looks ahead, and which columns are its
 * time, symbol, sequence, series, price, size and trade flag. Text records none of that.
 */
public final class Export {
    private final TickSource source;
    private final boolean escapeFormulas;
    private final boolean csvHeader;
    private final ZoneId displayZone;

    /** A form of text. */
    public enum Format {
        /** Aligned columns, for people. */
        TABLE,
        /** Comma-separated values. Null is an empty cell, and empty text is {@code ""}. */
        CSV,
        /** One JSON object to a line. */
        JSONL
    }

    private Export(TickSource source, boolean escapeFormulas, boolean csvHeader, ZoneId displayZone) {
        this.displayZone = displayZone;
        this.csvHeader = csvHeader;
        this.source = source;
        this.escapeFormulas = escapeFormulas;
    }

    /** An export of a scan, bars or a join. Each call of {@code to} reads the rows anew. */
    public static Export of(TickSource source) {
        return new Export(source, true, true, ZoneOffset.UTC);
    }

    /** Whether text in CSV that a spreadsheet would run gets an apostrophe before it, as it does by default. */
    public Export escapeFormulas(boolean value) {
        return new Export(source, value, csvHeader, displayZone);
    }

    /** Whether CSV starts with the names; turn it off to continue an earlier export. */
    public Export csvHeader(boolean value) {
        return new Export(source, escapeFormulas, value, displayZone);
    }

    /** Text shows times on this zone's clocks, with its offset, so they still read back as the same instants. */
    public Export displayZone(ZoneId zone) {
        return new Export(source, escapeFormulas, csvHeader, zone);
    }

    /**
     * Writes and flushes the rows, and returns their number. The writer stays open.
     *
     * @throws java.io.UncheckedIOException if the writer fails
     */
    public long to(Writer writer, Format format) {
        return ScanBatches.write(
                source, csvHeader || format != Format.CSV, displayZone, Records.of(format, writer, escapeFormulas));
    }

    /**
     * Writes a {@code .csv}, {@code .jsonl}, {@code .parquet} or {@code .arrow} file, and returns the number of rows.
     * Once it is complete it takes the place of any other of its name, and keeps that file's mode. A symbolic link is
     * followed, and stays.
     *
     * @throws InvalidInputException if its name ends otherwise, if it was made from a URI, if it lies in a table, or if
     *     it is, or lies in, what the source reads
     */
    public long to(Path file) {
        OutputPath output = OutputPath.of(file);
        BulkAccess.locations(source).forEach(output::requireApartFrom);
        String name = String.valueOf(file.getFileName());
        String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return switch (extension) {
            case "csv" -> OutputFile.writeText(file, writer -> to(writer, Format.CSV));
            case "jsonl" -> OutputFile.writeText(file, writer -> to(writer, Format.JSONL));
            case "parquet" -> OutputFile.write(file, upload -> ColumnarFiles.writeParquet(source, upload));
            case "arrow" -> OutputFile.write(file, upload -> ColumnarFiles.writeArrow(source, upload));
            default ->
                throw new InvalidInputException(
                        "Cannot tell the format of " + file + "; end its name in .csv, .jsonl, .parquet or .arrow");
        };
    }
}

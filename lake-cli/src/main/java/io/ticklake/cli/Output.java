package io.ticklake.cli;

import io.ticklake.TickSource;
import io.ticklake.export.internal.ColumnarFiles;
import io.ticklake.export.internal.OutputFile;
import io.ticklake.export.internal.OutputPath;
import io.ticklake.export.internal.Records;
import io.ticklake.export.internal.TimeSpelling;
import io.ticklake.importer.Export;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command's rows go, and in what form. */
final class Output {
    /** What {@code --output} takes. */
    enum Form {
        TABLE,
        CSV,
        JSONL,
        ARROW,
        NONE
    }

    @Option(
            names = "--output",
            paramLabel = "FORM",
            description =
                    "table (the default), csv, jsonl, arrow (a stream of ticks), or none to do the work and print nothing.")
    Form form = Form.TABLE;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description =
                    "Write a .csv or .jsonl file; ticks also go to .parquet or .arrow, and bars and coverage to .png.")
    @Nullable
    Path file;

    @Option(names = "--no-escape-formulas", description = "In CSV, leave text that starts with = + - or @ as it is.")
    boolean rawFormulas;

    @Option(
            names = "--display-zone",
            paramLabel = "ZONE",
            description = "Show times in this zone, with its offset. It does not change how --from and --to are read.")
    @Nullable
    ZoneId displayZone;

    /** The zone of printed times. */
    ZoneId zone() {
        return displayZone == null ? ZoneOffset.UTC : displayZone;
    }

    /** A value of a listing as it is printed. */
    @Nullable
    Object shown(@Nullable Object value) {
        return value instanceof Instant time ? TimeSpelling.shortest(time, zone()) : value;
    }

    /** The file after {@code --out}, if it is to be a picture. */
    Optional<Path> picture() {
        return Optional.ofNullable(file).filter(name -> hasExtension("png"));
    }

    /** The file after {@code --out}, if there is one. It is refused if it lies in a table. */
    Optional<OutputPath> path() {
        return Optional.ofNullable(file).map(OutputPath::of);
    }

    static UsageException noPicture() {
        return new UsageException("Only bars and coverage draw a picture");
    }

    /** Whether the rows are to be read and thrown away. */
    boolean discards() {
        return form == Form.NONE && file == null;
    }

    /** Whether standard output is to get an Arrow IPC stream. */
    boolean streamsArrow() {
        return form == Form.ARROW && file == null;
    }

    /** Refuses a form that only ticks can take. */
    void requireFitForList() {
        if (streamsArrow()) {
            throw new UsageException(
                    "--output arrow is for the rows of a query, such as scan or bars; use csv or jsonl here");
        }
    }

    /** Whether a person will read the output. */
    boolean isForPeople() {
        return form == Form.TABLE && file == null;
    }

    /** Writes a scan's rows, unless it {@link #discards()} them, and returns their number. */
    long write(TickSource scan, boolean csvHeader, Console console) {
        if (streamsArrow()) {
            return ColumnarFiles.writeArrowStream(scan, console.binaryOut);
        }
        Export export = Export.of(scan)
                .escapeFormulas(!rawFormulas)
                .csvHeader(csvHeader)
                .displayZone(zone());
        if (file == null) {
            return export.to(console.out, Export.Format.valueOf(form.name()));
        }
        extension("csv", "jsonl", "parquet", "arrow");
        long rows = export.to(file);
        console.tell("Wrote " + Words.count(rows, "row") + " to " + file);
        return rows;
    }

    /** Writes a listing, and returns its number of rows. */
    long write(List<String> names, List<? extends List<? extends @Nullable Object>> rows, Console console) {
        if (file != null) {
            Export.Format format =
                    Export.Format.valueOf(extension("csv", "jsonl").toUpperCase(Locale.ROOT));
            return OutputFile.writeText(file, writer -> write(names, rows, Records.of(format, writer, !rawFormulas)));
        }
        return discards()
                ? rows.size()
                : write(names, rows, Records.of(Export.Format.valueOf(form.name()), console.out, !rawFormulas));
    }

    long write(List<String> names, List<? extends List<? extends @Nullable Object>> rows, Records records) {
        records.header(names);
        for (List<? extends @Nullable Object> values : rows) {
            List<@Nullable Object> row = new ArrayList<>(values);
            row.replaceAll(this::shown);
            records.row(row);
        }
        records.finish();
        return rows.size();
    }

    private boolean hasExtension(String extension) {
        return String.valueOf(file).toLowerCase(Locale.ROOT).endsWith("." + extension);
    }

    private String extension(String... allowed) {
        if (picture().isPresent()) {
            throw noPicture();
        }
        return Arrays.stream(allowed)
                .filter(this::hasExtension)
                .findFirst()
                .orElseThrow(
                        () -> new UsageException("The name after --out must end in ." + String.join(" or .", allowed)));
    }
}

package io.ticklake.cli;

import io.ticklake.FileOptions;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Tuning;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.Importer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a table is laid out, which is chosen when it is made. */
final class NewTableOptions {
    @Option(
            names = "--layout",
            paramLabel = "L",
            description = "For a new table: sliced (the default), by-symbol or by-time.")
    @Nullable
    Layout layout;

    @Option(names = "--slice-rows", paramLabel = "N", description = "For a new table: the most rows in a row group.")
    @Nullable
    Integer sliceRows;

    @Option(names = "--page-rows", paramLabel = "N", description = "For a new table: the most rows in a page.")
    @Nullable
    Integer pageRows;

    @Option(
            names = "--tuning",
            paramLabel = "T",
            description = "For a new table: encode for speed (the default) or for size.")
    @Nullable
    Tuning tuning;

    @Option(
            names = "--partition",
            paramLabel = "P",
            description = "For a new table: day (the default), month, none or day-and-symbol.")
    @Nullable
    Partitioning partitioning;

    @Option(
            names = "--session",
            paramLabel = "ZONE[@HH:MM]",
            description =
                    "For a new table: the zone and roll time of its trading day; by default midnight in the zone of its ticks.")
    @Nullable
    Session session;

    TableSpec applyTo(TableSpec spec) {
        FileOptions files = spec.fileOptions();
        return UsageException.checking(() -> spec.partitioning(
                        Objects.requireNonNullElse(partitioning, spec.partitioning()))
                .session(Objects.requireNonNullElse(session, spec.session()))
                .fileOptions(files.layout(Objects.requireNonNullElse(layout, files.layout()))
                        .sliceRows(Objects.requireNonNullElse(sliceRows, files.sliceRows()))
                        .pageRows(Objects.requireNonNullElse(pageRows, files.pageRows()))
                        .tuning(Objects.requireNonNullElse(tuning, files.tuning()))));
    }

    Importer applyTo(Importer importer) {
        TableSpec spec = applyTo(TableSpec.trades());
        Importer laidOut = importer.partitioning(spec.partitioning()).fileOptions(spec.fileOptions());
        return session == null ? laidOut : laidOut.session(session);
    }

    /** Refuses options that an existing table contradicts. Repeating those that made it is fine. */
    Table requireFits(Table table) {
        TableSpec spec = table.snapshot().spec();
        if (!applyTo(spec).equals(spec)) {
            throw new InvalidInputException(
                    "The table " + table.name() + " exists with another layout, tuning, partitioning or "
                            + "session, and those options apply only to a new table; 'ticklake describe' shows its own");
        }
        return table;
    }
}

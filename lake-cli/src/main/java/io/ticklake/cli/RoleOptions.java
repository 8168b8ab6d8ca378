package io.ticklake.cli;

import io.ticklake.Session;
import io.ticklake.SourceOptions;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which columns are the time and the symbol in a Delta table or in Parquet files that another tool wrote. */
final class RoleOptions {
    @Option(
            names = "--time",
            paramLabel = "COL",
            description = "The time column of another tool's data; ts by default.")
    @Nullable
    String time;

    @Option(names = "--symbol-column", paramLabel = "COL", description = "Its symbol column; symbol by default.")
    @Nullable
    String symbol;

    @Option(
            names = "--session",
            paramLabel = "ZONE[@HH:MM]",
            description = "Its trading day; by default that of --zone, or UTC days.")
    @Nullable
    Session session;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The zone of its times that have none; UTC by default.")
    @Nullable
    ZoneId zone;

    SourceOptions options() {
        SourceOptions options = SourceOptions.DEFAULTS;
        options = time == null ? options : options.timeColumn(time);
        options = symbol == null ? options : options.symbolColumn(symbol);
        options = zone == null ? options : options.zone(zone);
        return session == null ? options : options.session(session);
    }
}

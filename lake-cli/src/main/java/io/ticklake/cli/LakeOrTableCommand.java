package io.ticklake.cli;

import io.ticklake.Lake;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.NotFoundException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command for all tables of a lake, some of them, or one that is given by its own path. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
abstract class LakeOrTableCommand extends LakeCommand {
    @Parameters(index = "0", paramLabel = "LAKE", description = "The path or URI of a lake, or of one table.")
    String location;

    @Option(names = "--tables", paramLabel = "NAME", split = ",", description = "Only these tables of the lake.")
    List<String> tables = new ArrayList<>();

    @Option(names = "--except", paramLabel = "NAME", split = ",", description = "Leave these tables out.")
    List<String> except = new ArrayList<>();

    @Mixin
    Output output = new Output();

    /** Does the work on the {@code named} tables, or with none on all, without those in {@link #except}. */
    abstract long run(Lake lake, List<String> named);

    @Override
    final String lakeLocation() {
        return location;
    }

    @Override
    final long run(Lake lake) {
        if (!BulkAccess.of(lake).isTableItself()) {
            return run(lake, tables);
        } else if (!tables.isEmpty() || !except.isEmpty()) {
            throw new UsageException(
                    location + " is one table, and --tables and --except choose among those of a lake");
        }
        TableRef table = TableRef.parse(location);
        return run(lakeAt(table.lake()), List.of(table.unpinnedName()));
    }

    /** A wrong path, or a disk that is not mounted, must not pass for a lake in good order. */
    final void requireSome(List<?> chosen) {
        if (chosen.isEmpty()) {
            throw new NotFoundException(
                    "There is no table in " + location + (except.isEmpty() ? "" : " but those left out"));
        }
    }
}

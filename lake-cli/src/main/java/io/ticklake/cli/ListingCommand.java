package io.ticklake.cli;

import io.ticklake.TickSource;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query that prints a list about its input, with fixed columns, and no ticks. */
abstract class ListingCommand extends QueryCommand {
    /** A list's names and its rows. */
    record Listing(List<String> names, List<List<@Nullable Object>> rows) {}

    abstract Listing list(TickSource rows);

    /** Draws the picture that {@code --out} asks for in place of the list, and returns the number of rows that it shows. */
    long draw(TickSource rows, Path file) {
        throw Output.noPicture();
    }

    @Override
    final boolean printsTicks() {
        return false;
    }

    @Override
    final long query() {
        if (columns != null) {
            throw new UsageException("This command has fixed columns, so leave out --columns");
        } else if (steps.changesResult()) {
            throw new UsageException("This command prints a fixed list, so it takes no --compute or --having;"
                    + " --with and --where work on the ticks that it reads");
        } else if (into != null || describe) {
            throw new UsageException("This command prints a list and no ticks, so it takes no --into or --describe");
        }
        return output.picture().map(file -> draw(input(), file)).orElseGet(() -> print(list(input())));
    }

    private long print(Listing listing) {
        return output.write(
                listing.names(),
                listing.rows().stream()
                        .limit(limit == null ? Long.MAX_VALUE : limit)
                        .toList(),
                console());
    }
}

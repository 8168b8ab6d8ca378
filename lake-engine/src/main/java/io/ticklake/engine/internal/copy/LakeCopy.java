package io.ticklake.engine.internal.copy;

import io.ticklake.Copy;
import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.error.CancelledException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Copies a lake's tables one after another. It never touches a table that only the destination has. */
public final class LakeCopy {
    private LakeCopy() {}

    /** Does the work of {@link Lake#copyTo(Lake, Copy, BiConsumer)}. */
    public static List<Copy.Report> run(
            Lake source, Lake destination, Copy options, BiConsumer<String, TickLakeException> onFailure) {
        if (options.version() != null) {
            throw new InvalidInputException("Each table counts its own versions; copy a lake by a tag");
        }
        List<String> names = source.tableNames();
        if (names.isEmpty()) {
            throw new NotFoundException("There is no table to copy at or in " + source);
        }
        TableCopy.requireOutside(source.toString(), destination.toString());
        List<Copy.Report> reports = new ArrayList<>();
        int withoutTag = 0;
        for (String name : names) {
            try {
                Table table = source.table(name);
                if (options.tag() == null || table.tags().containsKey(options.tag())) {
                    reports.add(table.copyTo(destination, name, options));
                } else {
                    withoutTag++;
                }
            } catch (CancelledException e) {
                throw e;
            } catch (TickLakeException e) {
                onFailure.accept(name, e);
            }
        }
        if (withoutTag == names.size()) {
            throw new NotFoundException("No table in " + source + " has the tag '" + options.tag() + "'");
        }
        return List.copyOf(reports);
    }
}

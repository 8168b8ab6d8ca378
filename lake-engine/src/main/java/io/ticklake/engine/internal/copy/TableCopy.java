package io.ticklake.engine.internal.copy;

import io.ticklake.Copy;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.store.internal.RealPaths;
import io.ticklake.txlog.internal.LogCopy;
import io.ticklake.txlog.internal.TableLog;
import io.ticklake.txlog.internal.TableLogs;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;

/** Copies one table, after refusing what is wrong before anything is written. */
public final class TableCopy {
    private TableCopy() {}

    /**
     * Copies a table into a lake.
     *
     * @param source the folder of the table whose log is given; its list of files does not matter
     */
    public static Copy.Report run(TableLog log, FileSet source, TableLogs lake, String name, Copy options) {
        String from = source.folder().location();
        String to = lake.store().locate(name);
        requireOutside(from, to);
        if (liesIn(from, to)) {
            throw new InvalidInputException(
                    "Cannot copy " + from + " to " + to + ": the source lies inside the destination");
        }
        tableAround(lake).ifPresent(table -> {
            throw new InvalidInputException("Cannot copy to " + to + ": it lies inside the table " + table);
        });
        if (source.folder().readHints().cached()) {
            throw new InvalidInputException(
                    "Copy without the disk cache, whose pages would be checked in place of the store's");
        }
        FileCopier files = new FileCopier(source, lake, name, options);
        TableSpec spec = log.lastSound().spec();
        if (Predicates.keysOf(files.wantedRows(spec), spec.timeColumn()).equals(KeySet.EMPTY)) {
            throw new InvalidInputException(
                    "A copy from " + options.from() + " until " + options.until() + " would never have a row");
        }
        return new LogCopy(log, lake, name, options, files).run();
    }

    /** Refuses a destination that is the source or lies inside it, however the two are spelled. */
    static void requireOutside(String source, String destination) {
        if (liesIn(destination, source)) {
            throw new InvalidInputException("Cannot copy " + source + " to " + destination
                    + ": the destination is the source, or lies inside it");
        }
    }

    private static boolean liesIn(String inner, String outer) {
        return (isLocal(inner) && isLocal(outer))
                ? RealPaths.of(Path.of(inner)).startsWith(RealPaths.of(Path.of(outer)))
                : asFolder(inner).startsWith(asFolder(outer));
    }

    private static Optional<String> tableAround(TableLogs lake) {
        String root = lake.store().locate("");
        return isLocal(root)
                ? RealPaths.tableAround(Path.of(root)).map(Path::toString)
                : Optional.of(root).filter(unused -> lake.exists(""));
    }

    private static boolean isLocal(String location) {
        return new File(location).isAbsolute();
    }

    private static String asFolder(String uri) {
        return uri.endsWith("/") ? uri : uri + "/";
    }
}

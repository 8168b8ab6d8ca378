package io.ticklake.internal;

import io.ticklake.error.InvalidInputException;
import java.util.UUID;
import java.util.regex.Pattern;

/** The names of the data files that TickLake writes. Vacuum tells its own orphans from other people's files by them. */
public final class DataFileNames {
    private static final Pattern OURS =
            Pattern.compile("(?:[^/=]+=[^/]*/)*+part-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\\.parquet");

    private DataFileNames() {}

    /** A name that no file has had before. */
    public static String newName() {
        return "part-" + UUID.randomUUID() + ".parquet";
    }

    /** Whether a path below a table's folder is such a name, in that folder itself or in a partition's. */
    public static boolean isOurs(String path) {
        return OURS.matcher(path).matches();
    }

    /** The error for a table's data file that is met among loose files, in a scan or an import. */
    public static InvalidInputException withoutLog(String location) {
        return new InvalidInputException(location + " is a data file of a TickLake table. Only the table's log knows"
                + " which such files count: together they may hold a tick twice, or a deleted one. Put the _delta_log"
                + " folder back, and scan or import the table."
                + " If the log is lost, choose the files that count, and scan or import them one at a time");
    }

    /** The last part of a path. */
    public static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}

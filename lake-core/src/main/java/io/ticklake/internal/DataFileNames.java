package io.ticklake.internal;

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

    /** The last part of a path. */
    public static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}

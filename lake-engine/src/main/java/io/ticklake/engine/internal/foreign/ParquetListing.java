package io.ticklake.engine.internal.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Meter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.RealPaths;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds Parquet files that no log names, with the partition values that their folders' names give. */
final class ParquetListing {
    /** pandas users add the codec's name. Hive and Trino name their files by numbers, with no extension. */
    private static final Pattern DATA_FILE =
            Pattern.compile("(?i).*\\.(parquet|parq|pq)(\\.(gzip|gz|snappy|zstd?|lz4|brotli))?|\\d+_\\d+[^.]*");

    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final String LOG_FOLDER = "_delta_log";
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

    private ParquetListing() {}

    static boolean isDataFile(String name) {
        return DATA_FILE.matcher(name).matches();
    }

    /** The object of exactly this key, if there is one. */
    static Optional<FileEntry> file(ObjectStore store, String key, Meter meter) {
        try (Stream<ObjectInfo> objects = store.list(key, "", meter)) {
            return objects.findFirst()
                    .filter(first -> first.key().equals(key))
                    .map(object -> entry(key, object, Map.of()));
        }
    }

    /** The data files below a prefix, in the order of their paths. A null partition value is the empty string. */
    static List<FileEntry> folder(ObjectStore store, String prefix, Meter meter) {
        List<FileEntry> files = new ArrayList<>();
        try (Stream<ObjectInfo> objects = store.list(prefix, "", meter)) {
            objects.forEach(object -> {
                String path = object.key().substring(prefix.length());
                List<String> names = List.of(path.split("/", -1));
                if (names.contains(LOG_FOLDER)) {
                    throw partOfTable(store.locate(prefix + path.substring(0, path.indexOf(LOG_FOLDER)) + LOG_FOLDER));
                } else if (names.stream().noneMatch(ParquetListing::isHidden)
                        && isDataFile(names.get(names.size() - 1))) {
                    files.add(entry(path, object, partitionValues(names.subList(0, names.size() - 1))));
                }
            });
        }
        return files;
    }

    /**
     * Refuses a folder within a table, as it also holds the files of other versions. On disk every folder above it is
     * looked at, and elsewhere those that the store reaches.
     */
    static void requireOutsideTables(ObjectStore store, String folder, Meter meter) {
        Locations.onDisk(store.locate(folder)).flatMap(RealPaths::tableAround).ifPresent(table -> {
            throw partOfTable(table.resolve(LOG_FOLDER).toString());
        });
        for (int end = folder.length(); end >= 0; ) {
            end = folder.lastIndexOf('/', end - 1);
            String above = folder.substring(0, end + 1);
            try (Stream<ObjectInfo> log = store.list(above + LOG_FOLDER + "/", "", meter)) {
                if (log.findFirst().isPresent()) {
                    throw partOfTable(store.locate(above + LOG_FOLDER));
                }
            }
        }
    }

    private static InvalidInputException partOfTable(String log) {
        return new InvalidInputException(
                log + " is a table's log, and only it knows which files count; name that table, not a folder of files");
    }

    /** Such as {@code _SUCCESS}, {@code _temporary} and checksum files. */
    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }

    private static Map<String, String> partitionValues(List<String> folders) {
        Map<String, String> values = new HashMap<>();
        for (String folder : folders) {
            int sign = folder.indexOf('=');
            if (sign > 0) {
                String value = folder.substring(sign + 1);
                values.put(unescape(folder.substring(0, sign)), value.equals(NULL_VALUE) ? "" : unescape(value));
            }
        }
        return values;
    }

    /** Percent escapes only: a plus sign stands for itself. */
    private static String unescape(String text) {
        return URLDecoder.decode(STRAY_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }

    private static FileEntry entry(String path, ObjectInfo object, Map<String, String> partitionValues) {
        return entry(path, object.bytes(), object.modified().toEpochMilli(), partitionValues);
    }

    static FileEntry entry(String path, long bytes, long modifiedMillis, Map<String, String> partitionValues) {
        return new FileEntry(
                path,
                bytes,
                modifiedMillis,
                partitionValues,
                FileEntry.UNKNOWN,
                Map.of(),
                null,
                null,
                FileEntry.UNKNOWN);
    }
}

package io.ticklake.engine.internal.scan;

import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Tells a table's or a folder's files from others that have had their names, so that no cache and no open scan mistakes one for
 * another. TickLake never uses a name twice, but another tool may write {@code part-0.parquet} anew.
 *
 * @param tableId the id of another engine's table; empty for loose files, and for our tables, whose files' names say it all
 * @param listed by key, the files whose names may be used again, as the store listed them when the scan was made
 */
public record FileIdentities(String tableId, Map<String, ObjectInfo> listed) {
    /** For a table that TickLake made. */
    public static final FileIdentities OWN_TABLE = new FileIdentities("", Map.of());

    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");

    /** Whether a path has a UUID in it, as those of TickLake, Spark and Delta's writers do, and so is never used again. */
    public static boolean isUniqueName(String path) {
        return UUID.matcher(path).find();
    }

    /**
     * Whether a file can be told from any successor for good: by its name, or by a revision such as an ETag. Its size and time
     * would not do, since copying and unpacking keep or set times.
     */
    boolean isLasting(String key, FileEntry file) {
        ObjectInfo object = listed.get(key);
        return isUniqueName(DataFileNames.nameOf(file.path()))
                || (object != null && !object.revision().isEmpty());
    }

    /** What the caches know a file by. */
    ObjectIdentity of(String key, FileEntry file) {
        return new ObjectIdentity(key, tableId + " " + file.bytes() + " " + file.modifiedMillis(), listed.get(key));
    }

    /** The store through which a file is read. */
    ObjectStore storeOf(ObjectStore store, String key, FileEntry file) {
        boolean nameSuffices = equals(OWN_TABLE) && DataFileNames.isOurs(file.path());
        return nameSuffices ? store : new OneObject(store, of(key, file));
    }
}

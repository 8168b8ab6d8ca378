package io.ticklake.importer.internal.find;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.importer.internal.columnar.ParquetSource;
import io.ticklake.importer.internal.unpack.Blob;
import io.ticklake.internal.DataFileNames;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Finds a table's data files among an import's inputs. Only the table's log knows which of them count. */
final class StrayDataFiles {
    private static final byte[] PARQUET = "PAR1".getBytes(UTF_8);

    private StrayDataFiles() {}

    /**
     * Lets one pass if it was named outright. Several are refused even then, as a shell turns a glob into names.
     *
     * @param named the locations of the files that were named outright
     */
    static void refuse(List<StoredFile> files, Set<String> named) {
        List<StoredFile> strays =
                files.stream().filter(StrayDataFiles::isDataFile).limit(2).toList();
        if (strays.size() > 1
                || (strays.size() == 1 && !named.contains(strays.get(0).location()))) {
            throw DataFileNames.withoutLog(strays.get(0).label());
        }
    }

    /** In a bucket each look costs requests, so only a file that has kept its name gets one. */
    private static boolean isDataFile(StoredFile file) {
        if (file instanceof StoredFile.Remote && !DataFileNames.isOurs(file.name())) {
            return false;
        }
        try (Blob blob = file.open()) {
            return Arrays.equals(PARQUET, blob.stream().readNBytes(PARQUET.length))
                    && ParquetSource.belongsToTable(blob, file.label());
        } catch (IOException unreadable) {
            // Loading it fails too, and is what reports or skips it.
            return false;
        }
    }
}

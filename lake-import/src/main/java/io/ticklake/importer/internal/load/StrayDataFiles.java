package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import io.ticklake.Meter;
import io.ticklake.error.TickLakeException;
import io.ticklake.internal.DataFileNames;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Finds a table's data files among an import's inputs. Only the table's log knows which of them count. */
final class StrayDataFiles {
    private StrayDataFiles() {}

    /**
     * Lets one pass if it was named outright. Several are refused even then, as a shell turns a glob into names.
     *
     * @param named the inputs as they were given
     */
    static void refuse(Collection<Input> files, Set<String> named) {
        List<Input> strays =
                files.stream().filter(StrayDataFiles::isDataFile).limit(2).toList();
        if (strays.size() > 1
                || (strays.size() == 1 && !named.contains(strays.get(0).path().toString()))) {
            throw DataFileNames.withoutLog(strays.get(0).path().toString());
        }
    }

    private static boolean isDataFile(Input file) {
        try {
            return FileKind.of(Inputs.firstBytes(file.realPath(), FileKind.SIGNATURE_BYTES)) == FileKind.PARQUET
                    && ParquetFile.open(
                                    Stores.local(requireNonNull(file.realPath().getParent())),
                                    file.realPath().getFileName().toString(),
                                    file.bytes(),
                                    new Meter())
                            .belongsToTable();
        } catch (IOException | TickLakeException unreadable) {
            // Loading it fails too, and is what reports or skips it.
            return false;
        }
    }
}

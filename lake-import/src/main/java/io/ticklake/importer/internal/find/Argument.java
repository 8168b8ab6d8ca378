package io.ticklake.importer.internal.find;

import io.ticklake.engine.internal.bulk.BulkAccess;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** One path, URI or glob among an import's arguments. Files are known by names that only the argument can open. */
interface Argument {
    /** The table, if it names one. */
    Optional<TableInput> table(BulkAccess engine);

    /** The file, if it names one outright. */
    Optional<String> file();

    /** The files in its folder or that match its glob, without hidden ones, in any order. */
    List<String> search() throws IOException;

    /** The location of the Delta table that a file lies in. */
    Optional<String> tableAround(String file);

    StoredFile open(String file) throws IOException;
}

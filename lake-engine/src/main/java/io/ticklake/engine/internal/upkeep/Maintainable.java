package io.ticklake.engine.internal.upkeep;

import io.ticklake.Commit;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.bulk.TableAccess;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.FileEntry;
import java.util.List;
import java.util.Optional;

/** What upkeep needs of a table beyond its API. */
public interface Maintainable extends Table, TableAccess {
    /** Some of its files, to be read. */
    FileSet fileSet(TableSpec spec, List<FileEntry> files);

    /** As {@link #compact()}, but it does not rewrite weeks of ticks only to add a day to them. */
    Optional<Commit> compactSparingly();

    /** The groups that {@link #compactSparingly} would merge of these files, which are in arrival order. It makes no request. */
    List<List<FileEntry>> sparingMerges(TableSpec spec, List<FileEntry> files);
}

package io.ticklake.engine.internal.write;

import io.ticklake.Meter;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.scan.FileFolder;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.FooterCache;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.Interrupts;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.TickLakeException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.store.ObjectStore;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where data files go, and in what form.
 *
 * @param prefix what turns a file's path into its key: empty, or ending in {@code /}
 * @param names what the files call the table's columns
 * @param meter where its requests are counted
 */
public record Target(
        Resources resources, ObjectStore store, String prefix, TableSpec table, PhysicalNames names, Meter meter) {
    private static final Logger LOG = LoggerFactory.getLogger(Target.class);

    /** Reads back files that were written here, given in order of arrival. */
    OrderedRows replay(List<FileEntry> written, Grant grant) {
        FileSet files = new FileSet(
                resources,
                new FileFolder(store, prefix, new FooterCache(0), meter),
                SourceSpec.of(table),
                List.copyOf(written));
        return new OrderedRows(files, Predicate.constant(true), table.schema().columns(), grant);
    }

    /** Deletes files that no commit names. A failure is only logged: they harm nothing, and vacuum finds them. */
    public void discard(List<String> paths) {
        try {
            if (!paths.isEmpty()) {
                List<String> keys = paths.stream().map(path -> prefix + path).toList();
                Interrupts.deferDuring(() -> store.delete(keys, meter));
            }
        } catch (TickLakeException e) {
            LOG.warn("Could not delete {} uncommitted files in {}", paths.size(), store.locate(prefix), e);
        }
    }
}

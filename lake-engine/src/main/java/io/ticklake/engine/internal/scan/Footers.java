package io.ticklake.engine.internal.scan;

import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.DeletionVector;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.read.DeletedRows;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.ReadHints;
import io.ticklake.txlog.internal.codec.VectorCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens the files of a {@link FileSet}, by way of the footer cache. Thread-safe. */
public final class Footers {
    /** A scan may hold hundreds of files at once, so one that is read whole takes at most this fraction of the lake's memory. */
    private static final int WHOLE_FILE_DIVISOR = 256;

    private final FileFolder folder;
    private final SourceSpec table;
    private final long maxWholeFileBytes;

    public Footers(FileSet files) {
        folder = files.folder();
        table = files.table();
        maxWholeFileBytes = files.resources().options().memoryBytes() / WHOLE_FILE_DIVISOR;
    }

    /** The file's footer, if it is in the cache. */
    public @Nullable ParquetFile cached(FileEntry file) {
        return folder.footers().find(folder.identityOf(file));
    }

    /** The file's footer, from the cache or else from the store. */
    public ParquetFile open(FileEntry file) {
        ParquetFile footer = cached(file);
        if (footer == null) {
            footer = ParquetFile.open(
                    folder.storeOf(file), folder.keyOf(file), file.bytes(), firstReadBytes(file), folder.meter());
            boolean inLooseFolder = table.inferred() && !folder.prefix().isEmpty();
            if (inLooseFolder && footer.belongsToTable()) {
                throw DataFileNames.withoutLog(footer.location());
            }
            folder.footers().add(folder.identityOf(file), footer);
        }
        return footer;
    }

    /** How many bytes of a file's end are read to open it. That is all of a file which is too small to be worth two requests. */
    public long firstReadBytes(FileEntry file) {
        int spare = (int) Math.min(folder.readHints().mergeGapBytes(), maxWholeFileBytes);
        return ParquetFile.firstReadBytes(file.bytes(), file.tailBytes(), new ReadHints(spare, 0));
    }

    /** The row groups of an open file, which must hold the rows that the log says it does. It reads the deletion vector, if there is one. */
    public List<RowGroup> rowGroups(FileEntry file, ParquetFile footer) {
        // Other engines may leave a partition column out of their files.
        Map<String, Vector> constants = file.layout() == null ? PartitionValues.of(file, table.schema()) : Map.of();
        List<RowGroup> groups = new ArrayList<>(footer.rowGroupCount());
        DeletedRows deleted = deletedRows(file);
        long rows = 0;
        for (int index = 0; index < footer.rowGroupCount(); index++) {
            groups.add(new RowGroup(footer, index, constants, table.wallClock(), file.names(), deleted.from(rows)));
            rows += footer.rows(index);
        }
        if (file.rows() != FileEntry.UNKNOWN && file.rows() + file.deletedRows() != rows) {
            throw new CorruptDataException(footer.location() + " holds " + rows + " rows where the log says "
                    + (file.rows() + file.deletedRows()));
        } else if (deleted.end() > rows) {
            throw new CorruptDataException("The deletion vector of " + footer.location() + " is damaged: it names row "
                    + (deleted.end() - 1) + ", and the file has " + rows + " rows");
        }
        return groups;
    }

    private DeletedRows deletedRows(FileEntry file) {
        DeletionVector vector = file.vector();
        if (vector == null) {
            return DeletedRows.NONE;
        }
        // A disk cache knows the vector's file by its data file too, so a table that is made anew may reuse the name.
        ObjectStore store = new OneObject(
                folder.store(),
                new ObjectIdentity(folder.prefix() + vector.path(), folder.describeIdentity(file), null));
        return folder.footers()
                .deletedRows(
                        folder.identityOf(file),
                        vector,
                        () -> VectorCodec.read(vector, store, folder.prefix(), folder.locate(file), folder.meter()));
    }
}

package io.ticklake.engine.internal.scan;

import io.ticklake.engine.internal.work.Grant;
import io.ticklake.Column;
import io.ticklake.Meter;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.ReadHints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a scan runs over: files of one table, whether a log, a folder, a compaction or a write's spills listed them.
 *
 * @param prefix what turns a file's path into its key: empty, or ending in {@code /}
 * @param files in order of arrival
 * @param meter where its requests are counted
 */
public record FileSet(
        Resources resources,
        ObjectStore store,
        FooterCache footers,
        String prefix,
        SourceSpec table,
        List<FileEntry> files,
        FileIdentities identities,
        Meter meter) {
    /** Files of one of our own tables, in any description of it. */
    public FileSet(
            Resources resources,
            ObjectStore store,
            FooterCache footers,
            String prefix,
            SourceSpec table,
            List<FileEntry> files,
            Meter meter) {
        this(resources, store, footers, prefix, table, files, FileIdentities.OWN_TABLE, meter);
    }

    /** Files of one of our own tables. */
    public FileSet(
            Resources resources,
            ObjectStore store,
            FooterCache footers,
            String prefix,
            TableSpec table,
            List<FileEntry> files,
            Meter meter) {
        this(resources, store, footers, prefix, SourceSpec.of(table), files, meter);
    }

    /** The same table, with only these files. */
    public FileSet files(List<FileEntry> chosen) {
        return new FileSet(resources, store, footers, prefix, table, chosen, identities, meter);
    }

    /** The same files, under another description of their table. */
    public FileSet table(SourceSpec described) {
        return new FileSet(resources, store, footers, prefix, described, files, identities, meter);
    }

    public FileSet meteredBy(Meter another) {
        return new FileSet(resources, store, footers, prefix, table, files, identities, new Meter(meter, another));
    }

    /** The files that the log's statistics do not rule out, in order of arrival. */
    public List<FileEntry> candidates(Predicate predicate) {
        return files.stream()
                .filter(file -> verdict(file, predicate) != Verdict.NONE)
                .toList();
    }

    /** What the log's statistics say about a file. */
    public static Verdict verdict(FileEntry file, Predicate predicate) {
        return predicate.verdict(column -> file.statsOf(column.name()));
    }

    public Column timeColumn() {
        return table.schema().column(table.timeColumn());
    }

    public String keyOf(FileEntry file) {
        return prefix + file.path();
    }

    /** The store through which a file's ranges are read. It gives that file's bytes, and never a successor's. */
    public ObjectStore storeOf(FileEntry file) {
        return identities.storeOf(store, keyOf(file), file);
    }

    /** The file's footer, if it is in the cache. */
    public @Nullable ParquetFile cached(FileEntry file) {
        return footers.find(cacheKeyOf(file));
    }

    /** The file's footer, from the cache or else from the store. */
    public ParquetFile open(FileEntry file) {
        ParquetFile footer = cached(file);
        if (footer == null) {
            footer = ParquetFile.open(storeOf(file), keyOf(file), file.bytes(), firstReadBytes(file), meter);
            boolean inLooseFolder = table.inferred() && !prefix.isEmpty();
            if (inLooseFolder && footer.belongsToTable()) {
                throw DataFileNames.withoutLog(footer.location());
            }
            footers.add(cacheKeyOf(file), footer);
        }
        return footer;
    }

    /** How much of a file's end opening it reads. A scan holds hundreds of files, so a small budget reads few whole. */
    public long firstReadBytes(FileEntry file) {
        int spare = (int)
                Math.min(store.readHints().mergeGapBytes(), resources.options().memoryBytes() / 256);
        return ParquetFile.firstReadBytes(file.bytes(), file.tailBytes(), new ReadHints(spare, 0));
    }

    /** The row groups of an open file, which must hold the rows that the log says it does. */
    public List<RowGroup> rowGroups(FileEntry file, ParquetFile footer) {
        // Other engines may leave a partition column out of their files.
        Map<String, Vector> constants = file.layout() == null ? PartitionValues.of(file, table.schema()) : Map.of();
        List<RowGroup> groups = new ArrayList<>(footer.rowGroupCount());
        long rows = 0;
        for (int index = 0; index < footer.rowGroupCount(); index++) {
            groups.add(new RowGroup(footer, index, constants, table.wallClock()));
            rows += footer.rows(index);
        }
        if (file.rows() != FileEntry.UNKNOWN && file.rows() != rows) {
            throw new CorruptDataException(
                    footer.location() + " holds " + rows + " rows where the log says " + file.rows());
        }
        return groups;
    }

    /** Plans one row group for this store. One that would fill much of the memory budget is read in pieces. */
    public RowGroupPlan plan(RowGroup group, List<Column> columns, Predicate predicate) {
        return plan(group, columns, predicate, resources.options().memoryBytes() / 4);
    }

    /** The same, with smaller pieces while other operations leave the grant less than it would have alone. */
    public RowGroupPlan plan(RowGroup group, List<Column> columns, Predicate predicate, Grant grant) {
        long alone = resources.options().memoryBytes() / 4;
        long now = (long) ((double) alone * grant.bytes() / grant.bytesIfAlone());
        return plan(group, columns, predicate, Math.min(alone, Math.max(now, 4 << 20)));
    }

    private RowGroupPlan plan(RowGroup group, List<Column> columns, Predicate predicate, long maxBufferBytes) {
        if (table.inferred()) {
            Stream.concat(columns.stream(), predicate.columns()).forEach(group.file()::requireType);
        }
        return new RowGroupPlan(
                group,
                columns,
                predicate,
                store.readHints().mergeGapBytes(), maxBufferBytes);
    }

    private ObjectIdentity cacheKeyOf(FileEntry file) {
        return identities.of(keyOf(file), file);
    }
}

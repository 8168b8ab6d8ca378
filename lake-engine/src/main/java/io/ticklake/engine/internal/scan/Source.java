package io.ticklake.engine.internal.scan;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Meter;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import io.ticklake.store.ObjectStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a scan runs over: files of one table, whether a log, a compaction or a write's spills listed them.
 *
 * @param prefix what turns a file's path into its key: empty, or ending in {@code /}
 * @param files in order of arrival
 * @param meter where its requests are counted
 */
public record Source(
        Resources resources,
        ObjectStore store,
        FooterCache footers,
        String prefix,
        TableSpec table,
        List<FileEntry> files,
        Meter meter) {
    /** The same table, with only these files. */
    public Source files(List<FileEntry> chosen) {
        return new Source(resources, store, footers, prefix, table, chosen, meter);
    }

    public Source meteredBy(Meter another) {
        return new Source(resources, store, footers, prefix, table, files, new Meter(meter, another));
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

    /** The file's footer, from the cache or else from the store. */
    public ParquetFile open(FileEntry file) {
        ParquetFile footer = footers.find(keyOf(file));
        if (footer == null) {
            footer = ParquetFile.open(store, keyOf(file), file.bytes(), firstReadBytes(file), meter);
            footers.add(keyOf(file), footer);
        }
        return footer;
    }

    /** How much of a file's end opening it reads. */
    public long firstReadBytes(FileEntry file) {
        return ParquetFile.firstReadBytes(file.bytes(), file.tailBytes(), store.readHints());
    }

    /** The row groups of an open file, which must hold the rows that the log says it does. */
    public List<RowGroup> rowGroups(FileEntry file, ParquetFile footer) {
        // Other engines leave a partition column out of their files.
        Map<String, Vector> constants = new HashMap<>();
        String symbol = file.partitionValues().get(table.symbolColumn());
        if (symbol != null) {
            Vector constant = Vector.of(ColumnType.STRING);
            Values.add(constant, symbol);
            constants.put(table.symbolColumn(), constant);
        }
        List<RowGroup> groups = new ArrayList<>(footer.rowGroupCount());
        long rows = 0;
        for (int index = 0; index < footer.rowGroupCount(); index++) {
            groups.add(new RowGroup(footer, index, constants));
            rows += footer.rows(index);
        }
        if (file.rows() != FileEntry.UNKNOWN && file.rows() != rows) {
            throw new CorruptDataException(
                    footer.location() + " holds " + rows + " rows where the log says " + file.rows());
        }
        return groups;
    }

    /** Plans one row group for this store. */
    public RowGroupPlan plan(RowGroup group, List<Column> columns, Predicate predicate) {
        return new RowGroupPlan(group, columns, predicate, store.readHints().mergeGapBytes());
    }
}

package io.ticklake.parquet.internal.read;

import io.ticklake.Column;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.internal.batch.Vector;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row group of an open file, as a table sees it.
 *
 * @param constants for partition columns, a vector whose one row is their value, whatever the file holds. Any other
 *     column that the file lacks is null in every row.
 * @param wallClock the zone of the times that the file holds without one
 * @param names how the file names the table's columns
 * @param deleted the rows to leave out, counted from this row group's first
 */
public record RowGroup(
        ParquetFile file,
        int index,
        Map<String, Vector> constants,
        WallClock wallClock,
        PhysicalNames names,
        DeletedRows deleted) {
    /** A row group of a file that stands alone. */
    public RowGroup(ParquetFile file, int index) {
        this(file, index, Map.of(), WallClock.NONE, PhysicalNames.NONE, DeletedRows.NONE);
    }

    /** The rows that it holds, deleted ones included. */
    public int rows() {
        return file.rows(index);
    }

    /** The column's pages, or null if it is a constant or the file lacks it. */
    public @Nullable Chunk chunk(Column column) {
        if (constants.containsKey(column.name())) {
            return null;
        }
        Column stored = names.isMapped() ? file.findMapped(column, names) : column;
        return stored == null ? null : file.chunk(index, stored);
    }

    public ColumnStats stats(Column column) {
        Chunk chunk = chunk(column);
        if (chunk != null) {
            return asRead(column, chunk, chunk.stats());
        }
        return constants.containsKey(column.name()) ? ColumnStats.UNKNOWN : ColumnStats.ofNulls(rows());
    }

    /** What the statistics of a column's chunk, or of one of its pages, say about the values that a reader gives. */
    public ColumnStats asRead(Column column, Chunk chunk, ColumnStats stored) {
        TypeCast cast = TypeCast.between(chunk.column(), column.type());
        return wallClock.toInstants(column, cast == null ? stored : cast.apply(stored));
    }
}

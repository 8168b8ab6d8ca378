package io.ticklake.parquet.internal.read;

import io.ticklake.Column;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.batch.Vector;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row group of an open file, as a table sees it.
 *
 * @param constants for partition columns, a vector whose one row is their value, whatever the file holds. Any other
 *     column that the file lacks is null in every row.
 * @param wallClock the zone of the times that the file holds without one
 */
public record RowGroup(ParquetFile file, int index, Map<String, Vector> constants, WallClock wallClock) {
    /** A row group of a file that stands alone. */
    public RowGroup(ParquetFile file, int index) {
        this(file, index, Map.of(), WallClock.NONE);
    }

    public int rows() {
        return file.rows(index);
    }

    /** The column's pages, or null if it is a constant or the file lacks it. */
    public @Nullable Chunk chunk(Column column) {
        return constants.containsKey(column.name()) ? null : file.chunk(index, column);
    }

    public ColumnStats stats(Column column) {
        Chunk chunk = chunk(column);
        if (chunk != null) {
            return wallClock.toInstants(column, chunk.stats());
        }
        return constants.containsKey(column.name()) ? ColumnStats.UNKNOWN : ColumnStats.ofNulls(rows());
    }
}

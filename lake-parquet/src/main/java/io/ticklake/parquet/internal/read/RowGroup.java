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
 */
public record RowGroup(ParquetFile file, int index, Map<String, Vector> constants) {
    /** A row group of a file that stands alone. */
    public RowGroup(ParquetFile file, int index) {
        this(file, index, Map.of());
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
            return chunk.stats();
        }
        return constants.containsKey(column.name()) ? ColumnStats.UNKNOWN : ColumnStats.ofNulls(rows());
    }
}

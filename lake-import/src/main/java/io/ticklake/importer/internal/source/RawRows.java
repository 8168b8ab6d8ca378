package io.ticklake.importer.internal.source;

import io.ticklake.importer.internal.value.Cells;
import io.ticklake.internal.batch.Vector;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A piece of a {@link Source}, with its values still as the file has them. */
public interface RawRows {
    int size();

    /** A new view of a field as text, whatever its type. */
    Cells text(int field);

    /** A field as typed values, or null in a text file. */
    @Nullable
    Vector vector(int field);

    /** Where a row is in its file, for a message: {@code line 12}. */
    String place(int row);

    /** A row's cells, for a message or the reject file. */
    List<String> cells(int row);

    /** Only delimited text may end in a trailer, such as a total or a count. */
    default boolean isDelimitedText() {
        return false;
    }

    /** The rows that do not have the file's shape, each with the reason. */
    default Map<Integer, String> misshapen() {
        return Map.of();
    }
}

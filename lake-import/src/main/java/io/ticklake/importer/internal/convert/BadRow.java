package io.ticklake.importer.internal.convert;

import java.util.List;

/**
 * A row that cannot be stored.
 *
 * @param place where it is in its file, such as {@code line 12}
 * @param column the column at fault, or empty if it is the row as a whole
 * @param mayBeTrailer whether it reads as a closing line, and no good row of its piece follows it
 */
public record BadRow(String place, String column, String problem, List<String> cells, boolean mayBeTrailer) {
    @Override
    public String toString() {
        return place + (column.isEmpty() ? "" : ", column '" + column + "'") + ": " + problem;
    }
}

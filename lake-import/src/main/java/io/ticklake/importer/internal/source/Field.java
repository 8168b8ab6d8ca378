package io.ticklake.importer.internal.source;

import io.ticklake.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A column as a file has it.
 *
 * @param type the stored type, or null in a text file
 * @param wallClock whether a timestamp is stored without a zone
 */
public record Field(String name, @Nullable ColumnType type, boolean wallClock) {
    public static Field text(String name) {
        return new Field(name, null, false);
    }
}

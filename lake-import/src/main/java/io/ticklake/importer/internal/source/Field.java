package io.ticklake.importer.internal.source;

import io.ticklake.ColumnType;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A column as a file has it.
 *
 * @param type the stored type, or null in a text file
 * @param wallClock whether a timestamp is stored without a zone
 * @param zone the zone in which the writer showed a timestamp, if it recorded one
 * @param untyped whether the file gives no type because all values are null; {@code type} is then a stand-in
 * @param partition whether the value comes from the file's folder or its table's log, and not from the file
 */
public record Field(
        String name,
        @Nullable ColumnType type,
        boolean wallClock,
        @Nullable ZoneId zone,
        boolean untyped,
        boolean partition) {

    public Field(String name, @Nullable ColumnType type, boolean wallClock) {
        this(name, type, wallClock, null, false, false);
    }

    public static Field text(String name) {
        return new Field(name, null, false);
    }

    public boolean isTimestamp() {
        return type != null && type.isTimestamp();
    }
}

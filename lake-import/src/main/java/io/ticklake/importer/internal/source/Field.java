package io.ticklake.importer.internal.source;

import io.ticklake.ColumnType;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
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

    /** A column of nulls to which the file gives no type. */
    public static Field untyped(String name) {
        return new Field(name, ColumnType.STRING, false, null, true, false);
    }

    /**
     * The zone that Arrow or pandas recorded, such as {@code +05:30} or {@code dateutil/Europe/London}. Null for UTC, and
     * for one that Java does not know: the times are instants all the same.
     */
    public static @Nullable ZoneId zoneNamed(@Nullable String name) {
        try {
            ZoneId zone = name == null ? ZoneOffset.UTC : ZoneId.of(name.replaceFirst("^dateutil/(.*zoneinfo/)?", ""));
            return zone.normalized().equals(ZoneOffset.UTC) ? null : zone;
        } catch (DateTimeException unknown) {
            return null;
        }
    }

    public Field named(String other) {
        return new Field(other, type, wallClock, zone, untyped, partition);
    }

    public boolean isTimestamp() {
        return type != null && type.isTimestamp();
    }
}

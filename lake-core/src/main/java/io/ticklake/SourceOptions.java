package io.ticklake;

import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How {@link Lake#scan(String, SourceOptions)} reads what it finds. Immutable: each refinement returns a new one.
 *
 * <p>Filters, counts and Arrow batches need no time or symbol column; a replay needs both. A TickLake table names its
 * own. Elsewhere they are {@code ts} and {@code symbol}, if those are a timestamp and a string, unless named here.
 */
public final class SourceOptions implements Serializable {
    /** The latest version, with the usual columns and UTC days. */
    public static final SourceOptions DEFAULTS = new SourceOptions(null, null, null, null, null, null, null);

    private static final long serialVersionUID = 1L;

    private final @Nullable String timeColumn;
    private final @Nullable String symbolColumn;
    private final @Nullable Session session;
    private final @Nullable ZoneId zone;
    private final @Nullable Long version;
    private final @Nullable Instant at;
    private final @Nullable String tag;

    private SourceOptions(
            @Nullable String timeColumn,
            @Nullable String symbolColumn,
            @Nullable Session session,
            @Nullable ZoneId zone,
            @Nullable Long version,
            @Nullable Instant at,
            @Nullable String tag) {
        this.timeColumn = timeColumn;
        this.symbolColumn = symbolColumn;
        this.session = session;
        this.zone = zone;
        this.version = version;
        this.at = at;
        this.tag = tag;
    }

    /** Names the timestamp column of another tool's data. */
    public SourceOptions timeColumn(String value) {
        return new SourceOptions(value, symbolColumn, session, zone, version, at, tag);
    }

    /** Names the string column that holds the symbol in another tool's data. */
    public SourceOptions symbolColumn(String value) {
        return new SourceOptions(timeColumn, value, session, zone, version, at, tag);
    }

    /** Gives another tool's data its {@code date}, unless it has a column of that name. */
    public SourceOptions session(Session value) {
        return new SourceOptions(timeColumn, symbolColumn, value, zone, version, at, tag);
    }

    /**
     * Reads another tool's timestamps that have no zone as this zone's clock showed them, and makes its day the default
     * session. Without it they count as UTC, and a session in another zone is refused for them. Reading a time that the
     * clock showed twice, or never, fails.
     */
    public SourceOptions zone(ZoneId value) {
        return new SourceOptions(timeColumn, symbolColumn, session, value, version, at, tag);
    }

    /** Reads this version, in place of any that was chosen before. */
    public SourceOptions version(long value) {
        return new SourceOptions(timeColumn, symbolColumn, session, zone, value, null, null);
    }

    /** Reads the last version committed at or before this instant, in place of any that was chosen before. */
    public SourceOptions at(Instant value) {
        return new SourceOptions(timeColumn, symbolColumn, session, zone, null, value, null);
    }

    /** Reads the version with this tag, in place of any that was chosen before. */
    public SourceOptions tag(String value) {
        return new SourceOptions(timeColumn, symbolColumn, session, zone, null, null, value);
    }

    /** The time column, if one was named. */
    public @Nullable String timeColumn() {
        return timeColumn;
    }

    /** The symbol column, if one was named. */
    public @Nullable String symbolColumn() {
        return symbolColumn;
    }

    /** The session, if one was given. */
    public @Nullable Session session() {
        return session;
    }

    /** The zone of timestamps without one, if it was given. */
    public @Nullable ZoneId zone() {
        return zone;
    }

    /** The version, if it was chosen by number. */
    public @Nullable Long version() {
        return version;
    }

    /** The instant, if the version was chosen by time. */
    public @Nullable Instant at() {
        return at;
    }

    /** The tag, if the version was chosen by one. */
    public @Nullable String tag() {
        return tag;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SourceOptions that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "SourceOptions" + parts();
    }

    private List<@Nullable Object> parts() {
        return Arrays.asList(timeColumn, symbolColumn, session, zone, version, at, tag);
    }
}

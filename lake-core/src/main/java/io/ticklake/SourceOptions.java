package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How {@link Lake#scan(String, SourceOptions)} reads what it finds.
 *
 * <p>Filters, counts and Arrow batches need no time or symbol column; a replay needs both. A TickLake table names its own.
 * Elsewhere they are {@code ts} and {@code symbol}, if those are a timestamp and a string, unless named here.
 *
 * @param session gives {@code date} where the source has no column of that name; null for UTC days
 * @param version at most one of the version, the time and the tag is set; with none, the latest version is read
 */
public record SourceOptions(
        @Nullable String timeColumn,
        @Nullable String symbolColumn,
        @Nullable Session session,
        @Nullable Long version,
        @Nullable Instant at,
        @Nullable String tag)
        implements Serializable {
    public static final SourceOptions DEFAULTS = new SourceOptions(null, null, null, null, null, null);

    public SourceOptions {
        if (Stream.of(version, at, tag).filter(Objects::nonNull).count() > 1) {
            throw new InvalidInputException("Choose the version in one way: by number, by time or by tag");
        }
    }

    public SourceOptions timeColumn(String value) {
        return new SourceOptions(value, symbolColumn, session, version, at, tag);
    }

    public SourceOptions symbolColumn(String value) {
        return new SourceOptions(timeColumn, value, session, version, at, tag);
    }

    public SourceOptions session(Session value) {
        return new SourceOptions(timeColumn, symbolColumn, value, version, at, tag);
    }

    /** Reads this version, in place of any that was chosen before. */
    public SourceOptions version(long value) {
        return new SourceOptions(timeColumn, symbolColumn, session, value, null, null);
    }

    /** Reads the last version committed at or before this instant, in place of any that was chosen before. */
    public SourceOptions at(Instant value) {
        return new SourceOptions(timeColumn, symbolColumn, session, null, value, null);
    }

    /** Reads the version with this tag, in place of any that was chosen before. */
    public SourceOptions tag(String value) {
        return new SourceOptions(timeColumn, symbolColumn, session, null, null, value);
    }
}

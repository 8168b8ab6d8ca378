package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link Table#copyTo} and {@link Lake#copyTo} take. Immutable: each refinement returns a new one. */
public final class Copy {
    /** Every row, in every version that has not expired, with all tags. */
    public static final Copy DEFAULTS = new Copy(null, null, null, null, null);

    private final @Nullable String tag;
    private final @Nullable Long version;
    private final @Nullable List<String> symbols;
    private final @Nullable Temporal from;
    private final @Nullable Temporal until;

    private Copy(
            @Nullable String tag,
            @Nullable Long version,
            @Nullable List<String> symbols,
            @Nullable Temporal from,
            @Nullable Temporal until) {
        this.tag = tag;
        this.version = version;
        this.symbols = symbols;
        this.from = from;
        this.until = until;
    }

    /**
     * What one run did for one table.
     *
     * @param table the name of the source
     * @param version the destination's latest version
     * @param rows the rows of that version
     * @param versionsCopied the commits that this run added to the destination
     * @param filesCopied the data files that it wrote there
     * @param bytesCopied their size
     * @param filesSkipped the data files of the latest version that were there already
     * @param filesRemoved the data files that it deleted there, because no version needs them any more
     */
    public record Report(
            String table,
            long version,
            long rows,
            long versionsCopied,
            long filesCopied,
            long bytesCopied,
            long filesSkipped,
            long filesRemoved) {}

    /** Takes only the version that this tag pins, and the tag. It replaces an earlier choice of a tag or a version. */
    public Copy tag(String name) {
        return new Copy(name, null, symbols, from, until);
    }

    /** Takes only this version, and no tag. It replaces an earlier choice of a tag or a version. */
    public Copy version(long number) {
        return new Copy(null, number, symbols, from, until);
    }

    /**
     * Takes only the rows of these symbols.
     *
     * @throws InvalidInputException if there is none
     */
    public Copy symbols(Collection<String> names) {
        if (names.isEmpty()) {
            throw new InvalidInputException("A copy of some symbols needs at least one");
        }
        return new Copy(tag, version, names.stream().distinct().sorted().toList(), from, until);
    }

    /** Takes only the rows of these symbols. */
    public Copy symbols(String... names) {
        return symbols(List.of(names));
    }

    /** Takes only the rows from this time on. */
    public Copy from(Instant start) {
        return new Copy(tag, version, symbols, start, until);
    }

    /** Takes only the rows from this trading date on. */
    public Copy from(LocalDate first) {
        return new Copy(tag, version, symbols, first, until);
    }

    /** Takes only the rows before this time. */
    public Copy until(Instant end) {
        return new Copy(tag, version, symbols, from, end);
    }

    /** Takes only the rows before this trading date. */
    public Copy until(LocalDate end) {
        return new Copy(tag, version, symbols, from, end);
    }

    /** The tag to take, or null. */
    public @Nullable String tag() {
        return tag;
    }

    /** The one version to take, or null. */
    public @Nullable Long version() {
        return version;
    }

    /** The symbols to take, sorted, or null for all. */
    public @Nullable List<String> symbols() {
        return symbols;
    }

    /** The {@link Instant} or {@link LocalDate} at which the rows start, or null. */
    public @Nullable Temporal from() {
        return from;
    }

    /** The {@link Instant} or {@link LocalDate} before which the rows end, or null. */
    public @Nullable Temporal until() {
        return until;
    }

    /** Whether it names symbols or times, and so may leave rows out. */
    public boolean filtersRows() {
        return symbols != null || from != null || until != null;
    }
}

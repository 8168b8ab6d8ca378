package io.ticklake;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Table#compact(Compaction)} takes and makes. It merges a partition's consecutive writes that are smaller
 * than the target. Immutable: each refinement returns a new one.
 */
public final class Compaction {
    public static final Compaction DEFAULTS = new Compaction(null, null, Filter.all());

    private final @Nullable Long targetFileBytes;
    private final @Nullable Layout layout;
    private final Filter filter;

    private Compaction(@Nullable Long targetFileBytes, @Nullable Layout layout, Filter filter) {
        this.targetFileBytes = targetFileBytes;
        this.layout = layout;
        this.filter = filter;
    }

    public Compaction targetFileBytes(long value) {
        return new Compaction(value, layout, filter);
    }

    public Compaction layout(Layout value) {
        return new Compaction(targetFileBytes, value, filter);
    }

    /** Narrows the compaction; filters add up. */
    public Compaction where(Filter value) {
        return new Compaction(targetFileBytes, layout, filter.and(value));
    }

    /** Narrows the compaction by a condition; see {@link Filter#parse}. */
    public Compaction where(String condition) {
        return where(Filter.parse(condition));
    }

    /** Narrows the compaction to these trading dates. */
    public Compaction dates(LocalDate... dates) {
        return where(Filter.in(TableSpec.DATE, List.of(dates)));
    }

    /** The size to aim for, or null for the table's own. */
    public @Nullable Long targetFileBytes() {
        return targetFileBytes;
    }

    /** The layout to rewrite files in, or null to give merged files the table's own. */
    public @Nullable Layout layout() {
        return layout;
    }

    /** The rows whose files are in scope. */
    public Filter filter() {
        return filter;
    }
}

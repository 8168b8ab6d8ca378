package io.ticklake;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Table#compact(Compaction)} takes and makes. It merges a partition's consecutive writes that are smaller
 * than the target. Immutable: each refinement returns a new one.
 */
public final class Compaction {
    /** The whole table, to its own file size and layout. */
    public static final Compaction DEFAULTS = new Compaction(null, null, Filter.all());

    private final @Nullable Long targetFileBytes;
    private final @Nullable Layout layout;
    private final Filter filter;

    private Compaction(@Nullable Long targetFileBytes, @Nullable Layout layout, Filter filter) {
        this.targetFileBytes = targetFileBytes;
        this.layout = layout;
        this.filter = filter;
    }

    /** Aims for files of this size, in place of the table's own. */
    public Compaction targetFileBytes(long value) {
        return new Compaction(value, layout, filter);
    }

    /** Also rewrites files that are in any other layout. The table's own layout, for new writes, stays. */
    public Compaction layout(Layout value) {
        return new Compaction(targetFileBytes, value, filter);
    }

    /** Touches only writes that may hold a matching row; all of their rows are kept. Filters add up. */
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

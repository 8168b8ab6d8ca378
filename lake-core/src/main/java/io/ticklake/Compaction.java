package io.ticklake;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a compaction takes and makes. It merges a partition's consecutive writes that are smaller than the target.
 *
 * @param targetFileBytes null for the table's own
 * @param layout if given, files in any other layout are rewritten too; otherwise merged files get the table's own
 * @param filter only writes that may hold a matching row are touched; all of their rows are kept
 */
public record Compaction(
        @Nullable Long targetFileBytes, @Nullable Layout layout, Filter filter) {
    public static final Compaction DEFAULTS = new Compaction(null, null, Filter.all());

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

    /** Narrows the compaction to these trading dates. */
    public Compaction dates(LocalDate... dates) {
        return where(Filter.in(TableSpec.DATE, List.of(dates)));
    }
}

package io.ticklake.engine.internal.query;

import io.ticklake.Filter;
import io.ticklake.SourceOptions;

/**
 * How another process could make the same scan.
 *
 * @param options with the version that was read, unless the source has none
 */
public record Origin(String name, SourceOptions options, Filter filter) {
    public Origin(String name, SourceOptions options) {
        this(name, options, Filter.all());
    }

    Origin where(Filter another) {
        return new Origin(name, options, filter.and(another));
    }
}

package io.ticklake.importer.internal.load;

import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.map.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the caller of a load chose.
 *
 * @param settings the mapping for a file of a given path
 */
public record LoadOptions(
        Function<String, Settings> settings,
        boolean again,
        @Nullable Filter replaced,
        @Nullable Path rejectFile,
        boolean skipBrokenFiles,
        long commitBytes,
        Map<String, String> metadata) {
    public LoadOptions {
        if (replaced != null && skipBrokenFiles) {
            throw new InvalidInputException("--replace cannot go with --skip-broken: the old ticks of a skipped file "
                    + "would be removed, and none put in their place");
        }
    }
}

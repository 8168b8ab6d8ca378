package io.ticklake.importer.internal.load;

import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the caller of a load chose.
 *
 * @param force whether rows are replaced even if most of their symbols get none back
 */
public record LoadOptions(
        boolean again,
        @Nullable Filter replaced,
        boolean force,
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

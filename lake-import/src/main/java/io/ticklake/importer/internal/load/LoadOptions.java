package io.ticklake.importer.internal.load;

import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.ledger.Choice;
import io.ticklake.importer.internal.map.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the caller of a load chose.
 *
 * @param settings the mapping for a file of a given path
 * @param force whether rows are replaced even if most of their symbols get none back
 */
public record LoadOptions(
        Function<String, Settings> settings,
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

    /** What the ledger needs to know of a file's settings. */
    Choice choiceFor(String fullName) {
        Settings file = settings.apply(fullName);
        String given = Stream.of("symbol", "date")
                .flatMap(name -> file.text(name).map(value -> name + "=" + value).stream())
                .collect(Collectors.joining("|"));
        return new Choice(
                file.meaningOf(fullName).orElse(""),
                given,
                file.part(),
                file.where().orElse(null),
                file::keeps);
    }
}

package io.ticklake.importer.internal.load;

import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.ledger.Choice;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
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

    LoadOptions with(Function<String, Settings> other) {
        return new LoadOptions(other, again, replaced, force, rejectFile, skipBrokenFiles, commitBytes, metadata);
    }

    /** What the ledger needs to know of a file's settings. */
    Choice choiceFor(String fullName) {
        Settings file = settings.apply(fullName);
        String given = Stream.of(Setting.SYMBOL, Setting.DATE)
                .flatMap(setting -> file.text(setting).map(value -> setting.name() + "=" + value).stream())
                .collect(Collectors.joining("|"));
        String named = file.named(fullName)
                .map(match -> match.symbol() + "|" + match.date())
                .orElse("");
        Filter where = file.get(Setting.WHERE)
                .filter(filter -> !filter.equals(Filter.all()))
                .orElse(null);
        return new Choice(named, given, file.part(), where, file::keeps);
    }
}

package io.ticklake.importer.internal.setting;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.error.InvalidInputException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the caller of an import says about its files.
 *
 * @param preset null if none was chosen, so that the table's own mapping holds
 * @param own by their keys, in the order in which they were given
 */
public record UserSettings(@Nullable Preset preset, Map<String, String> own) {
    /** Refuses an unknown key, and a value that cannot be read or stored. */
    public UserSettings with(String key, String value) {
        Setting.of(key).parse(value);
        if ((key + value).chars().anyMatch(c -> c == '\n' || c == '\r')) {
            throw new InvalidInputException("The setting '" + key + "' cannot hold a line break");
        }
        Map<String, String> more = new LinkedHashMap<>(own);
        more.put(key, value);
        return new UserSettings(preset, more);
    }

    /** What the user's own settings go on top of: the remembered mapping, unless that has another preset than was chosen. */
    public Preset base(Optional<Preset> remembered) {
        return remembered
                .filter(memory -> preset == null || memory.buildsOn(preset))
                .orElse(requireNonNullElse(preset, Preset.NONE));
    }
}

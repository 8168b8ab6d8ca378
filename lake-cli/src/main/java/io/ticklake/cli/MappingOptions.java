package io.ticklake.cli;

import static java.util.Objects.requireNonNull;

import io.ticklake.importer.Mapping;
import io.ticklake.importer.internal.setting.Preset;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.store.internal.Locations;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** The options that make a {@link Mapping}: a preset, and one for each {@link Setting}. */
final class MappingOptions {
    private static final String PRESET = "--preset";

    private final Map<String, OptionSpec> options = new HashMap<>();

    @Spec
    void declare(CommandSpec mixin) {
        String presets = String.join(", ", Preset.BUILT_IN)
                + ", or a file of your own; none sets the table's remembered mapping aside.";
        add(
                mixin,
                OptionSpec.builder(PRESET).paramLabel("P").description(presets).type(String.class));
        for (Setting<?> setting : Setting.options()) {
            OptionSpec.Builder option = OptionSpec.builder(setting.toString())
                    .paramLabel(setting.label())
                    .description(setting.help());
            if (setting == Setting.BOOK) {
                option.mapFallbackValue("");
            }
            add(
                    mixin,
                    setting.isKeyed()
                            ? option.type(Map.class).auxiliaryTypes(String.class, String.class)
                            : option.type(String.class));
        }
    }

    /** The file after {@code --preset}, unless that names a built-in one. */
    Optional<Path> presetFile() {
        return preset().filter(name -> name.matches(".*[./\\\\].*")).map(name -> Locations.localPath(name, "A preset"));
    }

    Mapping mapping() {
        Mapping mapping = presetFile()
                .map(Mapping::preset)
                .or(() -> preset().map(Mapping::preset))
                .orElse(Mapping.automatic());
        for (Setting<?> setting : Setting.options()) {
            Object given = valueOf(setting.toString());
            if (given instanceof Map<?, ?> byColumn) {
                for (Map.Entry<?, ?> entry : byColumn.entrySet()) {
                    String key = entry.getKey().toString();
                    String value = entry.getValue().toString();
                    mapping = setting == Setting.BOOK && value.isEmpty()
                            ? mapping.set(Setting.NO_BOOK.name(), key)
                            : mapping.set(setting.key(key), value);
                }
            } else if (given != null) {
                mapping = mapping.set(setting.name(), given.toString());
            }
        }
        return mapping;
    }

    private Optional<String> preset() {
        return Optional.ofNullable(valueOf(PRESET)).map(Object::toString);
    }

    private @Nullable Object valueOf(String option) {
        return requireNonNull(options.get(option)).getValue();
    }

    private void add(CommandSpec mixin, OptionSpec.Builder builder) {
        OptionSpec option = builder.order(options.size() + 1).build();
        options.put(option.longestName(), option);
        mixin.addOption(option);
    }
}

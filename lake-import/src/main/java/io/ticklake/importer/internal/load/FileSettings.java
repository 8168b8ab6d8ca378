package io.ticklake.importer.internal.load;

import io.ticklake.TableSpec;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.importer.internal.detect.Sample;
import io.ticklake.importer.internal.detect.TableMemory;
import io.ticklake.importer.internal.mapping.FieldMapping;
import io.ticklake.importer.internal.setting.Preset;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.setting.UserSettings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The settings under which one import reads each of its files. If the table is to remember a mapping, the first file that
 * has rows gives it, and the others are read under it. Thread-safe.
 */
final class FileSettings {
    private final UserSettings user;
    private final Preset base;
    private final boolean replacesRemembered;
    private volatile @Nullable Learned learned;

    /**
     * What the first file with rows showed.
     *
     * @param mapping empty if there is nothing to remember
     * @param notes what detection assumed. Later files take that from the mapping, and so have no note of it.
     */
    private record Learned(Optional<Preset> mapping, List<String> notes) {}

    /**
     * For a table that remembers no mapping, or the one that {@code base} is.
     *
     * @param base what the user's own settings go on top of
     * @param replacesRemembered whether this import's mapping takes the place of one that the table remembers
     */
    FileSettings(UserSettings user, Preset base, boolean replacesRemembered) {
        this.user = user;
        this.base = base;
        this.replacesRemembered = replacesRemembered;
        this.learned = base.isRemembered() && !replacesRemembered ? new Learned(Optional.empty(), List.of()) : null;
    }

    /** The same settings, before any file has been seen. */
    FileSettings fresh() {
        return new FileSettings(user, base, replacesRemembered);
    }

    Settings of(String fullName) {
        Learned first = learned;
        return new Settings(first == null ? base : first.mapping.orElse(base), user.own(), fullName);
    }

    /** False while a file has yet to give the mapping. Until then, files must be opened one at a time and in order. */
    boolean isFinal() {
        return learned != null;
    }

    /** Is shown each source as it is opened. */
    void learnFrom(Sample sample, FieldMapping mapping, TableSpec table) {
        if (learned == null && sample.hasRows()) {
            learned = new Learned(TableMemory.of(sample, mapping, table), sample.notes());
        }
    }

    List<String> notes() {
        Learned first = learned;
        return first == null ? List.of() : first.notes;
    }

    /** Has a commit store the mapping that was learned, if any. */
    void rememberIn(BulkAccess.Write transaction) {
        Learned first = learned;
        if (first == null || first.mapping.isEmpty()) {
            return;
        } else if (replacesRemembered) {
            transaction.rememberMapping(first.mapping.get().text());
        } else {
            transaction.rememberMappingIfAbsent(first.mapping.get().text());
        }
    }
}

package io.ticklake.engine.internal.upkeep;

import io.ticklake.TableSpec;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The times of some files' ticks, from the log's statistics. A file without those counts as empty. */
record TickTimes(TableSpec spec, List<FileEntry> files) {
    Optional<Instant> first() {
        return files.stream()
                .flatMap(file -> timeOf(file.statsOf(spec.timeColumn()).min()).stream())
                .min(Comparator.naturalOrder());
    }

    Optional<Instant> last() {
        return files.stream().flatMap(file -> lastOf(file).stream()).max(Comparator.naturalOrder());
    }

    /** As {@link #last}, but no tick counts as later than the writing of its file, or than the present. */
    Optional<Instant> lastPlausible(Instant now) {
        return files.stream()
                .flatMap(file ->
                        lastOf(file).map(last -> earlier(last, Instant.ofEpochMilli(file.modifiedMillis()))).stream())
                .max(Comparator.naturalOrder())
                .map(last -> earlier(last, now));
    }

    private Optional<Instant> lastOf(FileEntry file) {
        return timeOf(file.statsOf(spec.timeColumn()).max());
    }

    private Optional<Instant> timeOf(@Nullable Key bound) {
        return Optional.ofNullable(bound)
                .map(key -> Times.toInstant(
                        key.asLong(), spec.schema().column(spec.timeColumn()).type()));
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }
}

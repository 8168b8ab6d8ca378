package io.ticklake.engine.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.Session;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.FileIdentities;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Tells a table's days apart by their files, from the log alone. Data files never change, so days with the same files,
 * column mapping and deletion vectors have the same rows.
 *
 * @param bySpan for the whole days from a file's first row to its last: the sum of the hashes of all files with that span
 */
record FileHashes(Map<TimeRange, Long> bySpan) {
    static FileHashes of(FileSet table) {
        Session session = table.table().session();
        Map<TimeRange, Long> bySpan = new HashMap<>();
        for (FileEntry file : table.files()) {
            TimeRange times = timesOf(file, table);
            TimeRange days = new TimeRange(
                    times.hasStart() ? TimeSet.dayOf(times.start(), session).start() : times.start(),
                    times.hasEnd() ? TimeSet.dayOf(times.end() - 1, session).end() : times.end());
            // A name with a UUID says it all, and a new file's other facts are not final before its commit.
            String identity = FileIdentities.isUniqueName(DataFileNames.nameOf(file.path()))
                    ? file.path()
                    : table.folder().describeIdentity(file);
            String mapping = file.names().isMapped() ? " " + file.names() : "";
            String deleted = file.vector() == null ? "" : " " + file.vector().id();
            bySpan.merge(days, hash(identity + mapping + deleted), Long::sum);
        }
        return new FileHashes(bySpan);
    }

    /** The times that a file's rows cover, as far as the log says. A bar covers those up to its end. */
    static TimeRange timesOf(FileEntry file, FileSet table) {
        RowType rows = RowType.of(table.table());
        Column start = rows.startColumn();
        Column end = rows.timeColumn();
        Key first = file.statsOf(start.name()).min();
        Key lastStart = file.statsOf(start.name()).max();
        Key lastEnd = file.statsOf(end.name()).max();
        return new TimeRange(
                first == null ? Long.MIN_VALUE : TimeRange.nanosOf(first.asLong(), start.type()),
                lastStart == null || lastEnd == null
                        ? Long.MAX_VALUE
                        : Math.max(
                                Times.plusClamped(TimeRange.nanosOf(lastStart.asLong(), start.type()), 1),
                                TimeRange.nanosOf(lastEnd.asLong(), end.type())));
    }

    static long hash(String text) {
        UUID digest = UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
        return digest.getMostSignificantBits() ^ digest.getLeastSignificantBits();
    }

    /** The hash of a span, which is 0 if it has no file. */
    long of(TimeRange span) {
        return bySpan.getOrDefault(span, 0L);
    }

    /** Its spans that the other lacks, or has with other files. */
    Stream<TimeRange> notIn(FileHashes other) {
        return bySpan.keySet().stream().filter(span -> of(span) != other.of(span));
    }

    /** The spans in which the two differ. */
    Stream<TimeRange> differences(FileHashes other) {
        return Stream.concat(notIn(other), other.notIn(this)).distinct();
    }
}

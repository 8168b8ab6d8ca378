package io.ticklake.engine.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.FileIdentities;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.FileEntry;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Tells a table's days apart by a hash for each of some spans of whole days. */
record SpanHashes(Map<TimeRange, Long> bySpan) {
    /**
     * By the files, from the log alone: each span from a file's first row to its last has the sum of the hashes of all such files.
     * Data files never change, so days with the same files, column mapping and deletion vectors have the same rows.
     */
    static SpanHashes of(FileSet table) {
        Map<TimeRange, Long> bySpan = new HashMap<>();
        for (FileEntry file : table.files()) {
            // A name with a UUID says it all, and a new file's other facts are not final before its commit.
            String identity = FileIdentities.isUniqueName(DataFileNames.nameOf(file.path()))
                    ? file.path()
                    : table.folder().describeIdentity(file);
            String mapping = file.names().isMapped() ? " " + file.names() : "";
            String deleted = file.vector() == null ? "" : " " + file.vector().id();
            bySpan.merge(FileTimes.daysOf(file, table.table()), hash(identity + mapping + deleted), Long::sum);
        }
        return new SpanHashes(bySpan);
    }

    static long hash(String text) {
        UUID digest = UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
        return digest.getMostSignificantBits() ^ digest.getLeastSignificantBits();
    }

    /** The hash of a span, which is 0 if it is empty. */
    long of(TimeRange span) {
        return bySpan.getOrDefault(span, 0L);
    }

    /** The spans that are not empty. */
    Stream<TimeRange> spans() {
        return bySpan.keySet().stream().filter(span -> of(span) != 0);
    }

    /** One hash for all spans. */
    long sum() {
        return bySpan.values().stream().reduce(0L, Long::sum);
    }

    /** Its spans that the other lacks, or has with another hash. */
    Stream<TimeRange> notIn(SpanHashes other) {
        return bySpan.keySet().stream().filter(span -> of(span) != other.of(span));
    }

    /** The spans in which the two differ. */
    Stream<TimeRange> differences(SpanHashes other) {
        return Stream.concat(notIn(other), other.notIn(this)).distinct();
    }
}

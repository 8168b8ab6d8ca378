package io.ticklake.iceberg.internal;

import io.ticklake.error.ConflictException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.Snapshot;

/**
 * The TickLake tag that keeps vacuum from deleting one snapshot's files. Being an ordinary tag, it holds for programs that
 * lack this module, and for earlier releases.
 *
 * @param export the number of the metadata file that the snapshot was made for
 * @param version the table's version that the snapshot shows
 */
record Pin(long export, long version) {
    /** The key under which a snapshot's summary names its pin. */
    static final String SUMMARY_KEY = "ticklake.pin";

    private static final Pattern TAG = Pattern.compile("iceberg-export-([1-9]\\d{0,17})-version-(0|[1-9]\\d{0,17})");

    /** The pin of this name, or empty for any other tag. */
    static Optional<Pin> parse(String tag) {
        Matcher parts = TAG.matcher(tag);
        return parts.matches()
                ? Optional.of(new Pin(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2))))
                : Optional.empty();
    }

    static Pin of(Snapshot snapshot) {
        return Optional.ofNullable(snapshot.summary())
                .map(summary -> summary.get(SUMMARY_KEY))
                .flatMap(Pin::parse)
                .orElseThrow(() -> new ConflictException("Another program has committed the Iceberg snapshot "
                        + snapshot.manifestListLocation() + ", whose changes the table lacks. To discard them, "
                        + MetadataFolder.START_AGAIN));
    }

    String tag() {
        return "iceberg-export-" + export + "-version-" + version;
    }
}

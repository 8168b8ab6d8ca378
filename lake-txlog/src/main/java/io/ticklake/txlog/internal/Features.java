package io.ticklake.txlog.internal;

import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.codec.DeltaSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/**
 * The Delta features that keep TickLake from reading or writing a table. A protocol that merely allows a feature is no
 * obstacle, as long as the table's metadata shows that it is switched off.
 */
final class Features {
    private static final Set<String> READABLE = Set.of("timestampNtz", "vacuumProtocolCheck", "columnMapping");

    /** Those that we implement, and those whose use {@link #lackingToWrite} can see. Writer versions 3 to 6 imply no other. */
    private static final Set<String> WRITABLE = Set.of(
            "appendOnly",
            "vacuumProtocolCheck",
            "invariants",
            "checkConstraints",
            "changeDataFeed",
            "generatedColumns",
            "allowColumnDefaults",
            "columnMapping",
            "identityColumns",
            "inCommitTimestamp",
            "timestampNtz");

    private static final String CONSTRAINT = "delta.constraints.";

    private Features() {}

    static List<String> lackingToRead(Protocol protocol, Metadata metadata) {
        List<String> lacking = new ArrayList<>(protocol.readerFeatures());
        lacking.removeAll(READABLE);
        if (protocol.minReaderVersion() > 1
                && !metadata.configuration()
                        .getOrDefault("delta.columnMapping.mode", "none")
                        .equalsIgnoreCase("none")) {
            lacking.add("columnMapping");
        }
        if (protocol.minReaderVersion() > Protocol.READER_WITH_FEATURES) {
            lacking.add("reader version " + protocol.minReaderVersion());
        }
        if (!metadata.provider().equalsIgnoreCase(Metadata.PARQUET)) {
            lacking.add("the file format '" + metadata.provider() + "'");
        }
        return lacking;
    }

    /** For a table that can be read. */
    static List<String> lackingToWrite(Protocol protocol, Metadata metadata, DeltaSchema schema) {
        List<String> lacking = new ArrayList<>(protocol.writerFeatures());
        lacking.removeAll(WRITABLE);
        if (protocol.minWriterVersion() > Protocol.WRITER_WITH_FEATURES) {
            lacking.add("writer version " + protocol.minWriterVersion());
        }
        new TreeMap<>(metadata.configuration()).forEach((property, value) -> {
            if (property.startsWith(CONSTRAINT)) {
                lacking.add("checkConstraints (" + property.substring(CONSTRAINT.length()) + ")");
            } else if (property.equals("delta.enableChangeDataFeed") && Boolean.parseBoolean(value)) {
                lacking.add("changeDataFeed (" + property + ")");
            } else if (property.equals("delta.enableInCommitTimestamps") && Boolean.parseBoolean(value)) {
                lacking.add("inCommitTimestamp (" + property + ")");
            }
        });
        lacking.addAll(schema.writerDuties());
        return lacking;
    }
}

package io.ticklake.txlog.internal;

import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.codec.ColumnMappings;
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
    private static final Set<String> READABLE = Set.of(
            "timestampNtz",
            "vacuumProtocolCheck",
            "columnMapping",
            "deletionVectors",
            "v2Checkpoint",
            "typeWidening",
            "typeWidening-preview");

    /** Those that we implement, and those whose use {@link #lackingToWrite} can see, beside the readable ones. Writer versions 3 to 6 imply no other. */
    private static final Set<String> WRITABLE = Set.of(
            "appendOnly",
            "invariants",
            "checkConstraints",
            "changeDataFeed",
            "generatedColumns",
            "allowColumnDefaults",
            "identityColumns",
            "inCommitTimestamp");

    private static final String CONSTRAINT = "delta.constraints.";

    private Features() {}

    static List<String> lackingToRead(Protocol protocol, Metadata metadata) {
        List<String> lacking = new ArrayList<>(protocol.readerFeatures());
        lacking.removeAll(READABLE);
        String mode = ColumnMappings.modeOf(protocol, metadata);
        if (!List.of("none", "name", "id").contains(mode)) {
            lacking.add("the columnMapping mode '" + mode + "'");
        }
        if (protocol.minReaderVersion() > Protocol.READER_WITH_FEATURES) {
            lacking.add("reader version " + protocol.minReaderVersion());
        }
        if (!metadata.provider().equalsIgnoreCase(Metadata.PARQUET)) {
            lacking.add("the file format '" + metadata.provider() + "'");
        }
        return lacking;
    }

    /** The features that a version uses, and that a later protocol has dropped. Other engines would misread it under that one. */
    static List<String> droppedSince(LogState version, Protocol later) {
        List<String> dropped = new ArrayList<>();
        if (version.live().values().stream().anyMatch(file -> file.action().vector() != null)
                && !later.readerFeatures().contains("deletionVectors")) {
            dropped.add("deletionVectors");
        }
        if (version.deltaSchema().names().isMapped()
                && ColumnMappings.modeOf(later, version.definition().metadata()).equals("none")) {
            dropped.add("columnMapping");
        }
        if (!version.deltaSchema().typeChanges().isEmpty()
                && later.readerFeatures().stream().noneMatch(feature -> feature.startsWith("typeWidening"))) {
            dropped.add("typeWidening");
        }
        return dropped;
    }

    /** For a table that can be read. */
    static List<String> lackingToWrite(Protocol protocol, Metadata metadata, DeltaSchema schema) {
        List<String> lacking = new ArrayList<>(protocol.writerFeatures());
        lacking.removeAll(READABLE);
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

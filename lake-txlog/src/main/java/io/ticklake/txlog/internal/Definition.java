package io.ticklake.txlog.internal;

import io.ticklake.TableSpec;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.codec.DeltaSchema;
import io.ticklake.txlog.internal.codec.FileCodec;
import io.ticklake.txlog.internal.codec.SpecCodec;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a protocol and a metadata action together say about a table, and whether we may read and write it. */
final class Definition {
    private static final Set<String> READER_FEATURES = Set.of("timestampNtz", "vacuumProtocolCheck");
    private static final Set<String> WRITER_FEATURES = Set.of("appendOnly", "invariants", "vacuumProtocolCheck");

    /** What writer versions 3 to 6 each add to the one before. */
    private static final List<String> LEGACY_WRITER_FEATURES =
            List.of("checkConstraints", "changeDataFeed, generatedColumns", "columnMapping", "identityColumns");

    private final String location;
    private final Protocol protocol;
    private final Metadata metadata;
    private final DeltaSchema schema;
    private final @Nullable TableSpec spec;
    private final FileCodec files;

    /** Refuses a table that we could misread. */
    Definition(String location, Protocol protocol, Metadata metadata) {
        this.location = location;
        this.protocol = protocol;
        this.metadata = metadata;
        refuse("read", unreadableFeatures(protocol, metadata));
        try {
            OptionalInt format = SpecCodec.formatVersion(metadata);
            if (format.orElse(0) > SpecCodec.FORMAT_VERSION) {
                throw new UnsupportedFeatureException(
                        "Table " + location + " has ticklake.formatVersion " + format.getAsInt()
                                + ", and this TickLake reads up to " + SpecCodec.FORMAT_VERSION + "; upgrade TickLake");
            }
            schema = DeltaSchema.of(metadata);
            spec = format.isPresent() ? SpecCodec.decode(metadata, schema.flat()) : null;
        } catch (IllegalArgumentException | InvalidInputException e) {
            throw new CorruptDataException(
                    "The schema and properties of table " + location + " are not valid: " + e.getMessage(), e);
        }
        files = new FileCodec(metadata, spec == null ? schema.flat() : spec.schema());
    }

    String location() {
        return location;
    }

    Protocol protocol() {
        return protocol;
    }

    Metadata metadata() {
        return metadata;
    }

    DeltaSchema schema() {
        return schema;
    }

    FileCodec files() {
        return files;
    }

    boolean hasSpec() {
        return spec != null;
    }

    TableSpec spec() {
        if (spec == null) {
            throw new UnsupportedFeatureException(location
                    + " is a Delta table without TickLake's properties, so it has no time and symbol columns;"
                    + " import it into a TickLake table");
        }
        return spec;
    }

    /** How long a version stays readable after the next has replaced it, unless a vacuum is forced. */
    Duration retention() {
        try {
            Duration retention = SpecCodec.retention(metadata);
            if (retention.isNegative()) {
                throw new DateTimeException(retention + " is negative");
            }
            return retention;
        } catch (DateTimeException e) {
            throw new CorruptDataException(
                    "The ticklake.retention of table " + location + " is not a duration such as PT168H", e);
        }
    }

    /** Whether other engines are told to leave old commits alone. */
    boolean keepsLog() {
        return "false".equalsIgnoreCase(metadata.configuration().get("delta.enableExpiredLogCleanup"));
    }

    boolean isAppendOnly() {
        return Boolean.parseBoolean(metadata.configuration().get("delta.appendOnly"));
    }

    /** Refuses a table whose rules we could break by writing to it, checkpointing it or vacuuming it. */
    void requireWritable() {
        List<String> lacking = new ArrayList<>();
        int version = protocol.minWriterVersion();
        if (version > Protocol.WRITER_WITH_FEATURES) {
            lacking.add("writer version " + version);
        } else if (version == Protocol.WRITER_WITH_FEATURES) {
            lacking.addAll(protocol.writerFeatures());
            lacking.removeAll(WRITER_FEATURES);
        } else {
            lacking.addAll(LEGACY_WRITER_FEATURES.subList(0, Math.max(0, version - 2)));
        }
        schema.constrained().forEach(name -> lacking.add("the invariant on column '" + name + "'"));
        schema.unsupported().forEach(name -> lacking.add("the type of column '" + name + "'"));
        if (!metadata.partitionColumns().equals(SpecCodec.partitionColumns(spec()))) {
            lacking.add("partitioning by " + metadata.partitionColumns());
        }
        refuse("write", lacking);
    }

    private static List<String> unreadableFeatures(Protocol protocol, Metadata metadata) {
        List<String> lacking = new ArrayList<>(protocol.readerFeatures());
        lacking.removeAll(READER_FEATURES);
        // Reader version 2 allows column mapping; only the mode says whether it is in use.
        lacking.remove("columnMapping");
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

    private void refuse(String verb, List<String> lacking) {
        if (!lacking.isEmpty()) {
            throw new UnsupportedFeatureException("Cannot " + verb + " table " + location
                    + ": TickLake does not support " + String.join(", ", lacking)
                    + "; use an engine that does, or copy the rows into a plain table");
        }
    }
}

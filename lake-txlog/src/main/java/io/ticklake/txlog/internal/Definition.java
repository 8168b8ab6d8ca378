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
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What a protocol and a metadata action together say about a table, and whether we may read and write it. */
final class Definition {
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
        refuse("read", Features.lackingToRead(protocol, metadata));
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

    boolean isDropped() {
        return SpecCodec.isDropped(metadata);
    }

    boolean isAppendOnly() {
        return Boolean.parseBoolean(metadata.configuration().get("delta.appendOnly"));
    }

    boolean isWritable() {
        return lackingToWrite().isEmpty();
    }

    /** Refuses a table whose rules we could break by writing to it, checkpointing it or vacuuming it. */
    void requireWritable() {
        refuse("write", lackingToWrite());
    }

    private List<String> lackingToWrite() {
        List<String> lacking = Features.lackingToWrite(protocol, metadata, schema);
        if (!metadata.partitionColumns().equals(SpecCodec.partitionColumns(spec()))) {
            lacking.add("partitioning by " + metadata.partitionColumns());
        }
        return lacking;
    }

    private void refuse(String verb, List<String> lacking) {
        if (!lacking.isEmpty()) {
            throw new UnsupportedFeatureException("Cannot " + verb + " table " + location
                    + ": TickLake does not support " + String.join(", ", lacking)
                    + "; switch that off with an engine that does, or copy the rows into a plain table");
        }
    }
}

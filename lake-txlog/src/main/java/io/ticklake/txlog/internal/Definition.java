package io.ticklake.txlog.internal;

import io.ticklake.TableSpec;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.TableFacts;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.codec.DeltaSchema;
import io.ticklake.txlog.internal.codec.FileCodec;
import io.ticklake.txlog.internal.codec.SpecCodec;
import io.ticklake.txlog.internal.codec.UriPaths;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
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
    private final UriPaths paths;

    /** For one of our tables whose columns no longer make a spec: why, and what it still records. */
    private @Nullable String misfit;

    private @Nullable TableFacts facts;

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
            schema = readSchema();
            spec = format.isPresent() ? readSpec() : null;
        } catch (IllegalArgumentException | InvalidInputException e) {
            throw new CorruptDataException(
                    "The schema and properties of table " + location + " are not valid: " + e.getMessage(), e);
        }
        paths = new UriPaths(location);
        files = new FileCodec(metadata, schema, spec == null ? schema.flat() : spec.schema(), paths);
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

    UriPaths paths() {
        return paths;
    }

    Optional<TableFacts> facts() {
        return spec == null ? Optional.ofNullable(facts) : Optional.of(TableFacts.of(spec));
    }

    boolean hasSpec() {
        return spec != null;
    }

    TableSpec spec() {
        if (misfit != null) {
            throw new UnsupportedFeatureException("Another engine has changed the columns of " + location
                    + ", and they no longer fit its" + " TickLake properties: " + misfit
                    + ". It can still be scanned and imported; to write to it, undo the change with that engine");
        } else if (spec == null) {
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

    private DeltaSchema readSchema() {
        try {
            return DeltaSchema.of(protocol, metadata);
        } catch (UnsupportedFeatureException e) {
            throw new UnsupportedFeatureException("Cannot read table " + location + ": " + e.getMessage(), e);
        }
    }

    /** Null if another engine has dropped or changed a column that the spec needs, for which it has raised the protocol. */
    private @Nullable TableSpec readSpec() {
        try {
            return SpecCodec.decode(metadata, schema);
        } catch (InvalidInputException e) {
            if (protocol.equals(Protocol.BASIC)) {
                throw e;
            }
            misfit = e.getMessage();
            facts = SpecCodec.facts(metadata, schema).orElse(null);
            return null;
        }
    }

    private List<String> lackingToWrite() {
        List<String> lacking = Features.lackingToWrite(protocol, metadata, schema);
        // The derived column is known by its physical name, and the symbol by its present one.
        List<String> partitionColumns = metadata.partitionColumns().stream()
                .map(name -> spec().schema().find(name).isPresent()
                        ? name
                        : schema.names().of(name))
                .toList();
        if (!partitionColumns.equals(SpecCodec.partitionColumns(spec()))) {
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

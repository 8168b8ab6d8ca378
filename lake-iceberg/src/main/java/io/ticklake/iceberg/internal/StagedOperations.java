package io.ticklake.iceberg.internal;

import java.util.function.Consumer;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** Lets Iceberg's library write manifests for one export, and keeps its commits in memory, to be published as one. */
final class StagedOperations implements TableOperations {
    private final MetadataFolder folder;
    private final long export;
    private volatile TableMetadata metadata;

    StagedOperations(MetadataFolder folder, long export, TableMetadata base) {
        this.folder = folder;
        this.export = export;
        metadata = base;
    }

    /** An edit that changes nothing leaves {@link #current} the same object. */
    void edit(Consumer<TableMetadata.Builder> change) {
        TableMetadata.Builder builder = TableMetadata.buildFrom(metadata);
        change.accept(builder);
        metadata = builder.build();
    }

    @Override
    public TableMetadata current() {
        return metadata;
    }

    @Override
    public TableMetadata refresh() {
        return metadata;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata updated) {
        metadata = updated;
    }

    @Override
    public FileIO io() {
        return folder.io();
    }

    @Override
    public String metadataFileLocation(String name) {
        return folder.locate(export + "-" + name);
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(metadata.location(), metadata.properties());
    }
}

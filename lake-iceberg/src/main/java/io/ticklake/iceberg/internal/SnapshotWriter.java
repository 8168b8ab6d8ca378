package io.ticklake.iceberg.internal;

import io.ticklake.Column;
import io.ticklake.engine.internal.bulk.TableAccess;
import io.ticklake.engine.internal.scan.FileFolder;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.FileEntry;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.store.ReadHints;
import io.ticklake.txlog.internal.LogState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;

/**
 * Adds snapshots of a table's versions to one export. Each is written as a change to the current snapshot, so it shares that
 * one's manifests, and only the footers of the other files are read.
 */
final class SnapshotWriter {
    /** Even of a small file, only the footer is wanted. */
    private static final ReadHints TAIL_ONLY = new ReadHints(0, 0);

    private final TableAccess table;
    private final FileFolder data;
    private final StagedOperations staged;
    private final long export;

    /** How a version's files differ from the current snapshot's. */
    private record Difference(List<FileEntry> added, Collection<DataFile> removed) {}

    SnapshotWriter(TableAccess table, StagedOperations staged, long export) {
        this.table = table;
        this.staged = staged;
        this.export = export;
        data = table.folder();
    }

    /** Makes a version the current snapshot, unless that has the same files and columns. */
    void advanceTo(LogState version) {
        Schema schema = schemaOf(version);
        Difference difference = differenceTo(version);
        if (staged.current().currentSnapshot() == null
                || !schema.sameSchema(staged.current().schema())
                || !difference.added().isEmpty()
                || !difference.removed().isEmpty()) {
            prepare(version, schema, difference).commit();
        }
    }

    /** Adds a snapshot that does not become the current one. */
    Snapshot addAside(LogState version) {
        int currentSchema = staged.current().currentSchemaId();
        prepare(version, schemaOf(version), differenceTo(version)).stageOnly().commit();
        staged.edit(metadata -> metadata.setCurrentSchema(currentSchema));
        return Collections.max(staged.current().snapshots(), Comparator.comparingLong(Snapshot::sequenceNumber));
    }

    private Schema schemaOf(LogState version) {
        Refusals.requirePlainTable(
                data.location(), version.protocol(), version.metadata().configuration());
        Schema schema = Schemas.of(version.spec().schema().columns());
        if (!Schemas.agree(schema, staged.current().schemas())) {
            throw new UnsupportedFeatureException("Version " + version.version() + " of " + data.location()
                    + " has a column in whose place another version has a different one");
        }
        return schema;
    }

    /** All that can refuse the version comes before the pin, and the pin before any change to the metadata. */
    private OverwriteFiles prepare(LogState version, Schema schema, Difference difference) {
        List<Column> columns = version.spec().schema().columns();
        List<DataFile> added =
                table.resources().requestAll(difference.added().iterator(), file -> describe(file, columns));
        Pin pin = new Pin(export, version.version());
        table.log().tag(pin.tag(), pin.version(), Map.of());
        use(schema);
        OverwriteFiles change = new BaseTable(staged, data.location()).newOverwrite();
        added.forEach(change::addFile);
        difference.removed().forEach(change::deleteFile);
        return change.set(Pin.SUMMARY_KEY, pin.tag());
    }

    /** A snapshot takes the schema that is current when it is made. The name mapping has to cover those of all snapshots. */
    private void use(Schema schema) {
        int lastId = staged.current().lastColumnId();
        staged.edit(metadata -> {
            metadata.setCurrentSchema(schema, Math.max(lastId, schema.highestFieldId()));
            if (schema.highestFieldId() >= lastId) {
                metadata.setProperties(Map.of(
                        TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(MappingUtil.create(schema))));
            }
        });
    }

    private DataFile describe(FileEntry file, List<Column> columns) {
        long tailBytes = ParquetFile.firstReadBytes(file.bytes(), file.tailBytes(), TAIL_ONLY);
        ParquetFile footer = ParquetFile.open(data.store(), data.keyOf(file), file.bytes(), tailBytes, data.meter());
        Refusals.requirePlainFile(footer, columns);
        return DataFiles.builder(PartitionSpec.unpartitioned())
                .withPath(data.locate(file))
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(file.bytes())
                .withMetrics(FileMetrics.of(footer, columns))
                .build();
    }

    private Difference differenceTo(LogState version) {
        Map<String, DataFile> unmatched = currentFiles();
        List<FileEntry> added = new ArrayList<>();
        for (FileEntry file : version.files()) {
            if (unmatched.remove(data.locate(file)) == null) {
                added.add(file);
            }
        }
        return new Difference(added, unmatched.values());
    }

    private Map<String, DataFile> currentFiles() {
        Snapshot current = staged.current().currentSnapshot();
        Map<String, DataFile> byLocation = new HashMap<>();
        if (current != null) {
            List<ManifestFile> manifests =
                    MetadataFolder.parse(current.manifestListLocation(), () -> current.dataManifests(staged.io()));
            table.resources()
                    .requestAll(manifests.iterator(), each -> MetadataFolder.parse(each.path(), () -> filesIn(each)))
                    .forEach(files -> files.forEach(file -> byLocation.put(file.location(), file)));
        }
        return byLocation;
    }

    private List<DataFile> filesIn(ManifestFile manifest) {
        TableMetadata metadata = staged.current();
        try (ManifestReader<DataFile> reader = ManifestFiles.read(manifest, staged.io(), metadata.specsById())) {
            List<DataFile> files = new ArrayList<>();
            reader.forEach(file -> files.add(file.copyWithoutStats()));
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

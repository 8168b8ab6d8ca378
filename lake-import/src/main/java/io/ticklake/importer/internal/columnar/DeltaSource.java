package io.ticklake.importer.internal.columnar;

import io.ticklake.Scan;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.TableFacts;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.codec.DeltaSchema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Live rows of a Delta table. Those of a TickLake table come in replay order, and those of another writer's file after
 * file, which is the order in which a replay of it breaks ties.
 */
public final class DeltaSource extends ScanSource {
    private final List<Field> fields;
    private final Map<String, String> properties;

    /** Reads some or all data files as of a version. {@code scan} is of that version. */
    public DeltaSource(Scan scan, LogState version, List<FileEntry> files, Predicate<String> keeps) {
        super(
                BulkAccess.ofFiles(version.hasSpec() ? scan.inTimeOrder() : scan, files),
                files.stream().mapToLong(FileEntry::rows).sum(),
                Long.MAX_VALUE,
                keeps);
        DeltaSchema schema = version.deltaSchema();
        for (String column : schema.unsupported()) {
            if (keeps.test(column)) {
                throw unreadable(column);
            }
        }
        Set<String> partitions = version.files().stream()
                .flatMap(file -> file.partitionValues().keySet().stream())
                .collect(Collectors.toSet());
        this.fields = scan.schema().columns().stream()
                .map(column -> new Field(
                        column.name(),
                        column.type(),
                        schema.zoneless().contains(column.name()),
                        null,
                        false,
                        partitions.contains(column.name())))
                .toList();
        this.properties = version.facts().map(TableFacts::toProperties).orElse(Map.of());
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public Map<String, String> properties() {
        return properties;
    }
}

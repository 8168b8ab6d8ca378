package io.ticklake.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Meter;
import io.ticklake.store.ObjectStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;

/** Iceberg's own Java reader, over the bytes of a store. */
record JavaReader(ObjectStore store) {
    Table open(Iceberg.Export export) {
        return open(export.metadataLocation());
    }

    /** Opens a table's export as a reader does who knows only its folder. */
    Table openByHint(String table) {
        String folder = table + "/_ticklake/iceberg/metadata/";
        String number = new String(store.get(folder + "version-hint.text", new Meter()), UTF_8);
        return open(store.locate(folder + "v" + number + ".metadata.json"));
    }

    Table open(String metadataLocation) {
        InMemoryFileIO io = new InMemoryFileIO() {
            @Override
            public InputFile newInputFile(String location) {
                assertThat(location).startsWith(store.locate(""));
                String key = location.substring(store.locate("").length() + 1);
                return new InMemoryInputFile(location, store.get(key, new Meter()));
            }
        };
        return new BaseTable(new StaticTableOperations(metadataLocation, io), metadataLocation);
    }

    static List<List<String>> rowsOf(Table table) {
        return rowsOf(table, table.currentSnapshot().snapshotId());
    }

    static List<List<String>> rowsOf(Table table, String tag) {
        return rowsOf(table, table.snapshot(tag).snapshotId());
    }

    static List<List<String>> rowsOf(Table table, long snapshotId) {
        Schema schema = table.schemas().get(table.snapshot(snapshotId).schemaId());
        return rowsOf(
                IcebergGenerics.read(table).useSnapshot(snapshotId),
                schema.columns().stream().map(field -> field.name()).toList());
    }

    static List<List<String>> rowsOf(IcebergGenerics.ScanBuilder scan, List<String> columns) {
        List<List<String>> rows = new ArrayList<>();
        try (CloseableIterable<Record> records = scan.select(columns).build()) {
            for (Record record : records) {
                InternalRecordWrapper values = new InternalRecordWrapper(record.struct()).wrap(record);
                rows.add(IntStream.range(0, record.size())
                        .filter(index -> columns.contains(
                                record.struct().fields().get(index).name()))
                        .mapToObj(index -> Ticks.spell(values.get(index, Object.class)))
                        .toList());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    static List<DataFile> filesOf(TableScan scan) {
        List<DataFile> files = new ArrayList<>();
        try (CloseableIterable<FileScanTask> tasks = scan.planFiles()) {
            tasks.forEach(task -> files.add(task.file()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    static void assertEverySnapshotHasItsFiles(Table table) {
        assertThat(table.snapshots())
                .isNotEmpty()
                .allSatisfy(snapshot -> assertThat(filesOf(table.newScan().useSnapshot(snapshot.snapshotId())))
                        .allMatch(file ->
                                table.io().newInputFile(file.location()).getLength() == file.fileSizeInBytes()));
    }
}

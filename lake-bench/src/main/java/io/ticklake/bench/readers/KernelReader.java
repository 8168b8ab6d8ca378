package io.ticklake.bench.readers;

import io.delta.kernel.Scan;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.ticklake.bench.Drain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Delta Kernel with its default engine, in the steps of its user guide. Its snapshot is kept, as TickLake's is. */
final class KernelReader extends FileByFile {
    private final Engine engine = DefaultEngine.create(new Configuration());
    private final Map<Path, Snapshot> snapshots = new HashMap<>();

    @Override
    public long scan(Path table, List<Path> files, List<String> columns, Drain drain) throws IOException {
        Snapshot snapshot = snapshots.computeIfAbsent(
                table, path -> Table.forPath(engine, path.toString()).getLatestSnapshot(engine));
        StructType wanted =
                new StructType(columns.stream().map(snapshot.getSchema()::get).toList());
        Scan scan = snapshot.getScanBuilder().withReadSchema(wanted).build();
        Row state = scan.getScanState(engine);
        List<Callable<Long>> reads = new ArrayList<>();
        for (FilteredColumnarBatch listed : scan.getScanFiles(engine).toInMemoryList()) {
            listed.getRows().toInMemoryList().forEach(file -> reads.add(() -> read(state, file, drain)));
        }
        return sum(reads);
    }

    private long read(Row state, Row file, Drain drain) throws IOException {
        CloseableIterator<ColumnarBatch> stored = engine.getParquetHandler()
                .readParquetFiles(
                        Utils.singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                        ScanStateRow.getPhysicalDataReadSchema(state),
                        Optional.empty())
                .map(FileReadResult::getData);
        long result = 0;
        try (CloseableIterator<FilteredColumnarBatch> batches =
                Scan.transformPhysicalData(engine, state, file, stored)) {
            while (batches.hasNext()) {
                ColumnarBatch batch = batches.next().getData();
                result += drain.of(
                        batch.getSize(),
                        IntStream.range(0, batch.getSchema().length())
                                .mapToObj(i -> valuesOf(batch.getColumnVector(i)))
                                .toList());
            }
        }
        return result;
    }

    private static IntToLongFunction valuesOf(ColumnVector column) {
        return switch (column.getDataType().toString()) {
            case "byte" -> column::getByte;
            case "integer" -> column::getInt;
            case "double" -> row -> Double.doubleToLongBits(column.getDouble(row));
            case "string" -> row -> Drain.hash(column.getString(row));
            default -> column::getLong;
        };
    }
}

package io.ticklake.bench.readers;

import dev.hardwood.Hardwood;
import dev.hardwood.InputFile;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnProjection;
import io.ticklake.bench.Drain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Hardwood's column readers over all files at once, on its own threads. It needs Java 21, so lake-bench/launch.sh compiles
 * it apart from the rest.
 */
final class HardwoodReader implements PeerReader {
    private final Hardwood hardwood = Hardwood.create();

    @Override
    public long scan(Path table, List<Path> files, List<String> columns, Drain drain) throws IOException {
        try (ParquetFileReader parquet = hardwood.openAll(InputFile.ofPaths(files));
                ColumnReaders batch = parquet.columnReaders(ColumnProjection.columns(columns.toArray(String[]::new)))) {
            long result = 0;
            while (batch.nextBatch()) {
                result += drain.of(
                        batch.getRecordCount(),
                        columns.stream()
                                .map(name -> valuesOf(batch.getColumnReader(name)))
                                .toList());
            }
            return result;
        }
    }

    @Override
    public void close() {
        hardwood.close();
    }

    private static IntToLongFunction valuesOf(ColumnReader column) {
        switch (column.getColumnSchema().type()) {
            case INT32 -> {
                int[] ints = column.getInts();
                return row -> ints[row];
            }
            case INT64 -> {
                long[] longs = column.getLongs();
                return row -> longs[row];
            }
            case DOUBLE -> {
                double[] doubles = column.getDoubles();
                return row -> Double.doubleToLongBits(doubles[row]);
            }
            default -> {
                byte[] bytes = column.getBinaryValues();
                int[] offsets = column.getBinaryOffsets();
                return row -> Arrays.hashCode(Arrays.copyOfRange(bytes, offsets[row], offsets[row + 1]));
            }
        }
    }
}

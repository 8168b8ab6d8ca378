package io.ticklake.bench.readers;

import io.ticklake.bench.Drain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntToLongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** parquet-java's column readers, which are much faster than its records. Values go into arrays. */
final class ParquetJavaReader extends FileByFile {
    private static final int BATCH_ROWS = 4096;

    private final Configuration configuration = new Configuration();

    @Override
    public long scan(Path table, List<Path> files, List<String> columns, Drain drain) throws IOException {
        return sum(files.stream()
                .<Callable<Long>>map(file -> () -> read(file, columns, drain))
                .toList());
    }

    private long read(Path file, List<String> columns, Drain drain) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(
                new LocalInputFile(file),
                HadoopReadOptions.builder(configuration).build())) {
            MessageType stored = reader.getFileMetaData().getSchema();
            MessageType wanted = new MessageType(
                    "ticks", columns.stream().<Type>map(stored::getType).toList());
            reader.setRequestedSchema(wanted);
            GroupConverter none = new DummyRecordConverter(wanted).getRootConverter();
            long result = 0;
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                ColumnReadStore group = new ColumnReadStoreImpl(
                        pages, none, wanted, reader.getFileMetaData().getCreatedBy());
                List<Values> batch = wanted.getColumns().stream()
                        .map(column -> new Values(group.getColumnReader(column)))
                        .toList();
                for (long left = pages.getRowCount(); left > 0; left -= BATCH_ROWS) {
                    int rows = (int) Math.min(left, BATCH_ROWS);
                    batch.forEach(column -> column.read(rows));
                    result += drain.of(rows, List.copyOf(batch));
                }
            }
            return result;
        }
    }

    /** A batch of one column that has no nulls. */
    private static final class Values implements IntToLongFunction {
        private final ColumnReader reader;
        private final long[] numbers = new long[BATCH_ROWS];
        private final Binary[] texts = new Binary[BATCH_ROWS];

        Values(ColumnReader reader) {
            this.reader = reader;
        }

        void read(int rows) {
            PrimitiveTypeName type = reader.getDescriptor().getPrimitiveType().getPrimitiveTypeName();
            for (int row = 0; row < rows; row++) {
                switch (type) {
                    case INT32 -> numbers[row] = reader.getInteger();
                    case INT64 -> numbers[row] = reader.getLong();
                    case DOUBLE -> numbers[row] = Double.doubleToRawLongBits(reader.getDouble());
                    default -> texts[row] = reader.getBinary();
                }
                reader.consume();
            }
        }

        @Override
        public long applyAsLong(int row) {
            return texts[row] == null ? numbers[row] : Arrays.hashCode(texts[row].getBytes());
        }
    }
}

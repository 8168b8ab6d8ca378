package io.ticklake.export.internal;

import io.ticklake.FileOptions;
import io.ticklake.TickSource;
import io.ticklake.Tuning;
import io.ticklake.engine.internal.arrow.ArrowAccess;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.StorageException;
import io.ticklake.internal.TableFacts;
import io.ticklake.internal.batch.Batch;
import io.ticklake.parquet.internal.write.ParquetWriter;
import io.ticklake.parquet.internal.write.RowGroupEncoder;
import io.ticklake.store.Upload;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes a scan as one Parquet or Arrow file, in the scan's order and with its {@link TableFacts}. Each finishes its output and returns the rows. */
public final class ColumnarFiles {
    /** Small, as it and the encoder's scratch lie outside the lake's budget. */
    private static final long ROW_GROUP_BYTES = 2 << 20;

    private ColumnarFiles() {}

    public static long writeParquet(TickSource scan, Upload upload) {
        Batch group = new Batch(scan.schema());
        try (ParquetWriter writer = ParquetWriter.unsorted(upload, scan.schema(), propertiesOf(scan));
                RowGroupEncoder encoder = new RowGroupEncoder(FileOptions.DEFAULTS.tuning(Tuning.SIZE))) {
            Runnable flush = () -> {
                writer.add(
                        encoder.encode(group, IntStream.range(0, group.size()).toArray(), 0, group.size()));
                group.clear();
            };
            long rows = ScanBatches.forEach(scan, batch -> {
                group.append(batch, 0, batch.size());
                if (group.usedBytes() >= ROW_GROUP_BYTES) {
                    flush.run();
                }
            });
            if (group.size() > 0) {
                flush.run();
            }
            writer.finish();
            return rows;
        }
    }

    public static long writeArrow(TickSource scan, Upload upload) {
        long rows;
        try {
            rows = writeArrow(
                    scan, root -> new ArrowFileWriter(root, null, Channels.newChannel(OutputFile.streamTo(upload))));
        } catch (IOException e) {
            throw new StorageException("Cannot write the Arrow file: " + e.getMessage(), false, e);
        }
        upload.finish();
        return rows;
    }

    /** Writes an Arrow IPC stream, and flushes {@code out}, which stays open. A failed read leaves out the end marker. */
    public static long writeArrowStream(TickSource scan, OutputStream out) {
        OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
        try {
            long rows = writeArrow(scan, root -> new ArrowStreamWriter(root, null, buffered));
            buffered.flush();
            return rows;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Strings are plain: a file has one dictionary for a column, where a scan has one for each batch. */
    private static long writeArrow(TickSource scan, Function<VectorSchemaRoot, ArrowWriter> format) throws IOException {
        ArrowAccess.require();
        long rows = 0;
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = BulkAccess.readPlainArrow(scan, allocator)) {
            VectorSchemaRoot read = reader.getVectorSchemaRoot();
            // The same vectors under a schema with metadata. The reader closes them.
            VectorSchemaRoot written = new VectorSchemaRoot(
                    new Schema(read.getSchema().getFields(), propertiesOf(scan)), read.getFieldVectors(), 0);
            // Not closed: without dictionaries it holds nothing, and closing would mark a failed output as complete.
            ArrowWriter writer = format.apply(written);
            while (reader.loadNextBatch()) {
                written.setRowCount(read.getRowCount());
                writer.writeBatch();
                rows += read.getRowCount();
            }
            writer.end();
        }
        return rows;
    }

    private static Map<String, String> propertiesOf(TickSource scan) {
        return BulkAccess.facts(scan).map(TableFacts::toProperties).orElse(Map.of());
    }
}

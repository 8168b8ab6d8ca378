package io.ticklake.engine.internal.arrow;

import io.ticklake.engine.internal.work.Unreachable;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.jspecify.annotations.Nullable;

/** Loads exported batches into the reader's root, without copying them. A failure stops the read for good. */
abstract class ExportReader extends ArrowReader {
    private final ArrowReaders.Shape shape;
    private final Cleaner.Cleanable closeSource;
    private @Nullable ArrowExport current;
    private long rowsGiven;
    private long bytesGiven;
    private boolean failed;

    /** {@code closeSource} also runs if the reader is dropped unclosed, so it must not refer to the reader. */
    ExportReader(BufferAllocator allocator, ArrowReaders.Shape shape, Runnable closeSource) {
        super(allocator);
        this.shape = shape;
        this.closeSource = Unreachable.closeWith(this, closeSource);
    }

    /** The export that holds the next batches, if any; null after the last. */
    abstract @Nullable ArrowExport advance();

    @Override
    protected void closeReadSource() {
        closeSource.clean();
    }

    @Override
    public final boolean loadNextBatch() throws IOException {
        if (failed) {
            throw new IllegalStateException("This read has failed");
        }
        prepareLoadNextBatch();
        try (ArrowBatch batch = rowsGiven == shape.limit() ? null : nextBatch()) {
            if (batch == null) {
                return false;
            }
            for (ArrowDictionaryBatch dictionary : batch.dictionaries()) {
                FieldVector entries = lookup(dictionary.getDictionaryId()).getVector();
                new VectorLoader(new VectorSchemaRoot(List.of(entries.getField()), List.of(entries), 0))
                        .load(dictionary.getDictionary());
            }
            VectorSchemaRoot root = getVectorSchemaRoot();
            new VectorLoader(root).load(batch.rows());
            if (root.getRowCount() > shape.limit() - rowsGiven) {
                root.setRowCount((int) (shape.limit() - rowsGiven));
            }
            rowsGiven += root.getRowCount();
            bytesGiven += batch.bytes();
            return true;
        } catch (RuntimeException | Error e) {
            failed = true;
            closeReadSource();
            throw e;
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** The bytes of the batches given so far. */
    @Override
    public final long bytesRead() {
        return bytesGiven;
    }

    @Override
    protected final org.apache.arrow.vector.types.pojo.Schema readSchema() {
        return ArrowExport.schemaOf(shape);
    }

    private @Nullable ArrowBatch nextBatch() {
        ArrowBatch batch = current == null ? null : current.poll();
        while (batch == null) {
            current = advance();
            if (current == null) {
                return null;
            }
            batch = current.poll();
        }
        return batch;
    }
}

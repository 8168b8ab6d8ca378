package io.ticklake.engine.internal.arrow;

import java.util.List;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** Rows in Arrow's memory, with the dictionaries that they index. Whoever holds it closes it. */
record ArrowBatch(ArrowRecordBatch rows, List<ArrowDictionaryBatch> dictionaries) implements AutoCloseable {
    long bytes() {
        return rows.computeBodyLength()
                + dictionaries.stream()
                        .mapToLong(ArrowDictionaryBatch::computeBodyLength)
                        .sum();
    }

    @Override
    public void close() {
        rows.close();
        dictionaries.forEach(ArrowDictionaryBatch::close);
    }
}

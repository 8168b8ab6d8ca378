package io.ticklake.bench.storage;

import io.ticklake.Scan;
import io.ticklake.bench.Counters;
import io.ticklake.bench.Dataset;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.openjdk.jmh.annotations.Param;

/** The symbols and venues to Arrow, as plain strings or as indexes into a dictionary. */
public class StringsSuite extends QuerySuite {
    @Param({"false", "true"})
    public boolean dictionary;

    @Override
    protected Scan prepare(Dataset data) throws SQLException, IOException {
        Scan scan = Query.EVERYTHING.checked(
                dictionary ? data.scan().dictionaryEncoded() : data.scan(), "symbol+venue", data);
        long bytes = 0;
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = scan.toArrow(allocator)) {
            while (reader.loadNextBatch()) {
                List<FieldVector> vectors =
                        new ArrayList<>(reader.getVectorSchemaRoot().getFieldVectors());
                reader.getDictionaryVectors().values().stream()
                        .map(Dictionary::getVector)
                        .forEach(vectors::add);
                bytes += vectors.stream().mapToLong(FieldVector::getBufferSize).sum();
            }
        }
        Counters.set("bytes", (double) bytes);
        Counters.set("ticks", (double) scan.count());
        return scan;
    }
}

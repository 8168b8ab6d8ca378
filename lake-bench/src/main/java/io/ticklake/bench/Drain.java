package io.ticklake.bench;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/** What to make of a result. Timed runs only count it, so that the benchmark's own work favours nobody. */
public enum Drain {
    COUNT,
    /** A hash of every value, in which the order of rows does not matter. */
    CHECKSUM,
    /** A hash of every value and of the order of rows. */
    ORDERED_CHECKSUM;

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** Reads the reader to its end. */
    public long of(ArrowReader reader) throws IOException {
        long result = 0;
        while (reader.loadNextBatch()) {
            VectorSchemaRoot batch = reader.getVectorSchemaRoot();
            if (this == COUNT) {
                result += batch.getRowCount();
                continue;
            }
            List<FieldVector> columns = batch.getFieldVectors();
            for (int row = 0; row < batch.getRowCount(); row++) {
                long hash = 0;
                for (FieldVector column : columns) {
                    hash = mix(hash, valueOf(column, row));
                }
                result = this == CHECKSUM ? result + hash : mix(result, hash);
            }
        }
        return result;
    }

    static long mix(long hash, long value) {
        long mixed = (hash ^ value) * MULTIPLIER;
        return mixed ^ (mixed >>> 29);
    }

    private static long valueOf(FieldVector column, int row) {
        if (column.isNull(row)) {
            return -1;
        } else if (column instanceof TimeStampVector times) {
            return times.get(row);
        } else if (column instanceof Float8Vector doubles) {
            return Double.doubleToLongBits(doubles.get(row));
        } else if (column instanceof VarCharVector text) {
            return Arrays.hashCode(text.get(row));
        }
        return ((BaseIntVector) column).getValueAsLong(row);
    }
}

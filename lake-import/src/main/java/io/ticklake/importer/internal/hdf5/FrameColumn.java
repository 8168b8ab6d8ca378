package io.ticklake.importer.internal.hdf5;

import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.TypedRows;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.List;
import java.util.stream.IntStream;

/** One column of a frame, and the way to read a range of its rows. */
record FrameColumn(Field field, Rows rows) {
    /** Appends a range of rows to a vector of the column's type. */
    interface Rows {
        void read(long from, int count, Vector target);
    }

    ColumnType type() {
        return requireNonNull(field.type());
    }

    Vector read(long from, int count) {
        Vector vector = Vector.of(type());
        vector.reserve(count);
        rows.read(from, count, vector);
        return vector;
    }

    /** Takes this column's values as places among others, with -1 for null: a categorical, or a level of an index. */
    FrameColumn lookingUp(FrameColumn labels, long labelCount) {
        Vector values = labels.read(0, Math.toIntExact(labelCount));
        return new FrameColumn(
                labels.field.named(field.name()),
                (from, count, target) -> TypedRows.lookUp(read(from, count), values, target));
    }

    static List<String> strings(Vector values) {
        return IntStream.range(0, values.size())
                .mapToObj(row -> String.valueOf(Values.get(values, row)))
                .toList();
    }
}

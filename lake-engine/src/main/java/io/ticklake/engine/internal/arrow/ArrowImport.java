package io.ticklake.engine.internal.arrow;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.internal.EpochNanos;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BatchSink;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/** Feeds Arrow batches to a sink, in a table's schema. Columns bind by name, and values convert exactly or not at all. */
public final class ArrowImport {
    private static final int STEP_ROWS = 4096;

    private final Schema schema;
    private final BatchSink sink;
    private final Batch staged;
    private final ArrowValues values = new ArrowValues();
    private long rowsBefore;

    /** One Arrow column: where its values pass on their way if they need converting, and its dictionary if it has one. */
    private record Input(
            FieldVector vector, Vector natural, @Nullable Vector dictionary) {}

    ArrowImport(Schema schema, BatchSink sink) {
        this.schema = schema;
        this.sink = sink;
        this.staged = new Batch(schema);
    }

    /** Copies all that is left in a reader. */
    public static void copy(ArrowReader reader, Schema schema, BatchSink sink) {
        ArrowImport into = new ArrowImport(schema, sink);
        try {
            // A wrong schema is refused even if no batch follows.
            into.bind(reader.getVectorSchemaRoot(), reader);
            while (reader.loadNextBatch()) {
                into.add(reader.getVectorSchemaRoot(), reader);
            }
        } catch (IOException e) {
            throw new StorageException(
                    "The Arrow input failed after " + into.rowsBefore + " rows: " + e.getMessage(), false, e);
        }
    }

    public static void copy(VectorSchemaRoot root, Schema schema, BatchSink sink) {
        new ArrowImport(schema, sink).add(root, new DictionaryProvider.MapDictionaryProvider());
    }

    void add(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        Map<Integer, Input> inputs = bind(root, dictionaries);
        for (int from = 0; from < root.getRowCount(); from += STEP_ROWS) {
            int count = Math.min(STEP_ROWS, root.getRowCount() - from);
            staged.clear();
            for (int column = 0; column < schema.size(); column++) {
                fill(column, inputs.get(column), from, count);
            }
            sink.add(staged);
            rowsBefore += count;
        }
    }

    private void fill(int column, @Nullable Input input, int from, int count) {
        Vector target = staged.vector(column);
        if (input == null) {
            target.addNulls(count);
            return;
        }
        boolean direct = input.natural.type().equals(target.type());
        Vector filling = direct ? target : input.natural;
        try {
            filling.clear();
            if (input.dictionary == null) {
                values.append(input.vector, from, count, filling);
            } else {
                lookUp((BaseIntVector) input.vector, from, count, input.dictionary, filling);
            }
            filling = target;
            boolean numbersAsTimes =
                    input.natural.type().isInteger() && target.type().isTimestamp();
            for (int row = 0; !direct && row < count; row++) {
                if (numbersAsTimes && !input.natural.isNull(row)) {
                    EpochNanos.checkWritten(Values.stored(input.natural, row));
                }
                Values.convert(input.natural, row, target);
            }
        } catch (InvalidInputException e) {
            throw new InvalidInputException(
                    "Row " + (rowsBefore + filling.size() + 1) + ", column '"
                            + schema.column(column).name() + "': " + e.getMessage(),
                    e);
        }
    }

    private static void lookUp(BaseIntVector codes, int from, int count, Vector dictionary, Vector target) {
        for (int row = from; row < from + count; row++) {
            if (codes.isNull(row)) {
                target.addNull();
                continue;
            }
            long code = codes.getValueAsLong(row);
            if (code < 0 || code >= dictionary.size()) {
                throw new InvalidInputException(
                        "the index " + code + " is beyond its dictionary of " + dictionary.size());
            }
            target.append(dictionary, (int) code, 1);
        }
    }

    /** The input for each of the table's columns that has one, by position. */
    private Map<Integer, Input> bind(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        Map<Integer, Input> inputs = new HashMap<>();
        Set<Integer> named = new HashSet<>();
        for (FieldVector vector : root.getFieldVectors()) {
            if (TableSpec.DATE.equalsIgnoreCase(vector.getName())) {
                throw new InvalidInputException("Column 'date' is derived from the time column; leave it out");
            }
            int column = schema.indexOf(vector.getName());
            if (!named.add(column)) {
                throw new InvalidInputException("Column '" + vector.getName() + "' is given twice");
            } else if (vector.getValueCount() < root.getRowCount()) {
                throw new InvalidInputException("Column '" + vector.getName() + "' has " + vector.getValueCount()
                        + " values in a batch of " + root.getRowCount() + " rows");
            } else if (!(vector instanceof NullVector)) {
                inputs.put(column, bind(vector, schema.column(column), dictionaries));
            }
        }
        for (int column = 0; column < schema.size(); column++) {
            if (!named.contains(column) && !schema.column(column).nullable()) {
                throw new InvalidInputException("Column '"
                        + schema.column(column).name() + "' is missing, and is not nullable; the table has " + schema);
            }
        }
        return inputs;
    }

    private Input bind(FieldVector vector, Column column, DictionaryProvider dictionaries) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        Dictionary dictionary = encoding == null ? null : dictionaries.lookup(encoding.getId());
        if (encoding != null && dictionary == null) {
            throw new InvalidInputException("Column '" + column.name()
                    + "' is dictionary-encoded; pass an ArrowReader, which carries its dictionaries");
        }
        FieldVector typed = dictionary == null ? vector : dictionary.getVector();
        ColumnType natural = ArrowTypes.fromArrow(typed.getField().getType())
                .filter(type -> converts(type, column.type()))
                .orElseThrow(() -> new InvalidInputException(
                        "Column '" + column.name() + "' is " + column.type() + " in the table, and cannot take Arrow's "
                                + typed.getField().getType()));
        Vector entries = dictionary == null ? null : Vector.of(natural);
        if (entries != null && typed.getValueCount() > 0) {
            values.append(typed, 0, typed.getValueCount(), entries);
        }
        return new Input(vector, Vector.of(natural), entries);
    }

    /** Whether some values of one type may fit the other. Other engines show nanosecond times as int64. */
    private static boolean converts(ColumnType from, ColumnType to) {
        return from.equals(to)
                || (from.isNumeric() && to.isNumeric())
                || (from.isTimestamp() && to.isTimestamp())
                || (from.equals(ColumnType.INT64) && to.equals(ColumnType.TIMESTAMP_NS));
    }
}

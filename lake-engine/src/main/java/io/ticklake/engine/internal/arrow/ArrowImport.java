package io.ticklake.engine.internal.arrow;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.write.ColumnBinding;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BatchSink;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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
    private final ArrowValues values = new ArrowValues();
    private @Nullable ColumnBinding binding;
    private Batch staged;
    private long rowsBefore;

    /** One Arrow column: the type that its values have as they are, and its dictionary if it has one. */
    private record Input(
            FieldVector vector, Column column, @Nullable Vector dictionary) {}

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
            into.bind(into.inputsOf(reader.getVectorSchemaRoot(), reader));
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
        List<Input> inputs = inputsOf(root, dictionaries);
        List<Column> columns = inputs.stream().map(Input::column).toList();
        if (binding == null || !staged.schema().columns().equals(columns)) {
            binding = bind(inputs);
            staged = new Batch(new Schema(columns));
        }
        for (int from = 0; from < root.getRowCount(); from += STEP_ROWS) {
            int count = Math.min(STEP_ROWS, root.getRowCount() - from);
            staged.clear();
            for (int column = 0; column < inputs.size(); column++) {
                fill(inputs.get(column), from, count, staged.vector(column));
            }
            sink.add(binding.convert(staged));
            rowsBefore += count;
        }
    }

    private ColumnBinding bind(List<Input> inputs) {
        return new ColumnBinding(inputs.stream().map(Input::column).toList(), schema);
    }

    private void fill(Input input, int from, int count, Vector target) {
        try {
            if (input.vector instanceof NullVector) {
                target.addNulls(count);
            } else if (input.dictionary == null) {
                values.append(input.vector, from, count, target);
            } else {
                lookUp((BaseIntVector) input.vector, from, count, input.dictionary, target);
            }
        } catch (InvalidInputException e) {
            throw new InvalidInputException(
                    "Row " + (rowsBefore + target.size() + 1) + ", column '" + input.column.name() + "': "
                            + e.getMessage(),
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

    private List<Input> inputsOf(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        List<Input> inputs = new ArrayList<>();
        Set<Column> named = new HashSet<>();
        for (FieldVector vector : root.getFieldVectors()) {
            Column column = ColumnBinding.columnFor(vector.getName(), schema);
            if (!named.add(column)) {
                throw new InvalidInputException("Column '" + vector.getName() + "' is given twice");
            } else if (vector.getValueCount() < root.getRowCount()) {
                throw new InvalidInputException("Column '" + vector.getName() + "' has " + vector.getValueCount()
                        + " values in a batch of " + root.getRowCount() + " rows");
            }
            inputs.add(
                    vector instanceof NullVector
                            ? new Input(vector, column, null)
                            : inputOf(vector, column, dictionaries));
        }
        return inputs;
    }

    private Input inputOf(FieldVector vector, Column column, DictionaryProvider dictionaries) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        Dictionary dictionary = encoding == null ? null : dictionaries.lookup(encoding.getId());
        if (encoding != null && dictionary == null) {
            throw new InvalidInputException("Column '" + column.name()
                    + "' is dictionary-encoded; pass an ArrowReader, which carries its dictionaries");
        }
        FieldVector typed = dictionary == null ? vector : dictionary.getVector();
        ColumnType natural = ArrowTypes.fromArrow(typed.getField().getType())
                .filter(type -> ColumnBinding.converts(type, column.type()))
                .orElseThrow(() -> new InvalidInputException(
                        "Column '" + column.name() + "' is " + column.type() + " in the table, and cannot take Arrow's "
                                + typed.getField().getType()));
        Vector entries = dictionary == null ? null : Vector.of(natural);
        if (entries != null && typed.getValueCount() > 0) {
            values.append(typed, 0, typed.getValueCount(), entries);
        }
        return new Input(vector, new Column(column.name(), natural, column.nullable()), entries);
    }
}

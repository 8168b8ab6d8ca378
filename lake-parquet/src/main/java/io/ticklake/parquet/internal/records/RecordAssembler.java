package io.ticklake.parquet.internal.records;

import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.Allowance;
import io.ticklake.parquet.internal.read.NestedColumns;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Builds the records that {@link RecordReader} describes from their columns, top down. A field's first leaf says by its
 * levels whether the field is there, and whether it repeats. A field that is absent has one entry in each of its leaves.
 */
final class RecordAssembler {
    // Roughly what each takes on the heap: while its record is built, and in what a caller keeps of it.
    private static final int GROUP_BYTES = 160;
    private static final int VALUE_BYTES = 32;

    private final List<RecordField> fields;
    private final NestedColumns.Leaf[] leaves;
    private final List<Integer> usedLeaves = new ArrayList<>();
    private final Allowance allRecords = new Allowance("its records");
    private Allowance oneRecord = allRecords;

    /** Reads these top-level fields, in the schema's order. */
    RecordAssembler(List<RecordField> fields, NestedColumns columns) {
        this.fields = fields;
        this.leaves = new NestedColumns.Leaf
                [fields.isEmpty() ? 0 : fields.get(fields.size() - 1).endLeaf()];
        fields.forEach(field -> openLeaves(field, columns));
    }

    /** Moves to a row group, and returns how many entries its records take in all. */
    double start(RowGroup group) {
        double entries = 0;
        for (int leaf : usedLeaves) {
            ColumnMetaData chunk = leaf < group.columns.size() ? group.columns.get(leaf).meta_data : null;
            if (chunk == null) {
                throw new CorruptDataException("a row group lacks " + leaves[leaf]);
            }
            leaves[leaf].start(chunk);
            entries += (double) Math.max(0, chunk.num_values);
        }
        return entries;
    }

    Map<String, Object> next() {
        oneRecord = new Allowance("one of its records");
        return group(fields);
    }

    /** Refuses a row group that holds more than the records that were read. */
    void finish() {
        for (int leaf : usedLeaves) {
            if (leaves[leaf].hasEntry()) {
                throw new CorruptDataException(leaves[leaf] + " goes on after the last row");
            }
        }
    }

    private void openLeaves(RecordField field, NestedColumns columns) {
        if (field.children().isEmpty()) {
            leaves[field.firstLeaf()] = columns.leaf(field.element(), field.repetition(), field.definition());
            usedLeaves.add(field.firstLeaf());
        }
        field.children().forEach(child -> openLeaves(child, columns));
    }

    private Map<String, Object> group(List<RecordField> children) {
        oneRecord.take(GROUP_BYTES);
        Map<String, Object> group = new LinkedHashMap<>();
        for (RecordField child : children) {
            Object value = child.isRepeated() ? repeated(child) : skipIfAbsent(child) ? null : value(child);
            if (value != null) {
                group.put(child.name(), value);
            }
        }
        return group;
    }

    private List<Object> repeated(RecordField field) {
        List<Object> values = new ArrayList<>();
        oneRecord.take(VALUE_BYTES);
        if (!skipIfAbsent(field)) {
            do {
                values.add(value(field));
            } while (leaves[field.firstLeaf()].repetition() == field.repetition());
        }
        return values;
    }

    private boolean skipIfAbsent(RecordField field) {
        if (field.isRequired() || leaves[field.firstLeaf()].definition() >= field.definition()) {
            return false;
        }
        for (int leaf = field.firstLeaf(); leaf < field.endLeaf(); leaf++) {
            leaves[leaf].skip(field.definition() - 1);
        }
        return true;
    }

    private Object value(RecordField field) {
        if (field.children().isEmpty()) {
            Object value = leaves[field.firstLeaf()].take();
            long bytes = VALUE_BYTES + (value instanceof String text ? text.length() : 0L);
            oneRecord.take(bytes);
            allRecords.take(bytes);
            return value;
        } else if (field.isMap()) {
            return map(field.children().get(0));
        }
        return field.isList() ? list(field.children().get(0)) : group(field.children());
    }

    private Map<String, @Nullable Object> map(RecordField pair) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (Object entry : repeated(pair)) {
            map.put(String.valueOf(partOf(entry, pair, 0)), partOf(entry, pair, 1));
        }
        return map;
    }

    /** The standard form wraps each element in a group of one field; an older one repeats the element itself. */
    private List<?> list(RecordField element) {
        List<Object> entries = repeated(element);
        return element.children().size() == 1 && !element.isList()
                ? entries.stream().map(entry -> partOf(entry, element, 0)).toList()
                : entries;
    }

    private static @Nullable Object partOf(Object entry, RecordField group, int child) {
        return ((Map<?, ?>) entry).get(group.children().get(child).name());
    }
}

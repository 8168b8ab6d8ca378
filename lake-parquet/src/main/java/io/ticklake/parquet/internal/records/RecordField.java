package io.ticklake.parquet.internal.records;

import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.FormatLimits;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * A node of a stored schema.
 *
 * @param repetition how many of the fields from the root down to this one are repeated
 * @param definition how many of them are repeated or optional
 * @param firstLeaf the place of its first leaf among a row group's chunks
 * @param endLeaf the place after that of its last
 */
record RecordField(
        SchemaElement element, List<RecordField> children, int repetition, int definition, int firstLeaf, int endLeaf) {
    private static final int MAX_DEPTH = 100;

    /** Statistics that are stored as structs take three leaves for each column of a table. */
    private static final int MAX_FIELDS = 4 * FormatLimits.MAX_COLUMNS;

    /** The top-level fields of a schema, which a footer lists depth first. */
    static List<RecordField> topLevelOf(List<SchemaElement> elements) {
        if (elements.isEmpty() || elements.size() > MAX_FIELDS) {
            throw new CorruptDataException("its schema has " + elements.size() + " fields, not 1 to " + MAX_FIELDS);
        }
        Iterator<SchemaElement> rest = elements.iterator();
        return childrenOf(rest.next(), rest, 0, 0, 0, 0);
    }

    String name() {
        return element.name;
    }

    boolean isRepeated() {
        return element.repetition_type == FieldRepetitionType.REPEATED;
    }

    boolean isRequired() {
        return element.repetition_type == FieldRepetitionType.REQUIRED;
    }

    boolean isMap() {
        return (element.converted_type == ConvertedType.MAP
                        || (element.isSetLogicalType() && element.logicalType.isSetMAP()))
                && wrapsRepeated()
                && children.get(0).children.size() == 2;
    }

    boolean isList() {
        return (element.converted_type == ConvertedType.LIST
                        || (element.isSetLogicalType() && element.logicalType.isSetLIST()))
                && wrapsRepeated();
    }

    private boolean wrapsRepeated() {
        return children.size() == 1 && children.get(0).isRepeated();
    }

    private static List<RecordField> childrenOf(
            SchemaElement parent,
            Iterator<SchemaElement> rest,
            int depth,
            int repetition,
            int definition,
            int firstLeaf) {
        if (depth > MAX_DEPTH) {
            throw new CorruptDataException("its schema is nested over " + MAX_DEPTH + " deep");
        }
        List<RecordField> fields = new ArrayList<>();
        int leaf = firstLeaf;
        for (int i = 0; i < parent.num_children; i++) {
            if (!rest.hasNext()) {
                throw new CorruptDataException("its schema ends within '" + parent.name + "'");
            }
            SchemaElement element = rest.next();
            int repeated = repetition + (element.repetition_type == FieldRepetitionType.REPEATED ? 1 : 0);
            int defined = definition + (element.repetition_type == FieldRepetitionType.REQUIRED ? 0 : 1);
            List<RecordField> children = childrenOf(element, rest, depth + 1, repeated, defined, leaf);
            int end = children.isEmpty()
                    ? leaf + (element.isSetType() ? 1 : 0)
                    : children.get(children.size() - 1).endLeaf;
            // An empty group has no column that could say where it is.
            if (end > leaf) {
                fields.add(new RecordField(element, children, repeated, defined, leaf, end));
            }
            leaf = end;
        }
        return fields;
    }
}

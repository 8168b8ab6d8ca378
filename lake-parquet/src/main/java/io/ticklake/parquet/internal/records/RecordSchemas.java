package io.ticklake.parquet.internal.records;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** Turns parquet-java's tree of types into the footer's depth-first list. */
final class RecordSchemas {
    private RecordSchemas() {}

    static List<SchemaElement> flatten(MessageType schema) {
        List<SchemaElement> elements = new ArrayList<>();
        elements.add(new SchemaElement(schema.getName()).setNum_children(schema.getFieldCount()));
        schema.getFields().forEach(field -> flatten(field, elements));
        return elements;
    }

    static org.apache.parquet.format.Type physicalType(PrimitiveType type) {
        PrimitiveTypeName name = type.getPrimitiveTypeName();
        return org.apache.parquet.format.Type.valueOf(name == PrimitiveTypeName.BINARY ? "BYTE_ARRAY" : name.name());
    }

    static boolean isMap(Type type) {
        return type.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation;
    }

    static boolean isList(Type type) {
        return type.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation;
    }

    private static void flatten(Type type, List<SchemaElement> elements) {
        SchemaElement element = new SchemaElement(type.getName())
                .setRepetition_type(
                        FieldRepetitionType.valueOf(type.getRepetition().name()));
        elements.add(element);
        if (isMap(type) || isList(type)) {
            element.setConverted_type(isMap(type) ? ConvertedType.MAP : ConvertedType.LIST);
        } else if (LogicalTypeAnnotation.stringType().equals(type.getLogicalTypeAnnotation())) {
            element.setConverted_type(ConvertedType.UTF8);
        }
        if (type instanceof GroupType group) {
            element.setNum_children(group.getFieldCount());
            group.getFields().forEach(field -> flatten(field, elements));
        } else {
            element.setType(physicalType(type.asPrimitiveType()));
        }
    }
}

package io.ticklake.parquet.internal.records;

import io.ticklake.error.CorruptDataException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A schema as parquet-java's tree of types, and as the footer's depth-first list. */
final class RecordSchemas {
    private static final int MAX_DEPTH = 100;

    private RecordSchemas() {}

    static List<SchemaElement> flatten(MessageType schema) {
        List<SchemaElement> elements = new ArrayList<>();
        elements.add(new SchemaElement(schema.getName()).setNum_children(schema.getFieldCount()));
        schema.getFields().forEach(field -> flatten(field, elements));
        return elements;
    }

    static MessageType parse(List<SchemaElement> elements) {
        Iterator<SchemaElement> rest = elements.iterator();
        SchemaElement root = rest.next();
        return new MessageType(root.getName(), children(root, rest, 0));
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

    private static List<Type> children(SchemaElement parent, Iterator<SchemaElement> rest, int depth) {
        if (depth > MAX_DEPTH) {
            throw new CorruptDataException("its schema is nested over " + MAX_DEPTH + " deep");
        }
        List<Type> fields = new ArrayList<>();
        for (int i = 0; i < parent.getNum_children(); i++) {
            SchemaElement element = rest.next();
            Type.Repetition repetition =
                    Type.Repetition.valueOf(element.getRepetition_type().name());
            if (element.isSetType()) {
                String name = element.getType().name();
                fields.add(Types.primitive(
                                name.equals("BYTE_ARRAY") ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(name),
                                repetition)
                        .length(element.getType_length())
                        .as(annotation(element))
                        .named(element.getName()));
            } else {
                fields.add(Types.buildGroup(repetition)
                        .as(annotation(element))
                        .addFields(children(element, rest, depth + 1).toArray(Type[]::new))
                        .named(element.getName()));
            }
        }
        return fields;
    }

    /** Only the annotations that change how {@link RecordAssembler} shows a value. */
    private static @Nullable LogicalTypeAnnotation annotation(SchemaElement element) {
        LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        ConvertedType converted = element.getConverted_type();
        if (converted == ConvertedType.MAP || logical.isSetMAP()) {
            return LogicalTypeAnnotation.mapType();
        } else if (converted == ConvertedType.LIST || logical.isSetLIST()) {
            return LogicalTypeAnnotation.listType();
        } else if (converted == ConvertedType.DATE || logical.isSetDATE()) {
            return LogicalTypeAnnotation.dateType();
        } else if (logical.isSetDECIMAL()) {
            return LogicalTypeAnnotation.decimalType(
                    logical.getDECIMAL().getScale(), logical.getDECIMAL().getPrecision());
        } else if (converted == ConvertedType.DECIMAL) {
            return LogicalTypeAnnotation.decimalType(element.getScale(), element.getPrecision());
        } else if (logical.isSetTIMESTAMP()) {
            return timestamp(logical.getTIMESTAMP().getUnit().getSetField().name());
        } else if (converted == ConvertedType.TIMESTAMP_MILLIS || converted == ConvertedType.TIMESTAMP_MICROS) {
            return timestamp(converted.name().substring("TIMESTAMP_".length()));
        }
        return null;
    }

    private static LogicalTypeAnnotation timestamp(String unit) {
        return LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.valueOf(unit));
    }
}

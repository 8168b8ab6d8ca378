package io.ticklake.parquet.internal.records;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Builds the records that {@link RecordReader} describes from parquet-java's callbacks. */
final class RecordAssembler extends RecordMaterializer<Map<String, Object>> {
    private final Group root;

    RecordAssembler(MessageType schema) {
        root = new Group(schema, record -> {});
    }

    @Override
    public Map<String, Object> getCurrentRecord() {
        return root.fields;
    }

    @Override
    public GroupConverter getRootConverter() {
        return root;
    }

    private static final class Group extends GroupConverter {
        private final GroupType type;
        private final Consumer<Object> parent;
        private final List<Converter> children = new ArrayList<>();
        private Map<String, Object> fields = Map.of();

        /** The values of the one repeated field that a list or a map has. */
        private List<Object> repeated = List.of();

        Group(GroupType type, Consumer<Object> parent) {
            this.type = type;
            this.parent = parent;
            for (Type field : type.getFields()) {
                Consumer<Object> sink =
                        isCollection() ? value -> repeated.add(value) : value -> fields.put(field.getName(), value);
                children.add(
                        field instanceof GroupType group
                                ? new Group(group, sink)
                                : new Leaf(field.asPrimitiveType(), sink));
            }
        }

        @Override
        public Converter getConverter(int index) {
            return children.get(index);
        }

        @Override
        public void start() {
            if (isCollection()) {
                repeated = new ArrayList<>();
            } else {
                fields = new LinkedHashMap<>();
            }
        }

        @Override
        public void end() {
            parent.accept(RecordSchemas.isMap(type) ? toMap() : RecordSchemas.isList(type) ? toList() : fields);
        }

        private boolean isCollection() {
            return RecordSchemas.isMap(type) || RecordSchemas.isList(type);
        }

        private Map<String, @Nullable Object> toMap() {
            GroupType pair = type.getType(0).asGroupType();
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            for (Object entry : repeated) {
                Map<?, ?> both = (Map<?, ?>) entry;
                map.put(String.valueOf(both.get(pair.getFieldName(0))), both.get(pair.getFieldName(1)));
            }
            return map;
        }

        /** The standard form wraps each element in a group of one field; an older one repeats the element itself. */
        private List<?> toList() {
            return type.getType(0) instanceof GroupType wrapper && wrapper.getFieldCount() == 1
                    ? repeated.stream()
                            .map(element -> ((Map<?, ?>) element).get(wrapper.getFieldName(0)))
                            .toList()
                    : repeated;
        }
    }

    private static final class Leaf extends PrimitiveConverter {
        private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

        private final PrimitiveType type;
        private final Consumer<Object> parent;

        Leaf(PrimitiveType type, Consumer<Object> parent) {
            this.type = type;
            this.parent = parent;
        }

        @Override
        public void addBoolean(boolean value) {
            parent.accept(value);
        }

        @Override
        public void addFloat(float value) {
            parent.accept((double) value);
        }

        @Override
        public void addDouble(double value) {
            parent.accept(value);
        }

        @Override
        public void addInt(int value) {
            addLong(value);
        }

        @Override
        public void addLong(long value) {
            LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
            if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
                parent.accept(BigDecimal.valueOf(value, decimal.getScale()));
            } else if (meaning instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time) {
                parent.accept(Instant.EPOCH.plus(
                        value, ChronoUnit.valueOf(time.getUnit().name())));
            } else if (meaning instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
                parent.accept(LocalDate.ofEpochDay(value));
            } else {
                parent.accept(value);
            }
        }

        @Override
        public void addBinary(Binary value) {
            if (type.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
                parent.accept(new BigDecimal(new BigInteger(value.getBytes()), decimal.getScale()));
            } else if (type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96) {
                ByteBuffer nanosThenDay = ByteBuffer.wrap(value.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
                parent.accept(Instant.EPOCH
                        .plusNanos(nanosThenDay.getLong())
                        .plus(nanosThenDay.getInt() - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS));
            } else {
                parent.accept(value.toStringUsingUTF8());
            }
        }
    }
}

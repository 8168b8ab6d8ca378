package io.ticklake.importer.internal.hdf5;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jhdf.object.datatype.BitField;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import io.jhdf.object.datatype.StringData;
import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values of one fixed-size type that lie at the same offset in each row of a dataset. NaN is pandas' null. */
record Packed(Slabs slabs, int offset, DataType type) {
    private static final long NOT_A_TIME = Long.MIN_VALUE;
    private static final Map<String, Long> MICROS_PER_UNIT = Map.of("s", 1_000_000L, "ms", 1000L, "us", 1L);

    /**
     * @param dtype what pandas says the values are, which tells times from plain integers
     * @param zone what pandas recorded as the zone of times, which are then stored in UTC
     * @param nullText the text that stands for null, if any does
     */
    FrameColumn column(String name, String dtype, @Nullable Object zone, @Nullable String nullText) {
        if (dtype.startsWith("datetime64")) {
            long factor = MICROS_PER_UNIT.getOrDefault(dtype.replaceAll("^datetime64\\[?|[,\\]].*", ""), 0L);
            ColumnType unit = factor == 0 ? ColumnType.TIMESTAMP_NS : ColumnType.TIMESTAMP_US;
            Field field = new Field(name, unit, zone == null, Field.zoneNamed(Attributes.zoneName(zone)), false, false);
            return column(field, (bytes, at, target) -> {
                if (bytes.getLong(at) == NOT_A_TIME) {
                    target.addNull();
                } else {
                    ((LongVector) target).add(Math.multiplyExact(bytes.getLong(at), Math.max(1, factor)));
                }
            });
        } else if (type instanceof StringData) {
            byte[] absent = nullText == null ? null : nullText.getBytes(UTF_8);
            return column(
                    name,
                    ColumnType.STRING,
                    (bytes, at, target) -> addText(bytes.array(), bytes.arrayOffset() + at, absent, target));
        } else if (type instanceof BitField || dtype.equals("bool")) {
            return column(
                    name,
                    ColumnType.BOOLEAN,
                    (bytes, at, target) -> ((IntVector) target).add(bytes.get(at) == 0 ? 0 : 1));
        } else if (type instanceof FloatingPoint && type.getSize() >= Float.BYTES && type.getSize() <= Double.BYTES) {
            boolean wide = type.getSize() == Double.BYTES;
            return column(name, wide ? ColumnType.DOUBLE : ColumnType.FLOAT, (bytes, at, target) -> {
                double value = wide ? bytes.getDouble(at) : bytes.getFloat(at);
                if (Double.isNaN(value)) {
                    target.addNull();
                } else {
                    Values.addDouble(target, value);
                }
            });
        } else if (type instanceof FixedPoint integer) {
            boolean narrow = type.getSize() < Integer.BYTES || (type.getSize() == Integer.BYTES && integer.isSigned());
            return column(
                    name,
                    narrow ? ColumnType.INT32 : ColumnType.INT64,
                    (bytes, at, target) -> Values.addLong(target, whole(bytes, at, integer.isSigned(), name)));
        }
        throw new UnsupportedFeatureException(
                "column '" + name + "' has the type " + dtype + ", which a table cannot hold");
    }

    private FrameColumn column(String name, ColumnType columnType, Decoder decoder) {
        return column(new Field(name, columnType, false), decoder);
    }

    private FrameColumn column(Field field, Decoder decoder) {
        ByteOrder order = type instanceof OrderedDataType ordered ? ordered.getByteOrder() : ByteOrder.LITTLE_ENDIAN;
        return new FrameColumn(field, (from, count, target) -> {
            ByteBuffer bytes = ByteBuffer.wrap(slabs.read(from, count)).order(order);
            for (int row = 0; row < count; row++) {
                decoder.add(bytes, row * slabs.rowBytes() + offset, target);
            }
        });
    }

    private void addText(byte[] bytes, int at, byte @Nullable [] absent, Vector target) {
        int end = at + type.getSize();
        while (end > at && bytes[end - 1] == 0) {
            end--;
        }
        if (absent != null && Arrays.equals(bytes, at, end, absent, 0, absent.length)) {
            target.addNull();
        } else {
            ((BytesVector) target).add(bytes, at, end - at);
        }
    }

    private long whole(ByteBuffer bytes, int at, boolean signed, String name) {
        long value = switch (type.getSize()) {
            case Byte.BYTES -> bytes.get(at);
            case Short.BYTES -> bytes.getShort(at);
            case Integer.BYTES -> bytes.getInt(at);
            default -> bytes.getLong(at);
        };
        if (!signed && value < 0 && type.getSize() == Long.BYTES) {
            throw new InvalidInputException(
                    "column '" + name + "': " + Long.toUnsignedString(value) + " does not fit int64");
        }
        return signed || value >= 0 ? value : value + (1L << (Byte.SIZE * type.getSize()));
    }

    private interface Decoder {
        void add(ByteBuffer bytes, int at, Vector target);
    }
}

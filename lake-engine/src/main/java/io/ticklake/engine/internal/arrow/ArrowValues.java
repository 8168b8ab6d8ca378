package io.ticklake.engine.internal.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.util.Text;

/**
 * Appends part of an Arrow vector to a vector of the type that {@link ArrowTypes#fromArrow} gives for it. After an {@link
 * InvalidInputException} the target ends just before the bad row. Not thread-safe.
 */
public final class ArrowValues {
    private final Staging values = new Staging();
    private final Staging offsets = new Staging();
    private final Staging validity = new Staging();

    public void append(FieldVector source, int from, int count, Vector target) {
        ArrowType type = source.getField().getType();
        if (source instanceof BaseVariableWidthVector text) {
            appendText(text, from, count, (BytesVector) target);
        } else if (isWordForWord(type)) {
            appendWords(source, from, count, target);
        } else {
            for (int row = from; row < from + count; row++) {
                if (source.isNull(row)) {
                    target.addNull();
                } else {
                    appendOne(source, row, target);
                }
            }
        }
    }

    /** Whether its slots are what our vectors hold. */
    private static boolean isWordForWord(ArrowType type) {
        return switch (type.getTypeID()) {
            case Int -> ((ArrowType.Int) type).getIsSigned();
            case Timestamp -> microsPerUnit((ArrowType.Timestamp) type) == 1;
            case FloatingPoint, Date -> true;
            default -> false;
        };
    }

    private void appendWords(FieldVector source, int from, int count, Vector target) {
        int width = target.type().equals(ColumnType.INT8)
                ? 1
                : target.type().equals(ColumnType.INT16) ? 2 : target.slotBytes();
        byte[] bytes = values.load(source.getDataBuffer(), (long) from * width, count * width);
        int at = target.extend(count);
        if (target instanceof LongVector longs) {
            ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(longs.values(), at, count);
        } else if (width == Integer.BYTES) {
            ByteBuffer.wrap(bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asIntBuffer()
                    .get(((IntVector) target).values(), at, count);
        } else {
            int[] slots = ((IntVector) target).values();
            for (int i = 0; i < count; i++) {
                slots[at + i] = width == 1 ? bytes[i] : (short) Staging.SHORTS.get(bytes, i * Short.BYTES);
            }
        }
        byte[] valid = loadValidity(source, from, count);
        for (int bit = from & 7, end = bit + count; bit < end; bit++) {
            if (valid[bit >>> 3] == -1) {
                bit |= 7;
            } else if (!isSet(valid, bit)) {
                target.setNull(at + bit - (from & 7));
            }
        }
    }

    private void appendText(BaseVariableWidthVector source, int from, int count, BytesVector target) {
        byte[] valid = loadValidity(source, from, count);
        byte[] starts =
                offsets.load(source.getOffsetBuffer(), (long) from * Integer.BYTES, (count + 1) * Integer.BYTES);
        int base = (int) Staging.INTS.get(starts, 0);
        // Trailing nulls of a vector that was filled by hand may have no offsets yet.
        int limit = base;
        for (int i = 1; i <= count; i++) {
            limit = Math.max(limit, (int) Staging.INTS.get(starts, i * Integer.BYTES));
        }
        byte[] bytes = values.load(source.getDataBuffer(), base, limit - base);
        for (int i = 0; i < count; i++) {
            if (isSet(valid, (from & 7) + i)) {
                int start = (int) Staging.INTS.get(starts, i * Integer.BYTES);
                addBytes(bytes, start - base, (int) Staging.INTS.get(starts, (i + 1) * Integer.BYTES) - start, target);
            } else {
                target.addNull();
            }
        }
    }

    private static void appendOne(FieldVector source, int row, Vector target) {
        if (source instanceof BitVector flags) {
            ((IntVector) target).add(flags.get(row));
        } else if (source instanceof UInt8Vector unsigned) {
            Values.add(target, unsigned.getObjectNoOverflow(row));
        } else if (source instanceof BaseIntVector unsigned) {
            Values.addLong(target, unsigned.getValueAsLong(row));
        } else if (source instanceof TimeStampVector times) {
            long factor = microsPerUnit((ArrowType.Timestamp) source.getField().getType());
            if (times.get(row) * factor / factor != times.get(row)) {
                throw new InvalidInputException(times.get(row) + " is too large for "
                        + source.getField().getType());
            }
            ((LongVector) target).add(times.get(row) * factor);
        } else if (source instanceof DecimalVector decimals
                && target instanceof LongVector unscaled
                && fitsNarrow(decimals, row)) {
            unscaled.add(decimals.getDataBuffer().getLong((long) row * DecimalVector.TYPE_WIDTH));
        } else if (source.getObject(row) instanceof Text text) {
            addBytes(text.getBytes(), 0, (int) text.getLength(), (BytesVector) target);
        } else {
            Values.add(target, source.getObject(row));
        }
    }

    /** Arrow does not make a value keep to its vector's precision. */
    private static boolean fitsNarrow(DecimalVector decimals, int row) {
        long low = decimals.getDataBuffer().getLong((long) row * DecimalVector.TYPE_WIDTH);
        long high = decimals.getDataBuffer().getLong((long) row * DecimalVector.TYPE_WIDTH + Long.BYTES);
        long limit = Values.powerOfTen(decimals.getPrecision());
        return high == low >> (Long.SIZE - 1) && low > -limit && low < limit;
    }

    /** Adds a value; each distinct string is checked once, as other readers reject a file with broken UTF-8. */
    private static void addBytes(byte[] bytes, int start, int length, BytesVector target) {
        int known = target.pool().size();
        int id = target.pool().intern(bytes, start, length);
        if (id >= known && target.type().equals(ColumnType.STRING) && !isAscii(bytes, start, length)) {
            try {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, length));
            } catch (CharacterCodingException e) {
                throw new InvalidInputException("the string is not valid UTF-8", e);
            }
        }
        target.addId(id);
    }

    private static boolean isAscii(byte[] bytes, int start, int length) {
        int bits = 0;
        for (int i = start; i < start + length; i++) {
            bits |= bytes[i];
        }
        return bits >= 0;
    }

    /** Nanoseconds count as 1, as they stay nanoseconds. */
    private static long microsPerUnit(ArrowType.Timestamp type) {
        return switch (type.getUnit()) {
            case SECOND -> 1_000_000;
            case MILLISECOND -> 1000;
            case MICROSECOND, NANOSECOND -> 1;
        };
    }

    private byte[] loadValidity(FieldVector source, int from, int count) {
        return validity.load(source.getValidityBuffer(), from / 8, ((from & 7) + count + 7) / 8);
    }

    private static boolean isSet(byte[] bits, int index) {
        return ((bits[index >>> 3] >>> (index & 7)) & 1) != 0;
    }
}

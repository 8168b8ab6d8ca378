package io.ticklake.internal.expr;

import io.ticklake.internal.WideDecimals;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;

/** Copies a register, none of whose rows has failed, to the end of a vector. */
final class Output {
    private final Register result;
    private final byte[] encoded = new byte[WideDecimals.BYTES];

    /** Text goes through a vector over the program's pool, so that the target copies each entry once. */
    private final Vector sharedText;

    Output(Register result) {
        this.result = result;
        sharedText = Vector.of(result.type);
    }

    void append(int count, Vector target) {
        if (result.wide) {
            appendWide(count, (BytesVector) target);
        } else if (sharedText instanceof BytesVector text) {
            text.share(result.texts);
            appendSlots(count, text);
            target.append(text, 0, count);
        } else {
            appendSlots(count, target);
        }
    }

    private void appendSlots(int count, Vector target) {
        long[] values = result.values;
        int at = target.extend(count);
        if (target instanceof LongVector longs) {
            System.arraycopy(values, 0, longs.values(), at, count);
        } else if (target instanceof IntVector floats && result.type.isFloatingPoint()) {
            for (int i = 0; i < count; i++) {
                floats.values()[at + i] = Float.floatToRawIntBits((float) Register.real(values[i]));
            }
        } else {
            int[] slots = target instanceof IntVector ints ? ints.values() : ((BytesVector) target).ids();
            for (int i = 0; i < count; i++) {
                slots[at + i] = (int) values[i];
            }
        }
        if (result.hasMarks(count)) {
            for (int i = 0; i < count; i++) {
                if (result.states[i] != 0) {
                    target.setNull(at + i);
                }
            }
        }
    }

    private void appendWide(int count, BytesVector target) {
        for (int i = 0; i < count; i++) {
            if (result.states[i] == 0) {
                Int128.encode(result.highs[i], result.values[i], encoded);
                target.add(encoded);
            } else {
                target.addNull();
            }
        }
    }
}

package io.ticklake.internal.expr;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The loop of {@code prev} or {@code fill}, with the last value of each series. */
final class LookBack implements Program.Loop {
    private final Register operand;
    private final boolean skipsNulls;
    private final Input input;
    private long[] lastValues = {};
    private long[] lastHighs = {};
    private byte[] lastStates = {};

    LookBack(Register operand, boolean skipsNulls, Input input, Texts texts) {
        this.operand = operand;
        this.skipsNulls = skipsNulls;
        this.input = input;
        if (operand.isText()) {
            texts.register(this::renumber);
        }
    }

    @Override
    public void run(Register out, int count) {
        int[] series = input.seriesOfRow();
        int from = input.from();
        makeRoom(series, from, count);
        if (skipsNulls) {
            fill(series, from, out, count);
        } else {
            previous(series, from, out, count);
        }
    }

    long heldBytes() {
        return (long) Long.BYTES * (lastValues.length + lastHighs.length) + lastStates.length;
    }

    boolean holdsText() {
        return operand.isText();
    }

    private void previous(int[] series, int from, Register out, int count) {
        for (int i = 0; i < count; i++) {
            recall(series[from + i], out, i);
            remember(series[from + i], i);
        }
    }

    private void fill(int[] series, int from, Register out, int count) {
        for (int i = 0; i < count; i++) {
            if (operand.states[i] != Register.NULL) {
                remember(series[from + i], i);
            }
            recall(series[from + i], out, i);
        }
    }

    private void remember(int series, int row) {
        lastValues[series] = operand.values[row];
        lastStates[series] = operand.states[row];
        if (operand.wide) {
            lastHighs[series] = operand.highs[row];
        }
    }

    private void recall(int series, Register out, int row) {
        out.values[row] = lastValues[series];
        out.states[row] = lastStates[series];
        if (operand.wide) {
            out.highs[row] = lastHighs[series];
        }
    }

    private void makeRoom(int[] series, int from, int count) {
        int highest = 0;
        for (int i = 0; i < count; i++) {
            highest = Math.max(highest, series[from + i]);
        }
        int known = lastStates.length;
        if (highest >= known) {
            int room = Math.max(highest + 1, known + known / 2);
            lastValues = Arrays.copyOf(lastValues, room);
            lastHighs = Arrays.copyOf(lastHighs, operand.wide ? room : 0);
            lastStates = Arrays.copyOf(lastStates, room);
            Arrays.fill(lastStates, known, room, Register.NULL);
        }
    }

    private void renumber(IntUnaryOperator newId) {
        for (int id = 0; id < lastStates.length; id++) {
            if (lastStates[id] == 0) {
                lastValues[id] = newId.applyAsInt((int) lastValues[id]);
            }
        }
    }
}

package io.ticklake.importer.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.importer.internal.value.Cells;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * Rows of a format that stores types. A value that is not already of its column's type goes by way of its text, so one
 * set of conversions serves all formats.
 *
 * @param places where each row is in the file
 */
public record TypedRows(List<Vector> vectors, IntFunction<String> places, Map<Integer, String> misshapen)
        implements RawRows {
    /** Appends the label at each code's place. A code that is null or negative gives null. */
    public static void lookUp(Vector codes, Vector labels, Vector target) {
        for (int row = 0; row < codes.size(); row++) {
            long code = Values.stored(codes, row);
            if (code < 0 || codes.isNull(row)) {
                target.addNull();
            } else {
                target.append(labels, (int) Objects.checkIndex(code, labels.size()), 1);
            }
        }
    }

    @Override
    public int size() {
        return vectors.get(0).size();
    }

    @Override
    public Cells text(int field) {
        Vector vector = vectors.get(field);
        StringBuilder text = new StringBuilder();
        int[] bounds = new int[size() + 1];
        boolean[] verbatim = new boolean[size()];
        for (int row = 0; row < size(); row++) {
            verbatim[row] = !vector.isNull(row);
            spell(vector, row, text);
            bounds[row + 1] = text.length();
        }
        return new Cells(text.toString().toCharArray(), bounds, verbatim, 0, 1);
    }

    @Override
    public Vector vector(int field) {
        return vectors.get(field);
    }

    @Override
    public String place(int row) {
        return places.apply(row);
    }

    @Override
    public List<String> cells(int row) {
        return vectors.stream()
                .map(vector -> spell(vector, row, new StringBuilder()).toString())
                .toList();
    }

    private static StringBuilder spell(Vector vector, int row, StringBuilder text) {
        if (vector.isNull(row)) {
            return text;
        }
        return switch (vector.type().kind()) {
            case INT8, INT16, INT32, INT64 -> text.append(Values.stored(vector, row));
            case DOUBLE -> text.append(Double.longBitsToDouble(Values.stored(vector, row)));
            case BINARY ->
                text.append(textOrHex(((BytesVector) vector).pool().copyOf(((BytesVector) vector).ids()[row])));
            default -> text.append(Values.get(vector, row));
        };
    }

    /** Old writers store text as bytes without saying so. Other bytes would lose their value as text. */
    private static String textOrHex(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return Arrays.equals(bytes, text.getBytes(UTF_8))
                ? text
                : HexFormat.of().formatHex(bytes);
    }
}

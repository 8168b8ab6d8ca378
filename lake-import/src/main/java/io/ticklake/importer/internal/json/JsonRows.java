package io.ticklake.importer.internal.json;

import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.internal.batch.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parsed lines, as the text of each key's values. A string counts verbatim, a number has the digits that it was written
 * with, and a null or a missing key is an empty cell. It is filled by one thread, and then only read.
 */
final class JsonRows implements RawRows {
    private final List<String> keys = new ArrayList<>();
    private final List<KeyCells> columns = new ArrayList<>();
    private final Map<Integer, String> misshapen = new HashMap<>();
    private final Map<Integer, String> badLines = new HashMap<>();
    private long[] lineNumbers = new long[16];
    private int size;

    /** One key's cells, laid out as {@link Cells} takes them. Rows from {@code rows} on have no value. */
    private static final class KeyCells {
        char[] chars = {};
        int[] bounds = {0};
        boolean[] verbatim = {};
        int rows;

        void add(int row, char[] text, int offset, int length, boolean string) {
            int end = bounds[rows];
            if (row >= verbatim.length) {
                verbatim = Arrays.copyOf(verbatim, 2 * row + 1);
                bounds = Arrays.copyOf(bounds, 2 * row + 2);
            }
            if (end + length > chars.length) {
                chars = Arrays.copyOf(chars, Math.max(2 * chars.length, end + length));
            }
            System.arraycopy(text, offset, chars, end, length);
            Arrays.fill(bounds, rows + 1, row + 1, end);
            bounds[row + 1] = end + length;
            verbatim[row] = string;
            rows = row + 1;
        }

        void drop(int row) {
            if (rows > row) {
                rows = row;
                verbatim[row] = false;
            }
        }

        Cells cells(int allRows) {
            if (rows == allRows) {
                return new Cells(chars, bounds, verbatim, 0, 1);
            }
            int[] padded = Arrays.copyOf(bounds, allRows + 1);
            Arrays.fill(padded, rows, allRows + 1, bounds[rows]);
            return new Cells(chars, padded, Arrays.copyOf(verbatim, allRows), 0, 1);
        }
    }

    JsonRows(Collection<String> knownKeys) {
        knownKeys.forEach(this::addKey);
    }

    List<String> keys() {
        return keys;
    }

    void addKey(String key) {
        keys.add(key);
        columns.add(new KeyCells());
    }

    void beginRow(long lineNumber) {
        if (size == lineNumbers.length) {
            lineNumbers = Arrays.copyOf(lineNumbers, 2 * size);
        }
        lineNumbers[size++] = lineNumber;
    }

    /** Gives the last row a value; false if it has one for this field already. */
    boolean add(int field, char[] text, int offset, int length, boolean string) {
        KeyCells values = columns.get(field);
        if (values.rows == size) {
            return false;
        }
        values.add(size - 1, text, offset, length, string);
        return true;
    }

    /** Makes the last row a misshapen one without values, and drops the keys that came after the first so many. */
    void spoilRow(String problem, String line, int keptKeys) {
        keys.subList(keptKeys, keys.size()).clear();
        columns.subList(keptKeys, columns.size()).clear();
        columns.forEach(values -> values.drop(size - 1));
        misshapen.put(size - 1, problem);
        badLines.put(size - 1, line.strip());
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Cells text(int field) {
        return columns.get(field).cells(size);
    }

    @Override
    public @Nullable Vector vector(int field) {
        return null;
    }

    @Override
    public String place(int row) {
        return "line " + lineNumbers[row];
    }

    @Override
    public List<String> cells(int row) {
        String bad = badLines.get(row);
        if (bad != null) {
            return List.of(bad);
        }
        return columns.stream()
                .map(values -> row < values.rows
                        ? new String(values.chars, values.bounds[row], values.bounds[row + 1] - values.bounds[row])
                        : "")
                .toList();
    }

    @Override
    public Map<Integer, String> misshapen() {
        return misshapen;
    }
}

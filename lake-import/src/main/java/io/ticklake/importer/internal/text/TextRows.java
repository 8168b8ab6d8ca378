package io.ticklake.importer.internal.text;

import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.internal.batch.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tokenized records, all brought to the header's width so that a column is a fixed stride through the cells. */
final class TextRows implements RawRows {
    private final Tokenizer tokens;
    private final int[] records;
    private final Header header;
    private final Map<Integer, String> misshapen = new HashMap<>();
    private char[] chars;
    private int[] bounds;
    private boolean[] verbatim;

    /** All of the records. */
    TextRows(Tokenizer tokens, Header header) {
        this(tokens, IntStream.range(0, tokens.records).toArray(), header);
    }

    /** The records of these numbers. */
    TextRows(Tokenizer tokens, int[] records, Header header) {
        this.tokens = tokens;
        this.records = records;
        this.header = header;
        this.chars = tokens.chars;
        this.bounds = tokens.bounds;
        this.verbatim = tokens.quoted;
        boolean regular = records.length == tokens.records;
        for (int record : records) {
            regular &= tokens.width(record) == header.width();
        }
        if (!regular) {
            reshape();
        }
        if (header.quotesEverything()) {
            // Then a quote says nothing about its cell.
            verbatim = new boolean[verbatim.length];
        }
    }

    @Override
    public int size() {
        return records.length;
    }

    @Override
    public Cells text(int field) {
        return new Cells(chars, bounds, verbatim, header.tagCells() + field, header.width());
    }

    @Override
    public @Nullable Vector vector(int field) {
        return null;
    }

    @Override
    public String place(int row) {
        return "line " + tokens.lineNumber(records[row]);
    }

    @Override
    public List<String> cells(int row) {
        return tokens.line(records[row]).cells();
    }

    @Override
    public boolean isDelimitedText() {
        return true;
    }

    @Override
    public Map<Integer, String> misshapen() {
        return misshapen;
    }

    /** Copies the cells, filling short records and cutting long ones. Only blank cells may be cut unnoticed. */
    private void reshape() {
        int width = header.width();
        chars = new char[tokens.chars.length];
        bounds = new int[records.length * width + 1];
        verbatim = new boolean[records.length * width];
        for (int row = 0; row < records.length; row++) {
            int from = tokens.firstCells[records[row]];
            int found = tokens.width(records[row]);
            int kept = Math.min(found, width);
            int shift = bounds[row * width] - tokens.bounds[from];
            int end = tokens.bounds[from + kept];
            System.arraycopy(tokens.chars, tokens.bounds[from], chars, bounds[row * width], end - tokens.bounds[from]);
            System.arraycopy(tokens.quoted, from, verbatim, row * width, kept);
            for (int cell = 1; cell <= width; cell++) {
                bounds[row * width + cell] = tokens.bounds[from + Math.min(cell, kept)] + shift;
            }
            while (end < tokens.bounds[from + found] && Cells.isPadding(tokens.chars[end])) {
                end++;
            }
            if (found < width || end < tokens.bounds[from + found]) {
                misshapen.put(row, "it has " + found + (found == 1 ? " field" : " fields") + ", not " + width);
            }
        }
    }
}

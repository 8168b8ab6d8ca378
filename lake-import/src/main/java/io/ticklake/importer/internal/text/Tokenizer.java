package io.ticklake.importer.internal.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.value.Cells;
import java.io.CharArrayReader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects the cells that FastCSV finds, end to end in one array, with no string per cell. Blank records are dropped.
 * It is used once, and then holds the result.
 */
final class Tokenizer extends CsvCallbackHandler<Tokenizer> {
    /** How many lines are searched for the header and the first row. */
    static final int FIRST_LINES = 100;

    char[] chars = {};
    /** Cell {@code i} is {@code chars[bounds[i]..bounds[i + 1])}. */
    int[] bounds = new int[1];

    boolean[] quoted = {};
    int records;
    /** Record {@code r} is the cells from {@code firstCells[r]} up to {@code firstCells[r + 1]}. */
    int[] firstCells = new int[1];

    private int[] lineOffsets = {};
    private final long firstLine;
    private long lineOffset;
    private int cells;

    Tokenizer(long firstLine) {
        this.firstLine = firstLine;
    }

    /** Uses up the block. */
    Tokenizer read(Dialect dialect, Blocks.Block block) {
        // The cells overwrite the block, always behind the place up to which the parser has read it.
        chars = block.chars();
        reserve(block.length(), block.lines());
        try {
            dialect.parser()
                    .build(this, new CharArrayReader(block.chars(), 0, block.length()))
                    .forEach(record -> {});
        } catch (CsvParseException e) {
            throw new InvalidInputException(
                    "line " + (firstLine + lineOffset) + ": a quoted value is not closed where its cell ends; a quote "
                            + "inside a quoted value must be doubled. If its quotes are plain text, give --quotes none",
                    e);
        }
        if (dialect.spaceBefore() || dialect.spaceAfter()) {
            dropDelimiterSpaces(dialect);
        }
        for (int record = 0; dialect.quotes() == null && record < records; record++) {
            int nextLine = record + 1 < records ? lineOffsets[record + 1] : block.lines() + 1;
            if (nextLine - lineOffsets[record] > 1) {
                requireNoRowsInCells(record, dialect.delimiter());
            }
        }
        return this;
    }

    List<Line> firstLines(CsvReader.CsvReaderBuilder parser, String head) {
        chars = new char[head.length()];
        reserve(0, FIRST_LINES);
        try {
            parser.build(this, new StringReader(head)).stream()
                    .limit(FIRST_LINES)
                    .forEach(record -> {});
        } catch (CsvParseException e) {
            // The lines before the fault still count. If this dialect is chosen, reading the file reports it.
            cells = firstCells[records];
        }
        return IntStream.range(0, records).mapToObj(this::line).toList();
    }

    int width(int record) {
        return firstCells[record + 1] - firstCells[record];
    }

    long lineNumber(int record) {
        return firstLine + lineOffsets[record];
    }

    Line line(int record) {
        List<String> texts = new ArrayList<>();
        int first = firstCells[record];
        int last = firstCells[record + 1] - 1;
        boolean allQuoted = true;
        boolean spaceBefore = true;
        boolean spaceAfter = true;
        for (int cell = first; cell <= last; cell++) {
            String text = new String(chars, bounds[cell], bounds[cell + 1] - bounds[cell]);
            texts.add(text);
            allQuoted &= quoted[cell];
            spaceBefore &= cell == last || quoted[cell] || text.endsWith(" ");
            // Editors strip the space at the end of a line.
            spaceAfter &= cell == first || quoted[cell] || text.startsWith(" ") || (cell == last && text.isEmpty());
        }
        return new Line(lineNumber(record), texts, allQuoted, spaceBefore && !allQuoted, spaceAfter && !allQuoted);
    }

    @Override
    protected void beginRecord(long startingLineNumber) {
        lineOffset = startingLineNumber - 1;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean isQuoted) {
        if (cells == quoted.length) {
            quoted = Arrays.copyOf(quoted, cells * 2);
            bounds = Arrays.copyOf(bounds, cells * 2 + 1);
        }
        int start = bounds[cells];
        System.arraycopy(buffer, offset, chars, start, length);
        quoted[cells] = isQuoted;
        bounds[++cells] = start + length;
    }

    @Override
    protected @Nullable Tokenizer buildRecord() {
        int at = bounds[firstCells[records]];
        while (at < bounds[cells] && Cells.isPadding(chars[at])) {
            at++;
        }
        if (at == bounds[cells]) {
            cells = firstCells[records];
            return null;
        }
        lineOffsets[records] = (int) lineOffset;
        firstCells[++records] = cells;
        return this;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return width(records - 1);
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        addField(buffer, offset, length, false);
    }

    @Override
    protected void setEmpty() {
        // It has no cells, so it is dropped as blank.
    }

    /** Takes out of each unquoted cell the one space that belongs to the delimiter beside it. */
    private void dropDelimiterSpaces(Dialect dialect) {
        int from = 0;
        for (int record = 0; record < records; record++) {
            for (int cell = firstCells[record]; cell < firstCells[record + 1]; cell++) {
                int next = bounds[cell + 1];
                int to = next;
                boolean mayStart = dialect.spaceAfter() && !quoted[cell] && cell > firstCells[record];
                boolean mayEnd = dialect.spaceBefore() && !quoted[cell] && cell + 1 < firstCells[record + 1];
                from += mayStart && from < to && chars[from] == ' ' ? 1 : 0;
                to -= mayEnd && from < to && chars[to - 1] == ' ' ? 1 : 0;
                System.arraycopy(chars, from, chars, bounds[cell], to - from);
                bounds[cell + 1] = bounds[cell] + to - from;
                from = next;
            }
        }
    }

    /**
     * Refuses a quoted cell whose later lines look like rows, since two stray quotes make one cell of the rows between them.
     * Such a line has as many delimiters as the record, or the last has as many as come before the cell.
     */
    private void requireNoRowsInCells(int record, char delimiter) {
        for (int cell = firstCells[record]; cell < firstCells[record + 1]; cell++) {
            List<String> lines = !quoted[cell]
                    ? List.of()
                    : new String(chars, bounds[cell], bounds[cell + 1] - bounds[cell])
                            .lines()
                            .toList();
            int before = cell - firstCells[record];
            for (int i = 1; i < lines.size(); i++) {
                long delimiters =
                        lines.get(i).chars().filter(c -> c == delimiter).count();
                boolean rowLike = delimiters >= width(record) - 1 || (i == lines.size() - 1 && delimiters == before);
                if (rowLike && delimiters >= 2 && Cells.of(lines.get(i)).hasDigit()) {
                    throw new InvalidInputException(
                            "line " + lineNumber(record) + ": a quote opens a value that runs on "
                                    + "over lines which look like rows; give --quotes none if quotes are plain text, or else "
                                    + "--quotes multiline");
                }
            }
        }
    }

    private void reserve(int length, int lines) {
        quoted = new boolean[length / 6 + 16];
        bounds = new int[quoted.length + 1];
        lineOffsets = new int[lines + 1];
        firstCells = new int[lines + 2];
    }
}

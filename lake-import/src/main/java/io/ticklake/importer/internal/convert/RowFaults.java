package io.ticklake.importer.internal.convert;

import io.ticklake.importer.internal.mapping.FieldMapping;
import io.ticklake.importer.internal.mapping.TimeFields;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.BadValue;
import io.ticklake.importer.internal.value.Cells;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The first thing that is wrong with each row of a piece. */
final class RowFaults {
    private static final int MAX_SHOWN_CHARS = 60;
    private static final Pattern CLOSING_WORD = Pattern.compile(
            "(?is)(#|```|--|\\(\\d+ rows?|(grand |sub)?(end|eof|totals?|sum|count|rows|records|trailer)\\b).*");
    private static final Pattern SENTENCE = Pattern.compile("(?s)\\D.*\\s.*|\\d+ \\p{L}{4}.*");

    private record Fault(int field, String problem) {}

    private final FieldMapping mapping;
    private final RawRows rows;
    private final TreeMap<Integer, Fault> byRow = new TreeMap<>();
    private final BitSet faulty = new BitSet();
    private final BitSet ignored = new BitSet();
    private final Map<Integer, Cells> texts = new HashMap<>();

    /** Starts with the rows that do not have the file's shape. */
    RowFaults(FieldMapping mapping, RawRows rows) {
        this.mapping = mapping;
        this.rows = rows;
        rows.misshapen().forEach((row, problem) -> add(row, TimeFields.NONE, problem));
    }

    void add(int row, int field, BadValue reason) {
        if (!has(row)) {
            add(row, field, "'" + valueOf(row, field) + "' " + reason.getMessage());
        }
    }

    void addComputed(int row, String column, String problem) {
        add(row, TimeFields.NONE, "computing '" + column + "': " + problem);
    }

    void addMissing(int row, int field) {
        add(row, field, "it has no value, which this column must have");
    }

    /** Reads a column without noting faults in the rows whose value it does not use. */
    void ignoring(BitSet unused, Runnable read) {
        ignored.or(unused);
        read.run();
        ignored.clear();
    }

    /** Says where a row is and what its time is, to begin the refusal of a whole file. */
    String timeAt(int row) {
        return valueAt(row, mapping.time().field());
    }

    String valueAt(int row, int field) {
        return rows.place(row) + ": '" + valueOf(row, field) + "'";
    }

    boolean isEmpty() {
        return byRow.isEmpty();
    }

    int count() {
        return byRow.size();
    }

    boolean has(int row) {
        return faulty.get(row);
    }

    /** The bad rows in order, without repeats of the header, which joined files have. */
    List<BadRow> badRows() {
        if (isEmpty()) {
            return List.of();
        }
        int lastGood = rows.size() - 1;
        while (lastGood >= 0 && has(lastGood)) {
            lastGood--;
        }
        List<String> header =
                mapping.fields().stream().map(field -> Names.key(field.name())).toList();
        List<BadRow> bad = new ArrayList<>();
        for (Map.Entry<Integer, Fault> entry : byRow.entrySet()) {
            int row = entry.getKey();
            List<String> cells = rows.cells(row);
            Fault fault = entry.getValue();
            if (!isHeader(cells, header)) {
                boolean trailer = row > lastGood && rows.isDelimitedText() && isClosing(cells, hasTime(row, fault));
                String column = fault.field == TimeFields.NONE ? "" : mapping.nameOf(fault.field);
                bad.add(new BadRow(rows.place(row), column, fault.problem, cells, trailer));
            }
        }
        return bad;
    }

    private void add(int row, int field, String problem) {
        if (!ignored.get(row)) {
            byRow.putIfAbsent(row, new Fault(field, problem));
            faulty.set(row);
        }
    }

    private String valueOf(int row, int field) {
        Cells value = texts.computeIfAbsent(field, rows::text);
        value.moveTo(row);
        int length = value.end() - value.start();
        return new String(value.chars(), value.start(), Math.min(length, MAX_SHOWN_CHARS)).replaceAll("\\p{Cntrl}", "?")
                + (length > MAX_SHOWN_CHARS ? "..." : "");
    }

    /** The fields that the file's path gives are not in its header. */
    private boolean isHeader(List<String> cells, List<String> header) {
        long own = mapping.fields().stream().filter(field -> !field.partition()).count();
        return cells.size() == own && cells.stream().map(Names::key).toList().equals(header.subList(0, cells.size()));
    }

    /** The time is read first, so a fault in another column means that it was good. */
    private boolean hasTime(int row, Fault fault) {
        Cells time = rows.text(mapping.time().field());
        return time.moveTo(row)
                && time.hasDigit()
                && fault.field != mapping.time().field();
    }

    /** A total, a count or a sentence. A row of values that is cut short or has a bad time is none of these. */
    private static boolean isClosing(List<String> cells, boolean timed) {
        List<String> filled = cells.stream()
                .map(String::strip)
                .filter(cell -> !cell.isEmpty())
                .toList();
        return (filled.size() == 1 && SENTENCE.matcher(filled.get(0)).matches())
                || (!timed && filled.stream().limit(2).anyMatch(CLOSING_WORD.asMatchPredicate()));
    }
}

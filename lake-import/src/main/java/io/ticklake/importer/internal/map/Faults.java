package io.ticklake.importer.internal.map;

import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The first thing that is wrong with each row of a piece. */
final class Faults {
    private static final int MAX_SHOWN_CHARS = 60;
    private static final Pattern CLOSING_WORD = Pattern.compile(
            "(?is)(#|```|--|\\(\\d+ rows?|(grand |sub)?(end|eof|totals?|sum|count|rows|records|trailer)\\b).*");
    private static final Pattern SENTENCE = Pattern.compile("(?s)\\D.*\\s.*|\\d+ \\p{L}{4}.*");

    private record Fault(String column, String problem) {}

    private final TreeMap<Integer, Fault> byRow = new TreeMap<>();

    void add(int row, String column, String problem) {
        byRow.putIfAbsent(row, new Fault(column, problem));
    }

    void add(int row, String column, Cells value, String reason) {
        String text = value.toString().replaceAll("\\p{Cntrl}", "?");
        String shown = text.length() > MAX_SHOWN_CHARS ? text.substring(0, MAX_SHOWN_CHARS) + "..." : text;
        add(row, column, "'" + shown + "' " + reason);
    }

    boolean isEmpty() {
        return byRow.isEmpty();
    }

    int count() {
        return byRow.size();
    }

    boolean has(int row) {
        return byRow.containsKey(row);
    }

    /** The bad rows in order, without repeats of the header, which joined files have. */
    List<BadRow> badRows(Reading reading, RawRows rows) {
        int lastGood = rows.size() - 1;
        while (lastGood >= 0 && has(lastGood)) {
            lastGood--;
        }
        List<String> header =
                reading.fields.stream().map(field -> Names.key(field.name())).toList();
        List<BadRow> bad = new ArrayList<>();
        for (Map.Entry<Integer, Fault> entry : byRow.entrySet()) {
            int row = entry.getKey();
            List<String> cells = rows.cells(row);
            if (!cells.stream().map(Names::key).toList().equals(header)) {
                boolean trailer = row > lastGood
                        && rows.vector(0) == null
                        && isClosing(cells, hasTime(reading, rows, row, entry.getValue()));
                bad.add(new BadRow(rows.place(row), entry.getValue().column, entry.getValue().problem, cells, trailer));
            }
        }
        return bad;
    }

    /** The time is read first, so a fault in another column means that it was good. */
    private static boolean hasTime(Reading reading, RawRows rows, int row, Fault fault) {
        Cells time = rows.text(reading.time.time());
        return time.moveTo(row)
                && time.hasDigit()
                && !fault.column.equals(reading.fields.get(reading.time.time()).name());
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

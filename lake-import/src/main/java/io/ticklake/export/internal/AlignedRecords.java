package io.ticklake.export.internal;

import java.io.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table for the terminal. The first rows set the columns' widths, and the rest stream out behind them. */
public final class AlignedRecords extends LineRecords {
    private static final int MEASURED_ROWS = 1000;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final List<List<String>> held = new ArrayList<>();
    private int[] widths = {};
    private boolean[] numeric = {};
    private boolean streaming;

    public AlignedRecords(Writer writer) {
        super(writer);
    }

    @Override
    public void header(List<String> names) {
        widths = new int[names.size()];
        numeric = new boolean[names.size()];
        row(names);
    }

    @Override
    public void row(List<? extends @Nullable Object> values) {
        List<String> cells = new ArrayList<>();
        for (Object value : values) {
            int column = cells.size();
            cells.add(value == null ? "" : value instanceof String text ? printable(text) : Spelling.of(value));
            widths[column] = Math.max(widths[column], cells.get(column).length());
            numeric[column] |= value instanceof Number;
        }
        held.add(cells);
        if (streaming || held.size() > MEASURED_ROWS) {
            release();
        }
    }

    @Override
    public void finish() {
        release();
        super.finish();
    }

    /** Text in which no control character is left for a terminal to act on. */
    public static String printable(String text) {
        if (text.chars().noneMatch(Character::isISOControl)) {
            return text;
        }
        return CONTROL.matcher(text)
                .replaceAll(found -> "\\\\x"
                        + HexFormat.of().toHexDigits((byte) found.group().charAt(0)));
    }

    private void release() {
        for (List<String> cells : held) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < cells.size(); column++) {
                String padding = " ".repeat(widths[column] - cells.get(column).length());
                line.append(numeric[column] ? padding + cells.get(column) : cells.get(column) + padding)
                        .append("  ");
            }
            write(line.toString().stripTrailing());
        }
        held.clear();
        streaming = true;
    }
}

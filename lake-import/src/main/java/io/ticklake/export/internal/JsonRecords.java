package io.ticklake.export.internal;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One JSON object to a line. JSON has no NaN or infinity, so those are strings. */
public final class JsonRecords extends LineRecords {
    private List<String> names = List.of();

    public JsonRecords(Writer writer) {
        super(writer);
    }

    @Override
    public void header(List<String> columns) {
        names = columns;
    }

    @Override
    public void row(List<? extends @Nullable Object> values) {
        StringBuilder line = new StringBuilder("{");
        for (int i = 0; i < values.size(); i++) {
            quote(names.get(i), line.append(i == 0 ? "" : ",")).append(':');
            Object value = values.get(i);
            if (value == null) {
                line.append("null");
            } else if (value instanceof Boolean
                    || value instanceof Map
                    || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
                line.append(Spelling.of(value));
            } else {
                quote(Spelling.of(value), line);
            }
        }
        write(line.append('}'));
    }

    private static StringBuilder quote(String text, StringBuilder line) {
        JsonStringEncoder.getInstance().quoteAsString(text, line.append('"'));
        return line.append('"');
    }
}

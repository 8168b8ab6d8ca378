package io.ticklake.export.internal;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.ticklake.internal.SpreadsheetText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV in which null is an empty cell, and text that is empty or padded is quoted, so that both read back as they were. */
public final class CsvRecords implements Records {
    private static final QuoteStrategy WHERE_IT_MATTERS = new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return SpreadsheetText.isPadding(value.charAt(0))
                    || SpreadsheetText.isPadding(value.charAt(value.length() - 1));
        }
    };

    private final CsvWriter csv;
    private final boolean escapeFormulas;

    /** With {@code escapeFormulas}, text that a spreadsheet would run gets an apostrophe before it. */
    public CsvRecords(Writer writer, boolean escapeFormulas) {
        this.csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(WHERE_IT_MATTERS)
                .build(writer);
        this.escapeFormulas = escapeFormulas;
    }

    /** One record, without its line end. */
    public static String line(List<String> cells) {
        StringWriter text = new StringWriter();
        CsvWriter.builder()
                .autoFlush(true)
                .lineDelimiter(LineDelimiter.LF)
                .build(text)
                .writeRecord(cells);
        return text.toString().replaceFirst("\n\\z", "");
    }

    @Override
    public void header(List<String> names) {
        row(names);
    }

    @Override
    public void row(List<? extends @Nullable Object> values) {
        CsvWriter.CsvWriterRecord record = csv.writeRecord();
        for (Object value : values) {
            record.writeField(value == null ? null : value instanceof String text ? escaped(text) : Spelling.of(value));
        }
        record.endRecord();
    }

    @Override
    public void finish() {
        try {
            csv.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String escaped(String text) {
        return escapeFormulas ? SpreadsheetText.escape(text) : text;
    }
}

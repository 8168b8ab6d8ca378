package io.ticklake.export.internal;

import io.ticklake.importer.Export;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows of the objects that {@link io.ticklake.TickCursor.ObjectField} gives. A failure to write is an {@link
 * UncheckedIOException}.
 */
public interface Records {
    static Records of(Export.Format format, Writer writer, boolean escapeFormulas) {
        return switch (format) {
            case TABLE -> new AlignedRecords(writer);
            case CSV -> new CsvRecords(writer, escapeFormulas);
            case JSONL -> new JsonRecords(writer);
        };
    }

    void header(List<String> names);

    void row(List<? extends @Nullable Object> values);

    /** Writes out what is still held. The writer stays open. */
    void finish();
}

package io.ticklake.export.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** Records that are written a whole line at a time. */
abstract class LineRecords implements Records {
    private final Writer writer;

    LineRecords(Writer writer) {
        this.writer = writer;
    }

    final void write(CharSequence line) {
        try {
            writer.append(line).append('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finish() {
        try {
            writer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

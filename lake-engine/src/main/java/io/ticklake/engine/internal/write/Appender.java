package io.ticklake.engine.internal.write;

import io.ticklake.internal.FileEntry;
import java.util.List;

/** The way into a {@link TableWrite}, for single rows and for batches. */
public final class Appender extends RowStager implements AutoCloseable {
    private final TableWrite write;

    /** Takes over the write. */
    public Appender(TableWrite write) {
        super(write.target().table(), write::add);
        this.write = write;
    }

    /** How many bytes of rows it can sort without spilling, at present. */
    public long bufferBytes() {
        return write.bufferBytes();
    }

    /** Ends the write and returns its files; see {@link TableWrite#finish}. */
    public List<FileEntry> finish() {
        try {
            flush();
            return write.finish();
        } finally {
            close();
        }
    }

    @Override
    public void close() {
        end();
        write.close();
    }
}

package io.ticklake.engine.internal.scan;

import io.ticklake.Meter;
import io.ticklake.engine.internal.work.Spares;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.read.RowGroupReader;
import java.util.List;

/** Reads one {@link Part} after another, fetching into one reused buffer those that nobody fetched ahead. Not thread-safe. */
public final class PartReader implements AutoCloseable {
    /** A spare buffer may be this large however little is needed: about a default slice. */
    private static final long MAX_SPARE_BYTES = 4 << 20;

    /** Spare pages may take this much: those of a dozen columns. */
    private static final long MAX_PAGE_BYTES = 1 << 20;

    private record Pages(List<Vector> vectors) {}

    private final Meter meter;
    private final RowGroupReader reader = new RowGroupReader();
    private final Spares spares;
    private byte[] buffer = {};
    private boolean started;

    public PartReader(FileSet files) {
        meter = files.folder().meter();
        spares = files.resources().spares();
    }

    public void start(Part part) {
        if (!started) {
            started = true;
            spares.take(Pages.class, Pages.class, MAX_PAGE_BYTES).ifPresent(pages -> reader.reusePages(pages.vectors));
        }
        byte[] bytes = part.await();
        if (bytes == null) {
            int needed = part.plan().bytes().bufferBytes();
            buffer = buffer.length == 0
                    ? spares.take(PartReader.class, byte[].class, Math.max(MAX_SPARE_BYTES, 2L * needed))
                            .orElse(buffer)
                    : buffer;
            buffer = buffer.length < needed ? new byte[Math.max(needed, needed + needed / 16)] : buffer;
            bytes = buffer;
            part.plan().bytes().fetchAll(bytes, meter);
        }
        reader.start(part.plan(), bytes, meter);
    }

    /** Appends the part's next matching rows and returns how many: fewer than {@code maxRows} only at its end. */
    public int read(Batch target, int maxRows) {
        return reader.read(target, maxRows);
    }

    @Override
    public void close() {
        List<Vector> pages = reader.takePages();
        long pageBytes = pages.stream().mapToLong(Vector::heldBytes).sum();
        if (pageBytes <= MAX_PAGE_BYTES) {
            spares.give(Pages.class, new Pages(pages), pageBytes);
        }
        reader.close();
        spares.give(PartReader.class, buffer, buffer.length);
        buffer = new byte[0];
    }
}

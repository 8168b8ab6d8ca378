package io.ticklake.consumer;

import io.ticklake.Compaction;
import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.engine.TickLake;
import java.io.IOException;
import java.time.Instant;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Writes, scans, tags, corrects, compacts and replays a table in each codec, and prints what it read. */
public final class Embedder {
    private static final Instant OPEN = Instant.parse("2025-03-14T13:30:00Z");
    private static final int TICKS = 5000;

    private Embedder() {}

    public static void main(String[] args) throws IOException {
        for (Compression codec : Compression.values()) {
            try (Lake lake = TickLake.open(args[0]);
                    BufferAllocator allocator = new RootAllocator()) {
                TableSpec spec = TableSpec.trades().fileOptions(FileOptions.DEFAULTS.compression(codec));
                Table source = lake.createTable("rows-" + codec, spec);
                source.append(rows -> {
                    for (int i = 1; i <= TICKS; i++) {
                        // Distinct, alike texts: a codec is used only where it pays.
                        rows.tick(OPEN.plusSeconds(i), "S" + i % 7)
                                .set("price", 1.5)
                                .set("size", i)
                                .set("venue", "the venue of tick " + i);
                    }
                });
                Table copy = lake.createTable("arrow-" + codec, spec);
                try (ArrowReader batches = source.scan().toArrow(allocator)) {
                    copy.append(batches);
                }
                long scanned = scannedSize(copy, allocator);
                copy.snapshot().tag("study");
                copy.delete(Filter.equal("size", TICKS));
                copy.compact(Compaction.DEFAULTS.layout(Layout.BY_TIME)).orElseThrow();
                System.out.println(codec + ": scanned " + scanned + ", corrected " + replayedSize(copy.scan())
                        + ", tagged " + replayedSize(copy.at("study").scan()));
            }
        }
    }

    private static long scannedSize(Table table, BufferAllocator allocator) throws IOException {
        long total = 0;
        try (ArrowReader batches = table.scan().toArrow(allocator)) {
            while (batches.loadNextBatch()) {
                IntVector sizes = (IntVector) batches.getVectorSchemaRoot().getVector("size");
                for (int row = 0; row < sizes.getValueCount(); row++) {
                    total += sizes.get(row);
                }
            }
        }
        return total;
    }

    private static long replayedSize(Scan scan) {
        long total = 0;
        try (TickCursor ticks = scan.replay()) {
            TickCursor.LongField size = ticks.longField("size");
            while (ticks.next()) {
                total += size.get();
            }
        }
        return total;
    }
}

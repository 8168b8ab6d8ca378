package io.ticklake.engine.internal.scan;

import io.ticklake.engine.internal.work.Task;
import io.ticklake.parquet.internal.read.ByteRanges;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One planned row group, and its bytes if they were requested ahead. */
public final class Part {
    private final RowGroupPlan plan;
    private final List<Task<Integer>> requests = new ArrayList<>();
    private byte @Nullable [] requested;

    public Part(RowGroupPlan plan) {
        this.plan = plan;
    }

    public RowGroupPlan plan() {
        return plan;
    }

    /** What it keeps in memory from its request until it is read: a buffer, and its share of a file fetched whole. */
    long fetchedBytes() {
        ParquetFile file = plan.group().file();
        return plan.bytes().bufferBytes() + file.heldDataBytes() / file.rowGroupCount();
    }

    /** Sends all its requests at once, and returns them. */
    List<Task<Integer>> request(FileSet files) {
        ByteRanges ranges = plan.bytes();
        byte[] buffer = new byte[ranges.bufferBytes()];
        requested = buffer;
        IntStream.range(0, ranges.count())
                .forEach(range -> requests.add(files.resources().request(() -> {
                    ranges.fetch(range, buffer, files.folder().meter());
                    return range;
                })));
        return requests;
    }

    /** Waits for the bytes that were requested; null if none were. */
    byte @Nullable [] await() {
        requests.forEach(Task::join);
        return requested;
    }
}

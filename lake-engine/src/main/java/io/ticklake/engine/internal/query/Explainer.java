package io.ticklake.engine.internal.query;

import io.ticklake.engine.internal.work.Grant;
import static java.util.Objects.requireNonNull;

import io.ticklake.Explanation;
import io.ticklake.Meter;
import io.ticklake.engine.internal.inventory.SymbolWatch;
import io.ticklake.engine.internal.replay.Selection;
import io.ticklake.engine.internal.replay.Window;
import io.ticklake.engine.internal.replay.WindowPlanner;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.ForeignTimes;
import io.ticklake.engine.internal.scan.Job;
import io.ticklake.engine.internal.scan.Part;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.ScanPlanner;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Hidden;
import io.ticklake.parquet.internal.read.ByteRanges;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import io.ticklake.store.ReadHints;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/**
 * Runs a scan's own planner and adds up what its jobs would fetch. It reads the footers that are not cached, but leaves the
 * cache as it found it, so that the scan which follows costs what was said.
 */
final class Explainer {
    private final FileSet source;
    private final Selection selection;
    private final long limit;

    /** What the scan would do. Files are opened on several threads. */
    private final Meter predicted = new Meter();

    private final Map<String, Long> heldFrom = new ConcurrentHashMap<>();
    private final LongAdder rowGroups = new LongAdder();
    /** What the footer cache would need to hold all the scan's files. */
    private final LongAdder footerBytes = new LongAdder();

    private volatile boolean countsOnCachedFooters;

    Explainer(Selection selection, long limit) {
        this.selection = selection;
        this.source = selection.source();
        this.limit = limit;
    }

    /** Tells the watch of the symbols that the statistics of some page allow. */
    Explanation explain(boolean ordered, SymbolWatch watch) {
        Grant grant = source.resources().memory().grant("The query");
        boolean exact = limit == Long.MAX_VALUE && !source.store().readHints().cached();
        exact &= !(ordered && ForeignTimes.mightRead(source));
        Set<String> groupsKept = new HashSet<>();
        long pagesKept = 0;
        long pages = 0;
        long rows = 0;
        try (grant; Job.Planner<?> planner = ordered
                ? new WindowPlanner(
                        selection.inReplayTime(),
                        selection.predicate(),
                        selection.projection(), grant,
                        this::peek)
                : new ScanPlanner(
                        source,
                        selection.predicate(),
                        new Projection(source.table(), selection.columns()), grant,
                        this::peek)) {
            for (Job job = planner.next(); job != null; job = planner.next()) {
                exact &= !(job instanceof Window window && window.mightBeNarrowed());
                for (Part part : job.parts()) {
                    RowGroupPlan plan = part.plan();
                    String location = plan.group().file().location();
                    pages += groupsKept.add(location + "#" + plan.group().index()) ? plan.pagesInAll() : 0;
                    pagesKept += plan.pagesKept();
                    exact &= plan.bytes().deferredBytes() == 0;
                    rows += plan.candidateRows();
                    watch.seeWhere(narrowed -> source.plan(plan.group(), List.of(selection.symbolColumn()), narrowed)
                                    .candidateRows()
                            > 0);
                    predict(plan.bytes(), requireNonNull(heldFrom.get(location)));
                }
            }
        }
        watch.end();
        // The footers that the scan reads may push out the cached ones before it reaches them.
        exact &= !countsOnCachedFooters
                || footerBytes.sum() <= source.resources().cacheBytes();
        return new Explanation(
                new Explanation.Stage(heldFrom.size(), source.files().size()),
                new Explanation.Stage(groupsKept.size(), rowGroups.sum()),
                new Explanation.Stage(pagesKept, Math.max(pages, pagesKept)),
                rows,
                predicted.usage(),
                exact);
    }

    private void predict(ByteRanges ranges, long held) {
        for (long left = ranges.deferredBytes(); left > 0; left -= ranges.bufferBytes()) {
            predicted.countGet(Math.min(left, ranges.bufferBytes()));
            Hidden.DATA_BYTE_COUNTER.of(predicted).accept(Math.min(left, ranges.bufferBytes()));
        }
        for (int range = 0; range < ranges.count(); range++) {
            int bytes = ranges.requestBytes(range, held);
            if (bytes > 0) {
                predicted.countGet(bytes);
                Hidden.DATA_BYTE_COUNTER.of(predicted).accept(bytes);
            }
        }
    }

    private ParquetFile peek(FileEntry file) {
        ParquetFile footer = source.cached(file);
        boolean wouldReadWhole = footer == null && source.firstReadBytes(file) == file.bytes();
        if (footer == null) {
            long tailBytes = ParquetFile.firstReadBytes(file.bytes(), file.tailBytes(), ReadHints.LOCAL);
            footer = ParquetFile.open(
                    source.storeOf(file),
                    source.keyOf(file),
                    file.bytes(),
                    tailBytes,
                    wouldReadWhole ? source.meter() : new Meter(source.meter(), predicted));
        } else {
            countsOnCachedFooters = true;
        }
        if (wouldReadWhole) {
            predicted.countGet(file.bytes());
            Hidden.DATA_BYTE_COUNTER.of(predicted).accept(footer.metadataStart());
        }
        heldFrom.put(footer.location(), wouldReadWhole ? 0 : footer.heldFrom());
        footerBytes.add(footer.memoryBytes() + (wouldReadWhole ? footer.heldFrom() : 0));
        rowGroups.add(footer.rowGroupCount());
        return footer;
    }
}

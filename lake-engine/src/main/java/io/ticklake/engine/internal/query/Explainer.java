package io.ticklake.engine.internal.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.Explanation;
import io.ticklake.Meter;
import io.ticklake.engine.internal.cache.ScanEntries;
import io.ticklake.engine.internal.cache.folder.CacheFolder;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.SymbolsSeen;
import io.ticklake.engine.internal.replay.Window;
import io.ticklake.engine.internal.replay.WindowPlanner;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Footers;
import io.ticklake.engine.internal.scan.ForeignTimes;
import io.ticklake.engine.internal.scan.Job;
import io.ticklake.engine.internal.scan.Part;
import io.ticklake.engine.internal.scan.Pruning;
import io.ticklake.engine.internal.scan.ScanPlanner;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Hidden;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.Predicate;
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
import java.util.stream.Stream;

/**
 * Runs a scan's own planner and adds up what its jobs would fetch. It reads the footers that are not cached, but leaves the
 * cache as it found it, so that the scan which follows costs what was said.
 */
final class Explainer {
    private final FileSet files;
    private final Footers footers;
    private final TableScan scan;
    private final long limit;

    /** What the scan would do. Files are opened on several threads. */
    private final Meter predicted = new Meter();

    private final Map<String, Long> heldFrom = new ConcurrentHashMap<>();
    private final LongAdder rowGroups = new LongAdder();
    /** What the footer cache would need to hold all the scan's files. */
    private final LongAdder footerBytes = new LongAdder();

    private volatile boolean countsOnCachedFooters;

    Explainer(TableScan scan, long limit) {
        this.scan = scan;
        this.files = scan.files();
        this.footers = new Footers(files);
        this.limit = limit;
    }

    /** A symbol counts as seen if the statistics of some page allow it. */
    Explanation explain(SymbolsSeen symbols) {
        boolean ordered = scan.order() != Order.NONE;

        boolean exact = limit == Long.MAX_VALUE && !files.folder().readHints().cached();
        exact &= !(ordered && ForeignTimes.mightRead(files));
        exact &= files.candidates(scan.predicate()).stream().allMatch(file -> file.vector() == null);
        CacheFolder cache = scan.replayCache();
        if (cache != null) {
            exact = false;
            predictHits(new ScanEntries(
                    cache,
                    scan.inReplayTime(),
                    scan.predicate(),
                    scan.projection().schema()));
        }
        Set<String> groupsKept = new HashSet<>();
        long pagesKept = 0;
        long pages = 0;
        long rows = 0;
        try (Grant grant = files.resources().memory().grant("The explanation");
                Job.Planner<?> planner = ordered
                        ? new WindowPlanner(scan.inReplayTime(), scan.predicate(), scan.projection(), grant, this::peek)
                        : new ScanPlanner(files, scan.predicate(), scan.projection(), grant, this::peek)) {
            for (Job job = planner.next(); job != null; job = planner.next()) {
                exact &= !(job instanceof Window window && window.mightBeNarrowed());
                for (Part part : job.parts()) {
                    RowGroupPlan plan = part.plan();
                    String location = plan.group().file().location();
                    pages += groupsKept.add(location + "#" + plan.group().index()) ? plan.pagesInAll() : 0;
                    pagesKept += plan.pagesKept();
                    footerBytes.add(plan.keptBytes());
                    exact &= plan.bytes().deferredBytes() == 0;
                    rows += plan.candidateRows();
                    symbols.seeWhere(symbol -> mightHold(plan, symbol));
                    predict(plan.bytes(), requireNonNull(heldFrom.get(location)));
                }
            }
        }
        symbols.reportMissing();
        // The footers and dictionaries that the scan reads may push out the cached ones before it reaches them.
        exact &=
                !countsOnCachedFooters || footerBytes.sum() <= files.resources().cacheBytes();
        return new Explanation(
                new Explanation.Stage(heldFrom.size(), files.files().size()),
                new Explanation.Stage(groupsKept.size(), rowGroups.sum()),
                new Explanation.Stage(pagesKept, Math.max(pages, pagesKept)),
                rows,
                predicted.usage(),
                exact);
    }

    private void predictHits(ScanEntries entries) {
        int hits = entries.countPresent();
        Hidden.REPLAY_CACHE_HIT_COUNTER.of(predicted).accept(hits);
        Hidden.REPLAY_CACHE_MISS_COUNTER.of(predicted).accept(entries.count() - hits);
    }

    private boolean mightHold(RowGroupPlan plan, String symbol) {
        Column column = files.table().column(files.table().symbolColumn());
        Predicate ofSymbol = Predicates.among(column, Predicates.setOf(Stream.of(Key.of(symbol.getBytes(UTF_8)))));
        return Pruning.plan(
                                files,
                                plan.group(),
                                List.of(column),
                                scan.predicate().and(ofSymbol))
                        .candidateRows()
                > 0;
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
        ParquetFile footer = footers.cached(file);
        boolean wouldReadWhole = footer == null && footers.firstReadBytes(file) == file.bytes();
        if (footer == null) {
            long tailBytes = ParquetFile.firstReadBytes(file.bytes(), file.tailBytes(), ReadHints.LOCAL);
            footer = ParquetFile.open(
                    files.folder().storeOf(file),
                    files.folder().keyOf(file),
                    file.bytes(),
                    tailBytes,
                    wouldReadWhole
                            ? files.folder().meter()
                            : new Meter(files.folder().meter(), predicted));
        } else {
            countsOnCachedFooters = true;
        }
        if (wouldReadWhole) {
            predicted.countGet(file.bytes());
            Hidden.DATA_BYTE_COUNTER.of(predicted).accept(footer.metadataStart());
        }
        // A replay of very many files that overlap opens some of them twice.
        if (heldFrom.put(footer.location(), wouldReadWhole ? 0 : footer.heldFrom()) == null) {
            footerBytes.add(footer.memoryBytes() + (wouldReadWhole ? footer.heldFrom() : 0));
            rowGroups.add(footer.rowGroupCount());
        }
        return footer;
    }
}

package io.ticklake.engine.internal.query;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Coverage;
import io.ticklake.Explanation;
import io.ticklake.Filter;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.ScanPiece;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.arrow.ArrowReaders;
import io.ticklake.engine.internal.asof.AsOfFeed;
import io.ticklake.engine.internal.asof.LastTicks;
import io.ticklake.engine.internal.bars.BarFeed;
import io.ticklake.engine.internal.bars.BarInputs;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.inventory.CoverageCounter;
import io.ticklake.engine.internal.inventory.DistinctSymbols;
import io.ticklake.engine.internal.inventory.SymbolWatch;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.replay.Selection;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.RowCounter;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.AsOfRule;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Hidden;
import io.ticklake.internal.TableFacts;
import io.ticklake.internal.VersionDigested;
import io.ticklake.internal.filter.Predicate;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** A scan, bound to its source. Each refinement is checked as it is made. */
public final class EngineScan extends EngineSource implements Scan, VersionDigested {
    private final FileSet source;
    private final @Nullable Origin origin;
    private final Predicate predicate;
    private final boolean ordered;
    private final @Nullable Consumer<List<String>> missingSymbols;

    /** All rows and stored columns of a source. Without an origin, it cannot be split. */
    public EngineScan(FileSet source, @Nullable Origin origin) {
        this(
                source,
                origin,
                Predicate.constant(true),
                new ArrowReaders.Shape(source.table().schema(), false, Long.MAX_VALUE),
                false,
                null);
    }

    private EngineScan(
            FileSet source,
            @Nullable Origin origin,
            Predicate predicate,
            ArrowReaders.Shape shape,
            boolean ordered,
            @Nullable Consumer<List<String>> missingSymbols) {
        super(source.resources(), shape);
        this.source = source;
        this.origin = origin;
        this.predicate = predicate;
        this.ordered = ordered;
        this.missingSymbols = missingSymbols;
    }

    @Override
    public Scan where(Filter filter) {
        return new EngineScan(
                source,
                origin == null ? null : origin.where(filter),
                predicate.and(source.table().bind(filter)),
                shape,
                ordered,
                missingSymbols);
    }

    @Override
    public Scan symbols(Collection<String> symbols) {
        return where(Filter.in(source.table().symbolColumn(), symbols));
    }

    @Override
    public Scan from(Instant start) {
        return where(Filter.atLeast(source.table().timeColumn(), start));
    }

    @Override
    public Scan until(Instant end) {
        return where(Filter.less(source.table().timeColumn(), end).and(endedBy(end)));
    }

    @Override
    public Scan between(LocalDate start, LocalDate end) {
        Scan dates = Scan.super.between(start, end);
        return selection().isBars() && source.table().derivedDate() != null
                ? dates.where(endedBy(session().start(end)))
                : dates;
    }

    @Override
    public Scan select(List<String> columns) {
        return shaped(selecting(source.table()::column, columns));
    }

    @Override
    public Scan limit(long rows) {
        return shaped(limitedTo(rows));
    }

    @Override
    public Scan inTimeOrder() {
        return new EngineScan(source, origin, predicate, shape, true, missingSymbols);
    }

    @Override
    public Scan dictionaryEncoded() {
        return shaped(new ArrowReaders.Shape(shape.columns(), true, shape.limit()));
    }

    @Override
    public Scan meteredBy(Meter meter) {
        return new EngineScan(source.meteredBy(meter), origin, predicate, shape, ordered, missingSymbols);
    }

    /** The same scan of other files of its table. */
    public Scan ofFiles(List<FileEntry> files) {
        return new EngineScan(source.files(files), null, predicate, shape, ordered, missingSymbols);
    }

    @Override
    public Scan onMissingSymbols(Consumer<List<String>> listener) {
        return new EngineScan(source, origin, predicate, shape, ordered, listener);
    }

    @Override
    public List<String> locations() {
        return source.prefix().isEmpty()
                ? source.files().stream()
                        .map(file -> source.store().locate(file.path()))
                        .toList()
                : List.of(source.store().locate(source.prefix()));
    }

    @Override
    public Optional<TableFacts> facts() {
        return source.table().facts().map(all -> all.within(shape.columns()));
    }

    @Override
    public Session session() {
        return source.table().session();
    }

    @Override
    public long count() {
        long rows = RowCounter.count(source, predicate);
        if (rows == 0) {
            watch().end();
        }
        return Math.min(shape.limit(), rows);
    }

    @Override
    public ArrowReader toArrow(BufferAllocator allocator) {
        return ordered ? super.toArrow(allocator) : ArrowReaders.unordered(selection(), shape, watch(), allocator);
    }

    @Override
    public BulkAccess.Batches batches(long memoryBytes) {
        return ordered
                ? super.batches(memoryBytes)
                : BatchReaders.unordered(selection(), shape.limit(), watch(), memoryBytes);
    }

    @Override
    public Explanation explain() {
        Selection read = ordered
                ? selection()
                : selection().columns(watch().columnsFor(shape.columns().columns()));
        return new Explainer(read, shape.limit()).explain(ordered, watch());
    }

    @Override
    public TickSource bars(Bars bars) {
        SourceSpec table = source.table();
        BarSpec settled = BarInputs.settle(table, Hidden.BAR_SPEC.of(bars));
        return new ComputedSource(
                List.of(this),
                BarFeed.schemaOf(table, settled),
                TableFacts.of(session(), new ColumnMeanings(true, null, null, null), null, "ts", "symbol"),
                memory -> new BarFeed(selection(), settled, shape.limit(), memory, watch()::over));
    }

    @Override
    public TickSource asOf(Scan quoteScan, AsOf asOf) {
        AsOfRule rule = Hidden.AS_OF_RULE.of(asOf);
        EngineScan quoted = (EngineScan) EngineSource.of(quoteScan);
        Selection allQuotes = quoted.unlimited("the quotes of an as-of join");
        Selection quotes = allQuotes.where(allQuotes.symbolColumn(), selection().symbols());
        if (rule.sequenced()
                && (source.table().sequenceColumn() == null
                        || quotes.source().table().sequenceColumn() == null)) {
            throw new InvalidInputException("An as-of join by sequence needs both tables to declare a sequence column");
        }
        Schema result = AsOfFeed.join(shape.columns(), selection().projection().schema(), quotes);
        return new ComputedSource(
                List.of(this, quoted),
                result,
                facts().orElse(null),
                memory -> new AsOfFeed(
                        feed(memory / 2), quotes, new SymbolWatch(quotes, quoted.missingSymbols), rule, memory / 2));
    }

    @Override
    public TickSource lastBefore(Instant time) {
        Selection rows = unlimited("lastBefore");
        // A bar that ends at this time holds only ticks from before it.
        Instant bound = rows.isBars() && time.isBefore(Instant.MAX) ? time.plusNanos(1) : time;
        return new ComputedSource(
                List.of(this),
                shape.columns(),
                facts().orElse(null),
                memory -> watch().over(new LastTicks(rows, bound, memory)));
    }

    @Override
    public List<String> distinctSymbols() {
        return DistinctSymbols.in(unlimited("distinctSymbols"));
    }

    @Override
    public Coverage coverage(Duration longGap) {
        CoverageCounter counter = new CoverageCounter(source.table(), longGap);
        try (Feed times =
                watch().over(new OrderedRows(source, unlimited("coverage").predicate(), List.of(), source.resources().memory().grant("The query")))) {
            return counter.count(times, selection().times());
        }
    }

    @Override
    public List<ScanPiece> splitByDates(int pieces) {
        return splitter(pieces).byDates();
    }

    @Override
    public List<ScanPiece> splitBySymbols(int pieces) {
        return splitter(pieces).bySymbols();
    }

    @Override
    public String versionDigest() {
        return VersionDigest.of(source);
    }

    @Override
    Feed unlimitedFeed(long memoryBytes) {
        return watch().over(selection().rows(true));
    }

    /** Stored bars arrive at their end, which must not lie after a range's. One without an end stays, to be refused. */
    private Filter endedBy(Instant time) {
        return selection().isBars()
                ? Filter.atMost(BarColumns.END, time).or(Filter.isNull(BarColumns.END))
                : Filter.all();
    }

    private Splitter splitter(int pieces) {
        if (shape.limit() != Long.MAX_VALUE) {
            throw new InvalidInputException("A scan with a limit cannot be split; limit each piece instead");
        } else if (origin == null) {
            throw new InvalidInputException(
                    "The ticks of one commit cannot be split; split a scan of its version instead");
        }
        return new Splitter(source, origin, predicate, shape.columns().names(), pieces);
    }

    private Selection selection() {
        return new Selection(source, predicate, shape.columns().columns());
    }

    private Selection unlimited(String use) {
        if (shape.limit() != Long.MAX_VALUE) {
            throw new InvalidInputException(
                    "A scan with a limit cannot serve for " + use + "; use a filter, or limit the result");
        }
        return selection();
    }

    private SymbolWatch watch() {
        return new SymbolWatch(selection(), missingSymbols);
    }

    private Scan shaped(ArrowReaders.Shape newShape) {
        return new EngineScan(source, origin, predicate, newShape, ordered, missingSymbols);
    }
}

package io.ticklake.engine.internal.query;

import io.ticklake.Coverage;
import io.ticklake.Explanation;
import io.ticklake.Filter;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.ScanPiece;
import io.ticklake.TradingCalendar;
import io.ticklake.engine.internal.inventory.CoverageCounter;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.SymbolsSeen;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.RowCounter;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.VersionDigested;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.filter.Predicate;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The source that reads one version of a table. Each refinement is checked as it is made. */
public final class EngineScan extends PlannedSource implements Scan, VersionDigested {
    private final ScanRequest request;

    /** All rows and stored columns of some files. Without an origin, it cannot be split. */
    public EngineScan(FileSet files, @Nullable Origin origin) {
        this(
                ScanRequest.of(files, origin),
                files.table().schema().names(),
                NO_LIMIT,
                new ReadOptions(files.resources()));
    }

    private EngineScan(ScanRequest request, List<String> shown, long limit, ReadOptions options) {
        super(request.toPlan(namesDate(shown)), shown, limit, options);
        this.request = request;
    }

    @Override
    public Scan where(Filter filter) {
        return asking(request.where(filter));
    }

    /** For a filter of thousands of ranges, whose caller has a quicker way to bind it. The filter serves only to split the scan. */
    public Scan where(Filter filter, Predicate bound) {
        return asking(request.where(filter, new Condition(bound, null)));
    }

    @Override
    public Scan symbols(Collection<String> symbols) {
        return (Scan) super.symbols(symbols);
    }

    @Override
    public Scan from(Instant start) {
        return (Scan) super.from(start);
    }

    @Override
    public Scan until(Instant end) {
        return (Scan) super.until(end);
    }

    @Override
    public Scan between(Instant start, Instant end) {
        return (Scan) super.between(start, end);
    }

    @Override
    public Scan between(LocalDate start, LocalDate end) {
        return where(Ranges.between(type(), start, end, table().derivedDate() != null));
    }

    @Override
    public Scan select(List<String> columns) {
        return new EngineScan(request, spelled(columns, table()::column), limit, options);
    }

    @Override
    public Scan limit(long rows) {
        return new EngineScan(request, shown, limitedTo(rows), options);
    }

    @Override
    public Scan inTimeOrder() {
        return asking(request.inTimeOrder());
    }

    @Override
    public Scan dictionaryEncoded() {
        return new EngineScan(request, shown, limit, new ReadOptions(options.resources(), options.planner(), true));
    }

    @Override
    public Scan meteredBy(Meter meter) {
        return asking(request.over(request.files().meteredBy(meter), request.origin()));
    }

    /** The same scan of other files of its table, for an import. */
    public Scan ofFiles(List<FileEntry> files) {
        return asking(request.over(request.files().files(files).forOneRead(), null));
    }

    @Override
    public Scan onMissingSymbols(Consumer<List<String>> listener) {
        return asking(request.onMissingSymbols(listener));
    }

    @Override
    public long count() {
        if (!request.formulas().isEmpty()) {
            return super.count();
        }
        long rows = RowCounter.count(request.files(), request.predicate());
        if (rows == 0) {
            symbolsSeen().reportMissing();
        }
        return Math.min(limit, rows);
    }

    @Override
    public Explanation explain() {
        TableScan scan =
                TableScan.allIn(planned(shown, batchOrder())).findFirst().orElseThrow();
        return new Explainer(scan, limit).explain(symbolsSeen());
    }

    @Override
    public List<String> distinctSymbols() {
        requireUnlimited("distinctSymbols");
        return asking(request.onMissingSymbols(missing -> {})).seriesNames(List.of(table().symbolColumn()));
    }

    /** Stored bars are read in order of their start, whatever their ends. */
    @Override
    Coverage cover(Duration longGap, @Nullable TradingCalendar calendar) {
        requireUnlimited("coverage");
        EngineScan ticks = asking(request.over(request.files().table(table().asTicks()), null));
        return ticks.cover(
                new CoverageCounter(type(), longGap, calendar),
                Predicates.keysOf(request.predicate(), table().timeColumn()));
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
        return VersionDigest.of(request.files());
    }

    @Override
    Order batchOrder() {
        return request.ordered() || request.looksBack() ? Order.TOTAL : Order.NONE;
    }

    private SourceSpec table() {
        return request.files().table();
    }

    private EngineScan asking(ScanRequest refined) {
        return new EngineScan(refined, shown, limit, options);
    }

    private SymbolsSeen symbolsSeen() {
        return new SymbolsSeen(type().bounds().symbols(), request.missingSymbols());
    }

    private Splitter splitter(int pieces) {
        if (limit != NO_LIMIT) {
            throw new InvalidInputException("A scan with a limit cannot be split; limit each piece instead");
        } else if (request.looksBack()) {
            throw new InvalidInputException("A scan that uses prev or fill cannot be split; filter each piece instead");
        } else if (request.origin() == null) {
            throw new InvalidInputException(
                    "The ticks of one commit cannot be split; split a scan of its version instead");
        }
        return new Splitter(request.files(), request.origin(), request.predicate(), shown, pieces);
    }

    private void requireUnlimited(String use) {
        if (limit != NO_LIMIT) {
            throw new InvalidInputException(
                    "A scan with a limit cannot serve for " + use + "; use a filter, or limit the result");
        }
    }
}

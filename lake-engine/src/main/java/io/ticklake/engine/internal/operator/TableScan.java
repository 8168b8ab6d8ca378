package io.ticklake.engine.internal.operator;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.engine.internal.cache.folder.CacheFolder;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.PredicateText;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Exactly the rows of some files that match a predicate. All reading of files goes through it.
 *
 * @param name where the files are, and after an {@code @} their version if they have one
 */
public record TableScan(String name, FileSet files, Predicate predicate, Order order, RowType type)
        implements Followable {
    /** With every stored column, and the derived date if asked. */
    public static TableScan of(String name, FileSet files, Predicate predicate, boolean withDate) {
        RowType table = RowType.of(files.table()).filtered(predicate);
        Column date = withDate ? files.table().derivedDate() : null;
        return new TableScan(
                name,
                files,
                predicate,
                Order.TOTAL,
                date == null ? table : table.withSchema(table.schema().with(date)));
    }

    /** The table scans of a plan. */
    public static Stream<TableScan> allIn(Plan plan) {
        return plan.steps().filter(TableScan.class::isInstance).map(TableScan.class::cast);
    }

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public String describe() {
        return "scan " + name + " for " + String.join(", ", type.schema().names())
                + (predicate.isConstant(true) ? "" : " where " + PredicateText.of(predicate)) + "; " + order.describe();
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        List<Column> wanted = type.schema().columns().stream()
                .filter(column -> demand.columns().contains(column.name()))
                .toList();
        // A batch without columns would not know its size.
        Schema read = new Projection(
                        files.table(), wanted.isEmpty() ? List.of(type.schema().column(0)) : wanted)
                .schema();
        Predicate stored =
                Predicates.restrict(demand.rows(), files.table().schema().names());
        return new TableScan(
                name,
                files,
                predicate.and(stored),
                demand.order(),
                type.filtered(stored).withSchema(read));
    }

    @Override
    public Feed open(Builder builder) {
        if (builder.watermark().canRise()) {
            return new EndlessScan(this, builder.tableOf(files), builder.watermark(), grantFrom(builder));
        }
        return new ScanFeed(over(builder.filesFor(files)), grantFrom(builder));
    }

    @Override
    public boolean seeks() {
        return true;
    }

    /** The same scan of other files of its table. */
    public TableScan over(FileSet others) {
        return new TableScan(name, others, predicate, order, type);
    }

    /** Only the rows that start in a range. */
    public TableScan startingIn(TimeRange range) {
        Predicate starts = range.asPredicate(RowType.of(files.table()).startColumn());
        return new TableScan(name, files, predicate.and(starts), order, type);
    }

    /** Only the rows that replay in a range. A stored bar without an end stays, to be refused. */
    TableScan within(TimeRange range) {
        Column time = type.timeColumn();
        Predicate times = new Predicate.Leaf(time, range.asKeys(time.type()), time.nullable());
        return new TableScan(name, files, predicate.and(times), order, type);
    }

    public Projection projection() {
        return new Projection(files.table(), type.schema().columns());
    }

    /** The files, with the column that their rows replay by as their time. */
    public FileSet inReplayTime() {
        SourceSpec table = files.table();
        return type.isBars() ? files.table(table.timedBy(table.schema().column(BarColumns.END))) : files;
    }

    /**
     * The cache that this scan reads and fills, if any. Bars and a join's quotes use none: they need no sort, and are as fast
     * on a table's runs of one symbol, which all cores decode.
     */
    public @Nullable CacheFolder replayCache() {
        return order == Order.TOTAL ? files.replayCache(predicate) : null;
    }

    /** When each file that may match begins, in epoch nanoseconds, as far as the log says. */
    public LongStream fileStarts() {
        Column time = inReplayTime().timeColumn();
        return files.candidates(predicate).stream()
                .map(file -> file.statsOf(time.name()).min())
                .mapToLong(min -> min == null ? Long.MIN_VALUE : TimeRange.nanosOf(min.asLong(), time.type()));
    }

    private Grant grantFrom(Builder builder) {
        return builder.grant().part("Scanning " + files.folder().prefix());
    }
}

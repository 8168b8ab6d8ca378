package io.ticklake.engine.internal.query;

import io.ticklake.Explanation;
import io.ticklake.Filter;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.ScanPiece;
import io.ticklake.Schema;
import io.ticklake.TickCursor;
import io.ticklake.engine.internal.arrow.ArrowReaders;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.replay.ReplayCursor;
import io.ticklake.engine.internal.scan.RowCounter;
import io.ticklake.engine.internal.scan.Source;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.Predicate;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A scan, bound to its source. Each refinement is checked as it is made. */
public final class EngineScan implements Scan {
    private final Source source;
    private final Origin origin;
    private final Predicate predicate;
    private final ArrowReaders.Shape shape;
    private final boolean ordered;

    /** All rows and stored columns of a source. */
    public EngineScan(Source source, Origin origin) {
        this(
                source,
                origin,
                Predicate.constant(true),
                new ArrowReaders.Shape(source.table().schema(), false, Long.MAX_VALUE),
                false);
    }

    private EngineScan(Source source, Origin origin, Predicate predicate, ArrowReaders.Shape shape, boolean ordered) {
        this.source = source;
        this.origin = origin;
        this.predicate = predicate;
        this.shape = shape;
        this.ordered = ordered;
    }

    @Override
    public Scan where(Filter filter) {
        return new EngineScan(
                source, origin.where(filter), predicate.and(source.table().bind(filter)), shape, ordered);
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
        return where(Filter.less(source.table().timeColumn(), end));
    }

    @Override
    public Scan select(List<String> columns) {
        if (columns.isEmpty()) {
            throw new InvalidInputException("Select at least one column; count() needs none");
        }

        return shaped(
                new Schema(columns.stream().map(source.table()::column).toList()), shape.dictionaries(), shape.limit());
    }

    @Override
    public Scan limit(long rows) {
        if (rows < 0) {
            throw new InvalidInputException("A limit cannot be negative: " + rows);
        }
        return shaped(shape.columns(), shape.dictionaries(), Math.min(rows, shape.limit()));
    }

    @Override
    public Scan inTimeOrder() {
        return new EngineScan(source, origin, predicate, shape, true);
    }

    @Override
    public Scan dictionaryEncoded() {
        return shaped(shape.columns(), true, shape.limit());
    }

    @Override
    public Scan meteredBy(Meter meter) {
        return new EngineScan(source.meteredBy(meter), origin, predicate, shape, ordered);
    }

    @Override
    public Schema schema() {
        return shape.columns();
    }

    @Override
    public long count() {
        return Math.min(shape.limit(), RowCounter.count(source, predicate));
    }

    @Override
    public ArrowReader toArrow(BufferAllocator allocator) {
        return ordered
                ? ArrowReaders.ordered(orderedRows(), shape, allocator)
                : ArrowReaders.unordered(source, predicate, shape, allocator);
    }

    @Override
    public TickCursor replay() {
        return new ReplayCursor(source.table(), orderedRows(), shape.limit());
    }

    @Override
    public Explanation explain() {
        return new Explainer(source, predicate, shape.limit())
                .explain(shape.columns().columns(), ordered);
    }

    @Override
    public List<ScanPiece> splitByDates(int pieces) {
        return splitter(pieces).byDates();
    }

    @Override
    public List<ScanPiece> splitBySymbols(int pieces) {
        return splitter(pieces).bySymbols();
    }

    private Splitter splitter(int pieces) {
        if (shape.limit() != Long.MAX_VALUE) {
            throw new InvalidInputException("A scan with a limit cannot be split; limit each piece instead");
        }
        return new Splitter(source, origin, predicate, shape.columns().names(), pieces);
    }

    private OrderedRows orderedRows() {
        return new OrderedRows(
                source,
                predicate,
                shape.columns().columns(),
                source.resources().memory().planningBytes());
    }

    private Scan shaped(Schema columns, boolean dictionaries, long limit) {
        return new EngineScan(source, origin, predicate, new ArrowReaders.Shape(columns, dictionaries, limit), ordered);
    }
}

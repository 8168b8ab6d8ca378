package io.ticklake.engine.internal.scan;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.FileOptions;
import io.ticklake.Schema;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.read.Chunk;
import io.ticklake.parquet.internal.read.RowGroup;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The batches that a scan fills: the stored columns that it reads, then the derived date if it was asked for. */
public final class Projection {

    private final SourceSpec table;
    private final List<Column> stored;
    private final Schema schema;
    private final int rowBytes;
    private final long stepBytesPerRow;

    /** Covers the wanted columns, in their order but for the date, and what deriving that needs. */
    public Projection(SourceSpec table, List<Column> wanted) {
        this(table, wanted, 0);
    }

    /** Also leaves room in each batch for the columns that a worker's steps compute. */
    public Projection(SourceSpec table, List<Column> wanted, long stepBytesPerRow) {
        this.stepBytesPerRow = stepBytesPerRow;
        Column date = table.derivedDate();
        boolean derives = date != null && wanted.contains(date);
        this.table = table;
        this.stored = wanted.stream()
                .map(column -> column.equals(date) ? table.schema().column(table.timeColumn()) : column)
                .distinct()
                .toList();
        this.schema = derives ? new Schema(stored).with(requireNonNull(date)) : new Schema(stored);
        this.rowBytes = Batch.rowBytes(schema);
    }

    /** The wanted columns, followed by those that replay order needs. */
    public static Projection forReplay(SourceSpec table, List<Column> wanted) {
        Stream<Column> keys = Stream.of(table.timeColumn(), table.symbolColumn(), table.sequenceColumn())
                .filter(Objects::nonNull)
                .map(table.schema()::column);
        return new Projection(table, Stream.concat(wanted.stream(), keys).toList());
    }

    public List<Column> stored() {
        return stored;
    }

    public Schema schema() {
        return schema;
    }

    /** Gives the rows that were just read their dates. */
    public void derive(Batch batch) {
        if (schema.size() == stored.size()) {
            return;
        }
        LongVector times = batch.longs(schema.indexOf(table.timeColumn()));
        IntVector dates = batch.ints(stored.size());
        SessionCalendar calendar = new SessionCalendar(table.session(), times.type());
        for (int row = dates.extend(times.size() - dates.size()); row < times.size(); row++) {
            dates.values()[row] = calendar.epochDayOf(times.values()[row]);
            if (times.isNull(row)) {
                dates.setNull(row);
            }
        }
    }

    /** The memory of a reader of these parts, which keeps a decoded page of each column. It matters only in very wide tables. */
    public long pageBytes(List<Part> parts) {
        int rows = parts.stream()
                .mapToInt(part -> part.plan().group().rows())
                .max()
                .orElse(0);
        return (long) Math.min(rows, FileOptions.DEFAULTS.pageRows()) * rowBytes;
    }

    /** {@link Batch#rowBytes} of its schema. */
    public int rowBytes() {
        return rowBytes;
    }

    /** An estimate of the memory that each row of a group takes beyond its slots: for its text, and for computed columns. */
    public long extraBytesPerRow(RowGroup group) {
        long bytes = 0;
        for (Column column : stored) {
            Chunk chunk = Vector.holdsBytes(column.type()) ? group.chunk(column) : null;
            bytes += chunk == null ? 0 : 2 * chunk.encodedBytes();
        }
        return stepBytesPerRow + bytes / Math.max(1, group.rows());
    }
}

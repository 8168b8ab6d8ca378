package io.ticklake.market.internal;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.OnDuplicate;
import io.ticklake.Partitioning;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of reference data, which takes effect at its time. It is valid for as long as its batch is. */
public record ReferenceRow(RowType type, Batch batch, int row) {
    /** A table of reference data with these columns. It is small, so it has no partitions, and its key makes corrections easy. */
    public static TableSpec spec(Column... columns) {
        Stream<Column> keys =
                Stream.of(Column.required("ts", ColumnType.TIMESTAMP_US), Column.required("symbol", ColumnType.STRING));
        return TableSpec.of(new Schema(Stream.concat(keys, Stream.of(columns)).toList()))
                .partitioning(Partitioning.NONE)
                .key(List.of(), OnDuplicate.REPLACE);
    }

    /** Those of some columns that the rows have, as they spell them. It refuses rows that have none, and bars. */
    public static List<String> requireColumns(RowType type, String table, List<String> anyOf) {
        type.requireOrderable();
        List<String> present = anyOf.stream()
                .filter(name -> type.schema().find(name).isPresent())
                .map(name -> type.schema().column(name).name())
                .toList();
        if (present.isEmpty() || type.isBars()) {
            throw new InvalidInputException(table + " needs rows that are not bars, with the column "
                    + String.join(" or ", anyOf) + "; these have "
                    + String.join(", ", type.schema().names()));
        }
        return present;
    }

    public static Stream<ReferenceRow> allIn(Batch batch, RowType type) {
        return IntStream.range(0, batch.size()).mapToObj(row -> new ReferenceRow(type, batch, row));
    }

    public String symbol() {
        return String.valueOf(valueOf(type.symbolColumn().name()));
    }

    /** In epoch nanoseconds. */
    public long time() {
        Column time = type.timeColumn();
        return TimeRange.nanosOf(Values.stored(batch.vector(time.name()), row), time.type());
    }

    /** Null also if there is no such column. */
    public @Nullable Object valueOf(String column) {
        return batch.schema().find(column).isPresent() ? Values.get(batch.vector(column), row) : null;
    }

    /** The error for a value that is not what it must be. */
    public InvalidInputException refusal(String column, String wanted) {
        return new InvalidInputException("The " + column + " of " + symbol() + " at " + Instant.EPOCH.plusNanos(time())
                + " is " + valueOf(column) + ", but must be " + wanted);
    }
}

package io.ticklake.engine.internal.table;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.engine.internal.write.ColumnBinding;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.SpecFit;
import io.ticklake.internal.TableFacts;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BatchSink;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source as the input of a write: the table that suits it, the tables that can take it, and its rows in replay order. */
final class SourceRows {
    private final TickSource source;
    private final TableFacts facts;
    private final String timeColumn;
    private final String symbolColumn;
    private final boolean hasDate;

    /** Refuses a source that lacks a column by which its rows replay. Reads nothing. */
    SourceRows(TickSource source) {
        this.source = source instanceof Scan scan ? scan.inTimeOrder() : source;
        facts = BulkAccess.assumedFacts(source);
        timeColumn = selected(facts.timeColumn(), "time", "SourceOptions.timeColumn or --time");
        symbolColumn = selected(facts.symbolColumn(), "symbol", "SourceOptions.symbolColumn or --symbol-column");
        hasDate = BarColumns.has(source.schema(), TableSpec.DATE, ColumnType.DATE::equals);
        if (facts.bars() && !BarColumns.hasEnd(source.schema())) {
            throw new InvalidInputException("The source holds bars, and lacks the column '" + BarColumns.END
                    + "' at which they replay; select it too");
        }
    }

    /** The source's columns, without the date that a table derives. */
    List<Column> storedColumns() {
        return source.schema().columns().stream()
                .filter(column -> !(hasDate && column.name().equalsIgnoreCase(TableSpec.DATE)))
                .toList();
    }

    /** The spec of a new table for these rows. Another tool's time and symbol may be nullable, and a table's are not. */
    TableSpec newSpec() {
        List<Column> columns = storedColumns().stream()
                .map(column -> List.of(timeColumn, symbolColumn).contains(column.name())
                        ? Column.required(column.name(), column.type())
                        : column)
                .toList();
        return facts.applyTo(TableSpec.of(new Schema(columns), timeColumn, symbolColumn));
    }

    /** Reads all rows into a write, which it begins only once the table is known to fit them. */
    void copyTo(TableSpec table, Supplier<BatchSink> write) {
        requireSameMeaning(table);
        ColumnBinding binding = new ColumnBinding(storedColumns(), table.schema());
        SessionCalendar calendar = new SessionCalendar(
                facts.session(), source.schema().column(timeColumn).type());
        try (BulkAccess.Batches batches = BulkAccess.read(source)) {
            BatchSink sink = write.get();
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                sink.add(binding.convert(batch));
                if (hasDate) {
                    requireDerivedDates(batch, calendar);
                }
            }
        }
    }

    void requireSameMeaning(TableSpec table) {
        String advice = "; write to a new table that is made from it";
        if (facts.bars() && !table.holdsBars()) {
            throw new InvalidInputException("The source holds bars and the table ticks, so each bar would replay at its"
                    + " start, before it was known" + advice);
        } else if (!facts.bars() && table.holdsBars()) {
            throw new InvalidInputException("The source holds ticks and the table bars" + advice);
        } else if (facts.bars()
                && BulkAccess.facts(source).isPresent()
                && !facts.session().equals(table.session())) {
            throw new InvalidInputException("The source's bars are of the session " + facts.session()
                    + " and the table's of " + table.session() + ", so their dates would change" + advice);
        } else if (facts.meanings().twoSided() && !table.holdsTwoSidedQuotes()) {
            throw new InvalidInputException(
                    "In the source a side without a price is empty, and in the table it would stand as before"
                            + advice);
        } else if (facts.meanings().looksAhead() && !table.looksAhead()) {
            throw new InvalidInputException("The source looks ahead and the table does not say so, so a backtest of it"
                    + " would see the future" + advice);
        } else if (!Objects.equals(facts.meanings().adjustment(), table.adjustment())) {
            throw new InvalidInputException(
                    "The source's prices are "
                            + Objects.toString(facts.meanings().adjustment(), "as traded") + ", and the table's "
                            + Objects.toString(table.adjustment(), "as traded")
                            + ". Keep the first run's start, give its anchor with inTermsOf or --adjust-to, or write to a new table");
        }
        SpecFit.mergedSeries(facts.meanings().series(), table).ifPresent(column -> {
            throw new InvalidInputException("The source has a series for each '" + column
                    + "', which the table would merge" + advice + ", or select the other columns to merge them");
        });
    }

    /** Another tool's {@code date} may say something that the time does not, and leaving it out would lose that. */
    private void requireDerivedDates(Batch batch, SessionCalendar calendar) {
        LongVector times = batch.longs(batch.schema().indexOf(timeColumn));
        IntVector dates = batch.ints(batch.schema().indexOf(TableSpec.DATE));
        for (int row = 0; row < batch.size(); row++) {
            if (!dates.isNull(row) && dates.values()[row] != calendar.epochDayOf(times.values()[row])) {
                throw new InvalidInputException("Column 'date' has " + Values.get(dates, row) + " for the time "
                        + Values.get(times, row) + ", which is not its date in the session " + facts.session()
                        + ", and a table derives its own; select the other columns, or give the source its session");
            }
        }
    }

    private String selected(@Nullable String column, String role, String option) {
        if (column == null) {
            throw new InvalidInputException("The source has no " + role + " column, which a table needs; select it too,"
                    + " or name it in another tool's data with " + option);
        } else if (source.schema().find(column).isEmpty()) {
            throw new InvalidInputException(
                    "The source lacks its " + role + " column '" + column + "', which a table needs; select it too");
        }
        return source.schema().column(column).name();
    }
}

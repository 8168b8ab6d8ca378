package io.ticklake.internal;

import io.ticklake.Column;
import io.ticklake.TableSpec;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a table as it is now still serves a writer that expects a spec. */
public final class SpecFit {
    private SpecFit() {}

    /** What keeps it from that, as a clause such as "its session is UTC, not Asia/Tokyo". New nullable columns and other file options do not. */
    public static Optional<String> difference(TableSpec expected, TableSpec actual) {
        List<Column> columns = actual.schema().columns();
        int shared = expected.schema().size();
        boolean columnsFit = shared <= columns.size()
                && columns.subList(0, shared).equals(expected.schema().columns())
                && columns.subList(shared, columns.size()).stream().allMatch(Column::nullable);
        if (!columnsFit) {
            return Optional.of("its columns are " + actual.schema() + ", not " + expected.schema());
        }
        return differing("time column", expected.timeColumn(), actual.timeColumn())
                .or(() -> differing("symbol column", expected.symbolColumn(), actual.symbolColumn()))
                .or(() -> differing("sequence column", expected.sequenceColumn(), actual.sequenceColumn()))
                .or(() -> differing("session", expected.session(), actual.session()))
                .or(() -> differing("partitioning", expected.partitioning(), actual.partitioning()))
                .or(() -> differing("key", expected.key(), actual.key()));
    }

    /**
     * Where a table would replay or make bars otherwise than the spec says. No write depends on that. A price, size or trade flag
     * column that the spec does not name may be any, and a spec without an {@code end} says nothing of bars.
     */
    public static Optional<String> differenceInMeaning(TableSpec expected, TableSpec actual) {
        ColumnMeanings wanted = ColumnMeanings.of(expected);
        ColumnMeanings found = ColumnMeanings.of(actual);
        if (wanted.bars() != found.bars() && BarColumns.hasEnd(expected.schema())) {
            return Optional.of(found.bars() ? "it holds bars, not ticks" : "it holds ticks, not bars");
        } else if (wanted.twoSided() != found.twoSided()) {
            return Optional.of(found.twoSided() ? "its quotes are two-sided" : "its quotes are not two-sided");
        } else if (wanted.looksAhead() != found.looksAhead()) {
            return Optional.of(found.looksAhead() ? "it looks ahead" : "it does not look ahead");
        }
        return differingIfNamed("price column", wanted.price(), found.priceOrUsual())
                .or(() -> differingIfNamed("size column", wanted.size(), found.sizeOrUsual()))
                .or(() -> differingIfNamed("trade flag column", wanted.tradeFlag(), found.tradeFlag()))
                .or(() -> differing("list of series columns", wanted.series(), found.series()));
    }

    /** The first of some rows' series columns that a table does not tell apart. */
    public static Optional<String> mergedSeries(List<String> series, TableSpec table) {
        return series.stream()
                .filter(name -> !name.equalsIgnoreCase(table.symbolColumn())
                        && table.seriesColumns().stream().noneMatch(name::equalsIgnoreCase))
                .findFirst();
    }

    private static Optional<String> differingIfNamed(String part, @Nullable String expected, @Nullable String actual) {
        return expected == null || expected.equalsIgnoreCase(actual)
                ? Optional.empty()
                : differing(part, expected, actual);
    }

    private static Optional<String> differing(String part, @Nullable Object expected, @Nullable Object actual) {
        return Objects.equals(expected, actual)
                ? Optional.empty()
                : Optional.of("its " + part + " is " + Objects.toString(actual, "none") + ", not "
                        + Objects.toString(expected, "none"));
    }
}

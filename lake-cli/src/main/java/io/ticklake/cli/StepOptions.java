package io.ticklake.cli;

import io.ticklake.Filter;
import io.ticklake.Scan;
import io.ticklake.TickSource;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.FilterTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Option;

/**
 * The steps around a command's own work. A {@link Scan} stays one for as long as its own refinements mean the same, so
 * that it can be read in no order, counted and explained.
 */
final class StepOptions {
    @Option(
            names = "--by",
            split = ",",
            paramLabel = "COL",
            description = "Add these columns to the series, such as venue; symbol alone drops the table's own.")
    List<String> series = new ArrayList<>();

    @Option(
            names = "--with",
            paramLabel = "NAME=EXPR",
            description = "Compute a column of the input, such as 'mid=(bid + ask) / 2'; may be repeated.")
    List<ComputedColumn> inputColumns = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "EXPR",
            description = "Only input rows that pass, such as \"price > 100 AND venue = 'IEX'\".")
    List<Filter> inputFilters = new ArrayList<>();

    @Option(
            names = "--compute",
            paramLabel = "NAME=EXPR",
            description = "Compute a column of the result; may be repeated.")
    List<ComputedColumn> resultColumns = new ArrayList<>();

    @Option(names = "--having", paramLabel = "EXPR", description = "Only rows of the result that pass.")
    List<Filter> resultFilters = new ArrayList<>();

    /** Applies {@code --by}, {@code --with} and {@code --where}, and returns each table's rows. */
    List<TickSource> applyToInputs(QueryInputs inputs) {
        setSeries(inputs, 0);
        for (int i = 0; i < inputColumns.size(); i++) {
            inputs.with(inputColumns.get(i));
            setSeries(inputs, i + 1);
        }
        for (int i = 0; i < inputFilters.size(); i++) {
            List<Filter> earlier = inputFilters.subList(0, i);
            inputs.where(inputFilters.get(i), (rows, filter) -> whereAfter(earlier, rows, filter));
        }
        return inputs.rows();
    }

    /** Applies {@code --by} alone, as to the quotes of a join. */
    TickSource applySeries(TableRef table, TickSource rows) {
        QueryInputs input = new QueryInputs(List.of(table), List.of(rows));
        try {
            setSeries(input, inputColumns.size());
        } catch (InvalidInputException e) {
            throw QueryInputs.appliesToo("--by", table, e);
        }
        return input.rows().get(0);
    }

    /** Applies {@code --compute} and {@code --having}. */
    TickSource applyToResult(TickSource result) {
        TickSource rows = result;
        for (ComputedColumn column : resultColumns) {
            rows = column.addTo(rows);
        }
        List<Filter> earlier = new ArrayList<>(inputFilters);
        for (Filter filter : resultFilters) {
            rows = whereAfter(earlier, rows, filter);
            earlier.add(filter);
        }
        return rows;
    }

    boolean changesResult() {
        return !resultColumns.isEmpty() || !resultFilters.isEmpty();
    }

    /** A column that {@code --with} computes joins the series once it is there, and any other from the start. */
    private void setSeries(QueryInputs inputs, int columnsComputed) {
        if (!series.isEmpty()) {
            Set<String> notYetComputed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            inputColumns.stream().skip(columnsComputed).forEach(column -> notYetComputed.add(column.name()));
            inputs.by(QueryCommand.stripped(series), notYetComputed);
        }
    }

    /** A scan would run this filter before an earlier one that looks back. Adding nothing to its series ends the scan. */
    private static TickSource whereAfter(List<Filter> earlier, TickSource rows, Filter filter) {
        boolean wouldOvertake = rows instanceof Scan
                && earlier.stream()
                        .anyMatch(each -> FilterTree.expressionOf(each).looksBack());
        return (wouldOvertake ? rows.by() : rows).where(filter);
    }
}

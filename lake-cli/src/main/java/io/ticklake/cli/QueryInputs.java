package io.ticklake.cli;

import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.TableFacts;
import io.ticklake.internal.filter.Builtin;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.FilterTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables of a query while its steps are added. One table gets every step. Of several, each gets the steps whose
 * columns it has, and a step that suits none is refused. Not thread-safe.
 */
final class QueryInputs {
    private final List<Input> inputs = new ArrayList<>();

    /** Every table counts as having these, so that a test of the time or the symbol never passes one over in silence. */
    private final Set<String> sharedColumns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** One table's rows so far. */
    private static final class Input {
        final TableRef table;
        final TableFacts facts;
        TickSource rows;

        Input(TableRef table, TickSource rows) {
            this.table = table;
            this.facts = BulkAccess.assumedFacts(rows);
            this.rows = rows;
        }

        boolean has(String column) {
            return rows.schema().find(column).isPresent();
        }

        boolean isSymbol(String column) {
            return column.equalsIgnoreCase("symbol") || column.equalsIgnoreCase(facts.symbolColumn());
        }
    }

    /** Takes the rows of each table. */
    QueryInputs(List<TableRef> tables, List<? extends TickSource> sources) {
        sharedColumns.addAll(List.of(TableSpec.DATE, Builtin.TIME_OF_DAY.toString()));
        for (int i = 0; i < tables.size(); i++) {
            Input input = new Input(tables.get(i), sources.get(i));
            inputs.add(input);
            Stream.of(input.facts.timeColumn(), input.facts.symbolColumn())
                    .filter(Objects::nonNull)
                    .forEach(sharedColumns::add);
        }
    }

    List<TickSource> rows() {
        return inputs.stream().map(input -> input.rows).toList();
    }

    void with(ComputedColumn column) {
        requireSuitsAny("--with", column.expression(), "--compute");
        inputs.stream()
                .filter(input -> suits(input, column.expression()))
                .forEach(input -> apply("--with", input, column::addTo));
    }

    /** Each table gets those terms of the filter's outermost AND whose columns it has. */
    void where(Filter filter, BiFunction<TickSource, Filter, TickSource> step) {
        Expression whole = FilterTree.expressionOf(filter);
        List<Expression> terms = whole instanceof Expression.And all ? all.operands() : List.of(whole);
        terms.forEach(term -> requireSuitsAny("--where", term, "--having"));
        for (Input input : inputs) {
            List<Expression> own =
                    terms.stream().filter(term -> suits(input, term)).toList();
            if (!own.isEmpty()) {
                apply("--where", input, rows -> step.apply(rows, new FilterTree(Expression.and(own))));
            }
        }
    }

    /** Makes each table's series its own and these columns, or the symbol alone if only that is named. */
    void by(List<String> columns, Set<String> notYetComputed) {
        for (Input input : inputs) {
            List<String> further =
                    columns.stream().filter(name -> !input.isSymbol(name)).toList();
            Stream<String> own = further.isEmpty() ? Stream.empty() : input.facts.meanings().series().stream();
            Stream<String> added = further.stream()
                    .filter(name -> !notYetComputed.contains(name))
                    .filter(name -> input.has(name) || inputs.stream().noneMatch(other -> other.has(name)));
            String[] series = Stream.concat(own, added).toArray(String[]::new);
            apply("--by", input, rows -> rows.bySymbolAlone().by(series));
        }
    }

    private boolean suits(Input input, Expression expression) {
        return inputs.size() == 1
                || expression.columns().allMatch(name -> input.has(name) || sharedColumns.contains(name));
    }

    private void requireSuitsAny(String option, Expression expression, String optionAfterMerge) {
        if (inputs.stream().anyMatch(input -> suits(input, expression))) {
            return;
        }
        for (String name : expression.columns().toList()) {
            if (inputs.stream().noneMatch(input -> suits(input, new Expression.Name(name)))) {
                throw new InvalidInputException("Unknown column '" + name + "' in " + option + "; the tables have "
                        + inputs.stream()
                                .flatMap(input -> input.rows.schema().names().stream())
                                .distinct()
                                .collect(Collectors.joining(", ")));
            }
        }
        throw new InvalidInputException(option + " works on one table at a time, and none has all the columns of "
                + expression + ". Use " + optionAfterMerge
                + " for the merged rows, where fill(COLUMN) gives another table's last value");
    }

    private void apply(String option, Input input, UnaryOperator<TickSource> step) {
        try {
            input.rows = step.apply(input.rows);
        } catch (InvalidInputException e) {
            throw input.equals(inputs.get(0)) ? e : appliesToo(option, input.table, e);
        }
    }

    /** The error of a step on a table other than the first. */
    static InvalidInputException appliesToo(String option, TableRef table, InvalidInputException cause) {
        return new InvalidInputException(
                option + " applies to " + table.location() + " too. " + cause.getMessage(), cause);
    }
}

package io.ticklake.engine.plans;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The model of the steps that keep, drop or relabel rows. */
final class NaiveSteps {
    private NaiveSteps() {}

    static Relation where(Relation input, Formula condition) {
        List<Object> verdicts = condition.twin().apply(input);
        return input.but(next -> {
            next.rows = IntStream.range(0, verdicts.size())
                    .filter(i -> Boolean.TRUE.equals(verdicts.get(i)))
                    .mapToObj(input.rows::get)
                    .toList();
            next.from = Math.max(input.from, condition.from());
            next.until = Math.min(input.until, condition.until());
        });
    }

    static Relation with(Relation input, String name, Formula formula) {
        List<Object> values = formula.twin().apply(input);
        return input.but(next -> {
            next.rows = IntStream.range(0, values.size())
                    .mapToObj(i -> input.rows.get(i).with(name, values.get(i)))
                    .toList();
            next.show(name, formula.type());
        });
    }

    static Relation select(Relation input, List<String> columns) {
        Refused.unless(columns.stream().allMatch(input::has), "no such column");
        return input.but(next -> next.shown = columns);
    }

    static Relation limit(Relation input, long rows) {
        return input.but(next -> next.rows = input.rows.stream().limit(rows).toList());
    }

    static Relation by(Relation input, List<String> columns) {
        return input.but(next -> next.series = Relation.plus(input.series, columns));
    }

    static Relation bySymbolAlone(Relation input) {
        return input.but(next -> next.series = List.of());
    }

    static Relation allowLookAhead(Relation input) {
        return input.but(next -> next.future = Collections.min(List.of(input.future, Relation.Future.ALLOWED)));
    }

    /** A scan of a table that got these rows in this order. */
    static Relation stored(Relation input) {
        Refused.unless(input.shown.containsAll(input.keys()), "a table needs its keys");

        return input.but(next -> {
            next.rows = sorted(input.rows, input.order());
            next.series = input.shown.stream().filter(input.series::contains).toList();
            next.from = Relation.NO_START;
            next.until = Relation.NO_END;
            next.future = input.future == Relation.Future.UNSEEN ? input.future : Relation.Future.SEEN;
        });
    }

    /** A stable sort. */
    static List<Row> sorted(List<Row> rows, List<String> columns) {
        Comparator<Row> order = (a, b) -> 0;
        for (String column : columns) {
            order = order.thenComparing(row -> row.get(column), Values::compare);
        }
        return rows.stream().sorted(order).toList();
    }
}

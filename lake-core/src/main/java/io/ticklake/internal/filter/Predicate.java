package io.ticklake.internal.filter;

import io.ticklake.Column;
import io.ticklake.internal.ColumnStats;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A filter bound to a schema. Negation has been pushed into the leaves, so a predicate is plainly true or false for each
 * row, nulls included.
 */
public sealed interface Predicate {
    /** The predicate that every row matches, or that none does. */
    static Predicate constant(boolean value) {
        return new Junction(value, List.of());
    }

    default boolean isConstant(boolean value) {
        return this instanceof Junction junction && junction.conjunction == value && junction.terms.isEmpty();
    }

    /** What is left to test of rows that have these statistics: a constant if all match or none does. */
    Predicate given(Function<Column, ColumnStats> stats);

    /** The columns that it tests. */
    Stream<Column> columns();

    default Verdict verdict(Function<Column, ColumnStats> stats) {
        Predicate rest = given(stats);
        return rest.isConstant(true) ? Verdict.ALL : rest.isConstant(false) ? Verdict.NONE : Verdict.SOME;
    }

    /** True for exactly the rows for which this one is false; unlike SQL's NOT, that includes those with nulls. */
    Predicate complement();

    default Predicate and(Predicate other) {
        return join(true, List.of(this, other));
    }

    /** Joins terms with AND or with OR, folding constants and merging the leaves of each column into one. */
    static Predicate join(boolean conjunction, List<Predicate> terms) {
        Map<Column, List<Leaf>> leaves = new LinkedHashMap<>();
        List<Predicate> joined = new ArrayList<>();
        for (Predicate term : terms) {
            for (Predicate part :
                    term instanceof Junction same && same.conjunction == conjunction ? same.terms : List.of(term)) {
                if (part instanceof Leaf leaf) {
                    leaves.computeIfAbsent(leaf.column, column -> new ArrayList<>())
                            .add(leaf);
                } else if (part.isConstant(!conjunction)) {
                    return part;
                } else {
                    joined.add(part);
                }
            }
        }
        int next = 0;
        for (List<Leaf> ofColumn : leaves.values()) {
            joined.add(next++, Leaf.merge(conjunction, ofColumn));
        }
        return joined.size() == 1 ? joined.get(0) : new Junction(conjunction, joined);
    }

    /** True where one column's value is among the keys, and for its nulls if {@code matchesNull}. */
    record Leaf(Column column, KeySet keys, boolean matchesNull) implements Predicate {
        @Override
        public Predicate given(Function<Column, ColumnStats> stats) {
            Verdict verdict = verdict(stats.apply(column));
            return verdict == Verdict.SOME ? this : constant(verdict == Verdict.ALL);
        }

        public Verdict verdict(ColumnStats stats) {
            Verdict ofNulls = matchesNull ? Verdict.ALL : Verdict.NONE;
            if (stats.allNull()) {
                return ofNulls;
            }
            Verdict ofValues = keys.covers(stats.min(), stats.max());
            return column.nullable() && stats.mightHaveNulls() && ofNulls != ofValues ? Verdict.SOME : ofValues;
        }

        @Override
        public Stream<Column> columns() {
            return Stream.of(column);
        }

        @Override
        public Predicate complement() {
            return new Leaf(column, keys.complement(), !matchesNull);
        }

        /** By halves, since one after another would take quadratic time. */
        private static Leaf merge(boolean conjunction, List<Leaf> leaves) {
            int half = leaves.size() / 2;
            return half == 0
                    ? leaves.get(0)
                    : merge(conjunction, leaves.subList(0, half))
                            .merge(conjunction, merge(conjunction, leaves.subList(half, leaves.size())));
        }

        private Leaf merge(boolean conjunction, Leaf other) {
            return conjunction
                    ? new Leaf(column, keys.intersect(other.keys), matchesNull && other.matchesNull)
                    : new Leaf(column, keys.union(other.keys), matchesNull || other.matchesNull);
        }
    }

    /** True where all terms are, if it is a conjunction; otherwise where any is. */
    record Junction(boolean conjunction, List<Predicate> terms) implements Predicate {
        @Override
        public Predicate given(Function<Column, ColumnStats> stats) {
            List<Predicate> rest = new ArrayList<>(terms.size());
            for (Predicate term : terms) {
                Predicate left = term.given(stats);
                if (left.isConstant(!conjunction)) {
                    return left;
                }
                rest.add(left);
            }
            return join(conjunction, rest);
        }

        @Override
        public Stream<Column> columns() {
            return terms.stream().flatMap(Predicate::columns).distinct();
        }

        @Override
        public Predicate complement() {
            return new Junction(
                    !conjunction, terms.stream().map(Predicate::complement).toList());
        }
    }
}

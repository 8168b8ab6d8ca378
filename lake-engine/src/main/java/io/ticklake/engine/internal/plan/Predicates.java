package io.ticklake.engine.internal.plan;

import io.ticklake.Column;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Weakens and translates predicates, for pushing them through a step. */
public final class Predicates {
    private Predicates() {}

    /** Replaces each test of a column. Negation lies in the tests, so weaker tests give a weaker predicate. */
    public static Predicate mapLeaves(Predicate predicate, Function<Predicate.Leaf, Predicate> replacement) {
        if (predicate instanceof Predicate.Leaf leaf) {
            return replacement.apply(leaf);
        }
        Predicate.Junction junction = (Predicate.Junction) predicate;
        return Predicate.join(
                junction.conjunction(),
                junction.terms().stream()
                        .map(term -> mapLeaves(term, replacement))
                        .toList());
    }

    /** What a predicate says of these columns alone: true for each row that it accepts, and maybe for others. */
    public static Predicate restrict(Predicate predicate, Collection<String> columns) {
        Set<String> kept = Set.copyOf(columns);
        return mapLeaves(predicate, leaf -> kept.contains(leaf.column().name()) ? leaf : Predicate.constant(true));
    }

    /** The values of one column that a predicate lets through. */
    public static KeySet keysOf(Predicate predicate, String column) {
        Predicate alone = restrict(predicate, List.of(column));
        return alone instanceof Predicate.Leaf leaf ? leaf.keys() : alone.isConstant(true) ? KeySet.FULL : KeySet.EMPTY;
    }

    /** True where a column that has no nulls holds one of the keys. */
    public static Predicate among(Column column, KeySet keys) {
        return keys.equals(KeySet.FULL) ? Predicate.constant(true) : new Predicate.Leaf(column, keys, false);
    }

    public static List<String> columnNames(Predicate predicate) {
        return predicate.columns().map(Column::name).toList();
    }

    /** The set of exactly these keys. */
    public static KeySet setOf(Stream<Key> keys) {
        return KeySet.union(keys.map(key -> KeySet.closed(key, key)).toList());
    }
}

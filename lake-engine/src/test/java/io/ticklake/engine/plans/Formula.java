package io.ticklake.engine.plans;

import io.ticklake.ColumnType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * An expression and its Java twin, which gives a value for each row of a relation.
 *
 * @param from the first time that a condition allows
 * @param until the end of the time that it allows
 */
record Formula(String text, ColumnType type, Function<Relation, List<Object>> twin, long from, long until) {
    Formula(String text, ColumnType type, Function<Relation, List<Object>> twin) {
        this(text, type, twin, Relation.NO_START, Relation.NO_END);
    }

    static Formula column(String name, ColumnType type) {
        return new Formula('"' + name + '"', type, input -> {
            Refused.unless(input.has(name), "no such column");
            return input.rows.stream().map(row -> row.get(name)).toList();
        });
    }

    static Formula constant(Object value, ColumnType type) {
        String text = value instanceof Number ? value.toString() : "'" + value + "'";
        return new Formula(text, type, input -> Collections.nCopies(input.rows.size(), value));
    }

    Formula allowing(long first, long end) {
        return new Formula(text, type, twin, first, end);
    }

    Formula map(String pattern, ColumnType result, UnaryOperator<Object> function) {
        return new Formula(
                pattern.replace("?", text),
                result,
                input -> twin.apply(input).stream().map(function).toList());
    }

    Formula prev() {
        return lookingBack("prev", (seen, series, value) -> seen.put(series, value));
    }

    Formula fill() {
        return lookingBack("fill", (seen, series, value) -> seen.compute(series, (key, last) -> orElse(value, last)));
    }

    Formula coalesce(Formula other) {
        return combine("coalesce(" + text + ", " + other.text + ")", type, other, Formula::orElse);
    }

    Formula minus(Formula other) {
        return combine(
                "(" + text + " - " + other.text + ")",
                ColumnType.DOUBLE,
                other,
                (a, b) -> a == null || b == null ? null : ((Number) a).doubleValue() - ((Number) b).doubleValue());
    }

    /** A comparison by one of {@code = != < <= > >=}. */
    Formula is(String operator, Formula other) {
        return combine(text + " " + operator + " " + other.text, ColumnType.BOOLEAN, other, (a, b) -> {
            if (a == null || b == null) {
                return null;
            }
            int order = Values.compare(a, b);
            return operator.equals("!=") ? order != 0 : operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        });
    }

    Formula not() {
        return map("not (?)", type, value -> value == null ? null : !(Boolean) value);
    }

    Formula and(Formula other) {
        return logic("and", other, false).allowing(Math.max(from, other.from), Math.min(until, other.until));
    }

    Formula or(Formula other) {
        return logic("or", other, true).allowing(Math.min(from, other.from), Math.max(until, other.until));
    }

    boolean looksBack() {
        return text.contains("prev(") || text.contains("fill(");
    }

    private Formula logic(String word, Formula other, Boolean decisive) {
        return combine("(" + text + " " + word + " " + other.text + ")", type, other, (a, b) -> {
            if (decisive.equals(a) || decisive.equals(b)) {
                return decisive;
            }
            return a == null ? null : b;
        });
    }

    private Formula combine(String whole, ColumnType result, Formula other, BinaryOperator<Object> function) {
        return new Formula(whole, result, input -> {
            List<Object> left = twin.apply(input);
            List<Object> right = other.twin.apply(input);
            return IntStream.range(0, left.size())
                    .mapToObj(i -> function.apply(left.get(i), right.get(i)))
                    .toList();
        });
    }

    private interface Memory {
        Object exchange(Map<List<Object>, Object> seen, List<Object> series, Object value);
    }

    private Formula lookingBack(String function, Memory memory) {
        return new Formula(function + "(" + text + ")", type, input -> {
            Map<List<Object>, Object> seen = new HashMap<>();
            List<String> key = input.seriesKey();
            List<Object> results = new ArrayList<>();
            for (Object value : twin.apply(input)) {
                results.add(memory.exchange(seen, input.rows.get(results.size()).get(key), value));
            }
            return results;
        });
    }

    private static Object orElse(Object value, Object fallback) {
        return value == null ? fallback : value;
    }
}

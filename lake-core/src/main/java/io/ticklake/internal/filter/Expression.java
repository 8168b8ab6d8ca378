package io.ticklake.internal.filter;

import io.ticklake.error.InvalidInputException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A filter as it was written, not yet checked against a schema. Values are normalised {@link Literals}. */
public sealed interface Expression {
    /** How deep NOT, AND and OR may nest, since all that handles a filter does so by recursion. */
    int MAX_DEPTH = 100;

    /** The conjunction, with nested conjunctions flattened. */
    static Expression and(List<Expression> terms) {
        List<Expression> flat = terms.stream()
                .flatMap(term -> term instanceof And and ? and.terms.stream() : Stream.of(term))
                .toList();
        return flat.size() == 1 ? flat.get(0) : new And(flat);
    }

    /** The disjunction, with nested disjunctions flattened. */
    static Expression or(List<Expression> terms) {
        List<Expression> flat = terms.stream()
                .flatMap(term -> term instanceof Or or ? or.terms.stream() : Stream.of(term))
                .toList();
        return flat.size() == 1 ? flat.get(0) : new Or(flat);
    }

    /** The names of the columns that it tests, as they were written. */
    default Stream<String> columns() {
        if (this instanceof Comparison comparison) {
            return Stream.of(comparison.column);
        } else if (this instanceof In in) {
            return Stream.of(in.column);
        } else if (this instanceof IsNull test) {
            return Stream.of(test.column);
        } else if (this instanceof Not not) {
            return not.term.columns();
        }
        return (this instanceof And and ? and.terms : ((Or) this).terms)
                .stream().flatMap(Expression::columns);
    }

    private static void requireRoomAbove(List<Expression> terms) {
        if (depthOf(terms) >= MAX_DEPTH) {
            throw new InvalidInputException("A filter nests at most " + MAX_DEPTH + " levels deep");
        }
    }

    private static int depthOf(List<Expression> terms) {
        int deepest = 0;
        for (Expression term : terms) {
            if (term instanceof Not not) {
                deepest = Math.max(deepest, 1 + depthOf(List.of(not.term)));
            } else if (term instanceof And and) {
                deepest = Math.max(deepest, 1 + depthOf(and.terms));
            } else if (term instanceof Or or) {
                deepest = Math.max(deepest, 1 + depthOf(or.terms));
            }
        }
        return deepest;
    }

    /** How a column is compared with a value. */
    enum Operator {
        EQUAL("="),
        NOT_EQUAL("<>"),
        LESS("<"),
        AT_MOST("<="),
        GREATER(">"),
        AT_LEAST(">=");

        final String sign;

        Operator(String sign) {
            this.sign = sign;
        }

        /** The operator that says the same with its sides swapped. */
        Operator mirrored() {
            return switch (this) {
                case EQUAL, NOT_EQUAL -> this;
                case LESS -> GREATER;
                case AT_MOST -> AT_LEAST;
                case GREATER -> LESS;
                case AT_LEAST -> AT_MOST;
            };
        }
    }

    /** A column against one value. */
    record Comparison(String column, Operator operator, Object value) implements Expression {
        @Override
        public String toString() {
            return FilterLexer.quoteName(column) + " " + operator.sign + " " + Literals.print(value);
        }
    }

    /** True if the column equals one of the values. */
    record In(String column, List<Object> values) implements Expression {
        @Override
        public String toString() {
            return FilterLexer.quoteName(column)
                    + values.stream().map(Literals::print).collect(Collectors.joining(", ", " IN (", ")"));
        }
    }

    /** True for a null, false otherwise. */
    record IsNull(String column) implements Expression {
        @Override
        public String toString() {
            return FilterLexer.quoteName(column) + " IS NULL";
        }
    }

    /** Swaps true and false, and leaves unknown as it is. */
    record Not(Expression term) implements Expression {
        public Not {
            requireRoomAbove(List.of(term));
        }

        @Override
        public String toString() {
            return "NOT (" + term + ")";
        }
    }

    /** True if every term is, so also if there is none. */
    record And(List<Expression> terms) implements Expression {
        public And {
            requireRoomAbove(terms);
        }

        @Override
        public String toString() {
            return terms.isEmpty()
                    ? "TRUE"
                    : terms.stream()
                            .map(term -> term instanceof Or ? "(" + term + ")" : term.toString())
                            .collect(Collectors.joining(" AND "));
        }
    }

    /** True if some term is. */
    record Or(List<Expression> terms) implements Expression {
        public Or {
            requireRoomAbove(terms);
        }

        @Override
        public String toString() {
            return terms.isEmpty()
                    ? "FALSE"
                    : terms.stream().map(Expression::toString).collect(Collectors.joining(" OR "));
        }
    }
}

package io.ticklake.internal.filter;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A filter or formula as it was written, not yet checked against a schema. It prints as text that reads back equal. */
public sealed interface Expression {
    /** How deep an expression may nest, since all that handles one does so by recursion. */
    int MAX_DEPTH = 100;

    /** The conjunction, with nested conjunctions flattened. */
    static Expression and(List<Expression> terms) {
        List<Expression> flat = terms.stream()
                .flatMap(term -> term instanceof And and ? and.operands.stream() : Stream.of(term))
                .toList();
        return flat.size() == 1 ? flat.get(0) : new And(flat);
    }

    /** The disjunction, with nested disjunctions flattened. */
    static Expression or(List<Expression> terms) {
        List<Expression> flat = terms.stream()
                .flatMap(term -> term instanceof Or or ? or.operands.stream() : Stream.of(term))
                .toList();
        return flat.size() == 1 ? flat.get(0) : new Or(flat);
    }

    /** The comparison. A column against a value has one form: the column first, and the value normalised. */
    static Expression compare(Expression left, Operator operator, Expression right) {
        if (right instanceof Name && left instanceof Value value) {
            return new Comparison(right, operator.mirrored(), value.normalised());
        }
        return new Comparison(left, operator, right.against(left));
    }

    /** The expressions that it is computed from. */
    default List<Expression> operands() {
        return List.of();
    }

    /** Itself and all that it is computed from, at any depth, in the order of the text. */
    default Stream<Expression> parts() {
        Stream.Builder<Expression> parts = Stream.builder();
        addParts(parts);
        return parts.build();
    }

    /** The names of the columns that it reads, as they were written. */
    default Stream<String> columns() {
        return parts().filter(Name.class::isInstance).map(name -> ((Name) name).name);
    }

    /** Whether it has {@code prev} or {@code fill}. */
    default boolean looksBack() {
        return parts().anyMatch(part ->
                part instanceof Call call && (call.function == Builtin.PREV || call.function == Builtin.FILL));
    }

    private void addParts(Stream.Builder<Expression> parts) {
        parts.add(this);
        operands().forEach(operand -> operand.addParts(parts));
    }

    private Expression against(Expression other) {
        return other instanceof Name && this instanceof Value value ? value.normalised() : this;
    }

    /** The levels that it nests. A test of names and values takes none, and a CASE takes one more for its subject. */
    private int depth() {
        boolean test = this instanceof Comparison || this instanceof In || this instanceof IsNull;
        return isLeaf() || (test && operands().stream().allMatch(operand -> operand.isLeaf()))
                ? 0
                : depthOf(operands()) + (this instanceof Case choice && choice.subject != null ? 2 : 1);
    }

    private boolean isLeaf() {
        return this instanceof Name || this instanceof Value || this instanceof Null;
    }

    private static int depthOf(List<Expression> operands) {
        int deepest = 0;
        for (Expression operand : operands) {
            deepest = Math.max(deepest, operand.depth());
        }
        return deepest;
    }

    /** Returns an expression that has just been put together, unless it nests too deep. */
    static Expression limited(Expression expression) {
        if (expression.depth() > MAX_DEPTH) {
            throw new InvalidInputException("A filter or expression nests at most " + MAX_DEPTH
                    + " levels deep, and each operator of a chain such as a + b + c is a level");
        }
        return expression;
    }

    /** How two values are compared. */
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
        public Operator mirrored() {
            return switch (this) {
                case EQUAL, NOT_EQUAL -> this;
                case LESS -> GREATER;
                case AT_MOST -> AT_LEAST;
                case GREATER -> LESS;
                case AT_LEAST -> AT_MOST;
            };
        }
    }

    /** A column, or something derived that is named like one. */
    record Name(String name) implements Expression {
        @Override
        public String toString() {
            // Bare, these two could be taken for the start of a CASE or of its first branch.
            boolean ambiguous = name.equalsIgnoreCase("case") || name.equalsIgnoreCase("when");
            return ambiguous ? '"' + name + '"' : FilterLexer.quoteName(name);
        }
    }

    /** A value that is written out, and is not null. */
    sealed interface Value extends Expression {
        Literal normalised();
    }

    /** One of the normalised {@link Literals}, or a {@link Duration} or {@link LocalTime}. */
    record Literal(Object value) implements Value {
        @Override
        public Literal normalised() {
            return this;
        }

        @Override
        public String toString() {
            return Literals.print(value);
        }
    }

    /** A number with its spelling, which gives its type: 100 is an integer, 100.0 a decimal and 1e2 a double. */
    record Numeral(String text) implements Value {
        /** Refuses an exponent that no BigDecimal has. */
        public Numeral {
            Literals.normalise(new BigDecimal(text));
        }

        @Override
        public Literal normalised() {
            return new Literal(Literals.normalise(new BigDecimal(text)));
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** The null of whatever type is needed. */
    record Null() implements Expression {
        @Override
        public String toString() {
            return "NULL";
        }
    }

    /** Null if either side is. */
    record Comparison(Expression left, Operator operator, Expression right) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(left, right);
        }

        @Override
        public String toString() {
            return Precedence.tested(left) + " " + operator.sign + " " + Precedence.BITS.print(right);
        }
    }

    /** True if the operand equals one of the values. */
    record In(Expression operand, List<Expression> values) implements Expression {
        public In {
            values = values.stream().map(value -> value.against(operand)).toList();
        }

        @Override
        public List<Expression> operands() {
            return Stream.concat(Stream.of(operand), values.stream()).toList();
        }

        @Override
        public String toString() {
            return Precedence.tested(operand)
                    + values.stream().map(Precedence.BITS::print).collect(Collectors.joining(", ", " IN (", ")"));
        }
    }

    /** Both ends are included. The operand is computed; a column between two ends is written as two comparisons. */
    record Between(Expression operand, Expression low, Expression high) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(operand, low, high);
        }

        @Override
        public String toString() {
            return Precedence.tested(operand) + " BETWEEN " + Precedence.BITS.print(low) + " AND "
                    + Precedence.BITS.print(high);
        }
    }

    /** True for a null, false otherwise. */
    record IsNull(Expression operand) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }

        @Override
        public String toString() {
            return Precedence.tested(operand) + " IS NULL";
        }
    }

    /** Text against a pattern. The escape is one character, or empty. */
    record Like(Expression operand, String pattern, String escape) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }

        @Override
        public String toString() {
            return Precedence.BITS.print(operand) + " LIKE " + Literals.print(pattern)
                    + (escape.isEmpty() ? "" : " ESCAPE " + Literals.print(escape));
        }
    }

    /** Swaps true and false, and leaves unknown as it is. */
    record Not(Expression operand) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }

        @Override
        public String toString() {
            return "NOT (" + operand + ")";
        }
    }

    /** True if every operand is, so also if there is none. */
    record And(List<Expression> operands) implements Expression {
        @Override
        public String toString() {
            return operands.isEmpty()
                    ? "TRUE"
                    : operands.stream().map(Precedence.AND::print).collect(Collectors.joining(" AND "));
        }
    }

    /** True if some operand is. */
    record Or(List<Expression> operands) implements Expression {
        @Override
        public String toString() {
            return operands.isEmpty()
                    ? "FALSE"
                    : operands.stream().map(Expression::toString).collect(Collectors.joining(" OR "));
        }
    }

    /** Arithmetic, or an operation on bits. */
    record Binary(Expression left, Infix infix, Expression right) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(left, right);
        }

        @Override
        public String toString() {
            return infix.precedence.print(left) + " " + infix + " "
                    + infix.precedence.tighter().print(right);
        }
    }

    /** A minus sign before anything but a number. */
    record Minus(Expression operand) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }

        @Override
        public String toString() {
            return "-" + Precedence.PRIMARY.print(operand);
        }
    }

    /** A function of as many operands as it takes. */
    record Call(Builtin function, List<Expression> operands) implements Expression {
        @Override
        public String toString() {
            return operands.stream().map(Expression::toString).collect(Collectors.joining(", ", function + "(", ")"));
        }
    }

    /** The result of the first branch whose test is true or, if there is a subject, equals that. */
    record Case(@Nullable Expression subject, List<Branch> branches, Expression otherwise) implements Expression {
        /** One WHEN and its THEN. */
        public record Branch(Expression test, Expression result) {}

        @Override
        public List<Expression> operands() {
            Stream<Expression> inner = branches.stream().flatMap(branch -> Stream.of(branch.test, branch.result));
            return Stream.concat(Stream.concat(Stream.ofNullable(subject), inner), Stream.of(otherwise))
                    .toList();
        }

        @Override
        public String toString() {
            return "CASE" + (subject == null ? "" : subject instanceof Name ? " " + subject : " (" + subject + ")")
                    + branches.stream()
                            .map(branch -> " WHEN " + branch.test + " THEN " + branch.result)
                            .collect(Collectors.joining())
                    + (otherwise instanceof Null ? "" : " ELSE " + otherwise) + " END";
        }
    }

    /** The operand's value in another type. */
    record Cast(Expression operand, ColumnType type) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }

        @Override
        public String toString() {
            return "CAST(" + operand + " AS " + type + ")";
        }
    }
}

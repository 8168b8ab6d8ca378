package io.ticklake.internal.expr;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.FilterParser;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expression whose names and types have been checked. Immutable; it prints as its text. */
public final class Formula {
    private final Expression expression;
    private final Scope scope;

    /** Whether only its truth matters, so that a null may come out as false. */
    private final boolean filters;

    private final ColumnType type;
    private final boolean nullable;
    private final Set<String> columns;
    private final boolean looksBack;

    Formula(Expression expression, Scope scope, boolean filters) {
        this.expression = expression;
        this.scope = scope;
        this.filters = filters;
        Program trial = new Program(1);
        Register result = compileInto(trial);
        type = result.type;
        nullable = result.nullable;
        columns = trial.input.columnNames();
        looksBack = expression.looksBack();
    }

    /** Throws an {@link InvalidInputException} for bad text, an unknown name or a wrong type. */
    public static Formula bind(String text, Scope scope) {
        return new Formula(FilterParser.parseFormula(text), scope, false);
    }

    public ColumnType type() {
        return type;
    }

    /** False only if no row can give a null. */
    public boolean nullable() {
        return nullable;
    }

    /** The columns that it reads, as the schema spells them. A derived value counts as its source. */
    public Set<String> columns() {
        return columns;
    }

    /** Whether it has {@code prev} or {@code fill}, and so needs every row of each series, in order. */
    public boolean looksBack() {
        return looksBack;
    }

    /** Refuses {@code prev} and {@code fill}. The user, such as "A delete", starts the message. */
    public void requireStateless(String user) {
        if (looksBack) {
            throw new InvalidInputException(user + " takes each row by itself, and cannot use prev or fill, as " + this
                    + " does; compute that in a query, and store its result");
        }
    }

    /** A new evaluator, which has seen no rows. */
    public Evaluator evaluator() {
        Program program = Program.sizedFor(expression);
        return new Evaluator(program, compileInto(program));
    }

    private Register compileInto(Program program) {
        ProgramBuilder builder = new ProgramBuilder(program, scope);
        return filters ? builder.compileFilter(expression) : builder.compile(expression);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Formula that
                && expression.equals(that.expression)
                && scope.equals(that.scope)
                && filters == that.filters;
    }

    @Override
    public int hashCode() {
        return Objects.hash(expression, scope, filters);
    }

    Expression expression() {
        return expression;
    }

    @Override
    public String toString() {
        return expression.toString();
    }
}

package io.ticklake.internal.expr;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.expr.Register.Role;
import io.ticklake.internal.filter.Builtin;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.Expression.Operator;
import io.ticklake.internal.filter.Expression.Value;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Walks an expression, checks its names and types, and adds the loops that compute it to a program. */
final class ProgramBuilder {
    private final Program program;
    private final Scope scope;
    private final Constants constants;
    private final Casts casts;
    private final Arithmetic arithmetic;
    private final Signs signs;
    private final Rounding rounding;
    private final Comparisons comparisons;
    private final Logic logic;
    private final Choices choices;

    ProgramBuilder(Program program, Scope scope) {
        this.program = program;
        this.scope = scope;
        constants = new Constants(program);
        casts = new Casts(program, scope.session());
        arithmetic = new Arithmetic(program, casts);
        signs = new Signs(program);
        rounding = new Rounding(program, casts);
        comparisons = new Comparisons(program, casts, scope.session());
        logic = new Logic(program);
        choices = new Choices(program, casts, comparisons);
    }

    Register compile(Expression expression) {
        return named(expression, () -> build(expression));
    }

    /** Compiles a condition of which only the truth matters, so that a null guards as a false does. */
    Register compileFilter(Expression expression) {
        if (!(expression instanceof Expression.And || expression instanceof Expression.Or)) {
            return condition(expression);
        }
        List<Register> terms =
                expression.operands().stream().map(this::compileFilter).toList();
        return named(expression, () -> expression instanceof Expression.And ? logic.and(terms, true) : logic.or(terms));
    }

    /** Makes errors, now and when it runs, name the expression. */
    private static Register named(Expression expression, Supplier<Register> builder) {
        Register result;
        try {
            result = builder.get();
        } catch (Types.Mismatch e) {
            throw new InvalidInputException("Cannot compute " + expression + ": " + e.getMessage(), e);
        }
        if (result.source == null) {
            result.source = expression;
        }
        return result;
    }

    private Register build(Expression expression) {
        if (expression instanceof Expression.Name name) {
            return resolve(name.name());
        } else if (expression instanceof Expression.Numeral number) {
            return constants.numeral(number.text());
        } else if (expression instanceof Expression.Literal literal) {
            return constants.literal(literal.value());
        } else if (expression instanceof Expression.Null) {
            return constants.nullOf(ColumnType.INT32).as(Role.UNTYPED_NULL);
        } else if (expression instanceof Expression.Binary binary) {
            return arithmetic.apply(compile(binary.left()), binary.infix(), compile(binary.right()));
        } else if (expression instanceof Expression.Minus minus) {
            return signs.negate(compile(minus.operand()));
        } else if (expression instanceof Expression.Cast cast) {
            return casts.written(cast.type(), compile(cast.operand()));
        } else if (expression instanceof Expression.Call call) {
            return call(call.function(), call.operands());
        } else if (expression instanceof Expression.Case choice) {
            return choice(choice);
        }
        return test(expression);
    }

    private Register test(Expression expression) {
        if (expression instanceof Expression.Comparison test) {
            // Text may stand for a time, so the other side gives the type.
            boolean swap = test.left() instanceof Value
                    && (!(test.right() instanceof Value)
                            || (test.left() instanceof Expression.Literal literal
                                    && literal.value() instanceof String));
            return swap
                    ? compare(compile(test.right()), test.operator().mirrored(), test.left())
                    : compare(compile(test.left()), test.operator(), test.right());
        } else if (expression instanceof Expression.In test) {
            return in(compile(test.operand()), test.values());
        } else if (expression instanceof Expression.Between test) {
            Register operand = compile(test.operand());
            return logic.and(
                    List.of(
                            compare(operand, Operator.AT_LEAST, test.low()),
                            compare(operand, Operator.AT_MOST, test.high())),
                    false);
        } else if (expression instanceof Expression.IsNull test) {
            return logic.isNull(compile(test.operand()));
        } else if (expression instanceof Expression.Like test) {
            return like(compile(test.operand()), new LikePattern(test.pattern(), test.escape()));
        } else if (expression instanceof Expression.Not not) {
            return logic.not(condition(not.operand()));
        }
        List<Register> terms =
                expression.operands().stream().map(this::condition).toList();
        return expression instanceof Expression.And ? logic.and(terms, false) : logic.or(terms);
    }

    private Register condition(Expression expression) {
        Register result = compile(expression);
        if (!result.type.equals(ColumnType.BOOLEAN) && result.role != Role.UNTYPED_NULL) {
            throw new InvalidInputException(expression + " is " + result.type
                    + ", where a condition is needed; compare it with something"
                    + (result.type.isNumeric() ? ", as in " + expression + " <> 0" : ""));
        }
        return casts.to(ColumnType.BOOLEAN, result);
    }

    private Register resolve(String name) {
        Column time = scope.dateSource();
        boolean timeOfDay = name.equalsIgnoreCase(Builtin.TIME_OF_DAY.toString());
        if (scope.columns().find(name).isPresent()) {
            return program.input.column(scope.columns().column(name));
        } else if (time != null && name.equalsIgnoreCase(TableSpec.DATE)) {
            return casts.to(ColumnType.DATE, program.input.column(time));
        } else if (time != null && timeOfDay) {
            return timeOfDay(program.input.column(time));
        }
        throw new InvalidInputException("Unknown column '" + name + "'; the columns are "
                + String.join(", ", scope.columns().names()) + (time == null ? "" : ", " + TableSpec.DATE)
                + (timeOfDay
                        ? ". Name the timestamp, as in time_of_day(ts)"
                        : ". If it is a value: text goes in single quotes"));
    }

    private Register compare(Register left, Operator operator, Expression right) {
        return right instanceof Value value
                ? comparisons.withValues(
                        left, operator, List.of(value.normalised().value()))
                : comparisons.compare(left, operator, compile(right));
    }

    private Register in(Register operand, List<Expression> candidates) {
        List<Object> values = new ArrayList<>();
        List<Register> tests = new ArrayList<>();
        for (Expression candidate : candidates) {
            if (candidate instanceof Value value) {
                values.add(value.normalised().value());
            } else {
                tests.add(compare(operand, Operator.EQUAL, candidate));
            }
        }
        tests.add(comparisons.withValues(operand, Operator.EQUAL, values));
        return tests.size() == 1 ? tests.get(0) : logic.or(tests);
    }

    private Register like(Register operand, LikePattern pattern) {
        if (!operand.type.equals(ColumnType.STRING) && operand.role != Role.UNTYPED_NULL) {
            throw new Types.Mismatch("LIKE needs a string, not " + operand.type);
        }
        return program.map(
                ColumnType.BOOLEAN, Membership.ofText(operand, id -> pattern.matches(operand.texts, id)), operand);
    }

    private Register choice(Expression.Case choice) {
        Register subject = choice.subject() == null ? null : compile(choice.subject());
        List<Register> tests = new ArrayList<>();
        List<Register> results = new ArrayList<>();
        for (Expression.Case.Branch branch : choice.branches()) {
            tests.add(subject == null ? compileFilter(branch.test()) : compare(subject, Operator.EQUAL, branch.test()));
            results.add(compile(branch.result()));
        }
        results.add(compile(choice.otherwise()));
        return choices.firstTrue(tests, results);
    }

    private Register call(Builtin function, List<Expression> arguments) {
        Register first = compile(arguments.get(0));
        List<Expression> others = arguments.subList(1, arguments.size());
        return switch (function) {
            case ABS -> signs.abs(first);
            case SIGN -> signs.sign(first);
            case ROUND -> rounding.round(first, others.isEmpty() ? constants.numeral("0") : compile(others.get(0)));
            case FLOOR -> rounding.whole(first, RoundingMode.FLOOR);
            case CEIL -> rounding.whole(first, RoundingMode.CEILING);
            case LN, EXP, SQRT -> ofDouble(function, first);
            case LEAST -> choices.extreme(all(first, others), Operator.LESS);
            case GREATEST -> choices.extreme(all(first, others), Operator.GREATER);
            case COALESCE -> choices.coalesce(all(first, others));
            case NULLIF ->
                choices.firstTrue(
                        List.of(compare(first, Operator.EQUAL, others.get(0))),
                        List.of(compile(new Expression.Null()), first));
            case TIME_OF_DAY -> timeOfDay(first);
            case PREV -> program.lookBack(first, false);
            case FILL -> program.lookBack(first, true);
        };
    }

    private List<Register> all(Register first, List<Expression> others) {
        List<Register> all = new ArrayList<>(List.of(first));
        others.forEach(other -> all.add(compile(other)));
        return all;
    }

    private Register ofDouble(Builtin function, Register number) {
        Types.requireNumber(number);
        Register in = casts.to(ColumnType.DOUBLE, number);
        Program.Loop loop = switch (function) {
            case LN -> (out, count) -> DoubleLoops.ln(in.values, out.values, out.states, count);
            case SQRT -> (out, count) -> DoubleLoops.sqrt(in.values, out.values, out.states, count);
            default -> (out, count) -> DoubleLoops.exp(in.values, out.values, count);
        };
        return program.mapOrNull(ColumnType.DOUBLE, function != Builtin.EXP, loop, in);
    }

    private Register timeOfDay(Register time) {
        if (!time.type.isTimestamp()) {
            throw new Types.Mismatch("it needs a timestamp, not " + time.type);
        }
        return program.map(
                        ColumnType.INT64, Clock.timeOfDay(time, scope.session().zone()), time)
                .as(Role.NANOSECONDS);
    }
}

package io.ticklake.engine.plans;

import io.ticklake.ColumnType;
import java.util.Objects;
import java.util.function.Predicate;

/** A small menu of expressions and conditions over some columns of a relation. */
final class RandomFormulas {
    private final Dice dice;
    private final Market market;
    private final Relation input;

    RandomFormulas(Dice dice, Market market, Relation input) {
        this.dice = dice;
        this.market = market;
        this.input = input;
    }

    /** A double. */
    Formula number() {
        Formula column = column(ColumnType.DOUBLE::equals);
        return switch (dice.below(6)) {
            case 0 -> column.prev();
            case 1 -> column.fill();
            case 2 -> column.fill().minus(column.fill().prev());
            case 3 -> column.coalesce(column(ColumnType.DOUBLE::equals));
            case 4 -> column.minus(column(ColumnType::isNumeric));
            default -> column;
        };
    }

    /** Text, which may replace a venue. */
    Formula text() {
        Formula column = column(ColumnType.STRING::equals);
        return dice.oneOf(column, column.prev(), column.fill(), column.coalesce(Formula.constant("X", column.type())));
    }

    Formula condition() {
        return switch (dice.below(7)) {
            case 0 -> comparison().and(dice.oneIn(2) ? timeLimit() : comparison());
            case 1 -> comparison().or(dice.oneIn(2) ? timeLimit() : comparison());
            case 2 -> comparison().not();
            case 3 -> timeLimit();
            default -> comparison();
        };
    }

    /** A time near the ticks, or at the very time of a row. */
    long time(int part, int parts) {
        long time = input.rows.isEmpty() || dice.oneIn(2)
                ? market.time(part, parts)
                : input.timeOf(input.rows.get((part * input.rows.size() + dice.below(input.rows.size())) / parts));
        return time + dice.oneOf(0L, 0L, 0L, 0L, 1L, -1L, 1000L, Values.HOUR);
    }

    /** The twin of {@code from}. */
    Formula from(long time) {
        return compareTime(input.start, ">=", time).allowing(time, Relation.NO_END);
    }

    /** The twin of {@code until}. */
    Formula until(long time) {
        long end = input.holdsBars() ? time - Math.floorMod(time, input.unit()) : time;
        return compareTime(input.time, input.holdsBars() ? "<=" : "<", time).allowing(Relation.NO_START, end);
    }

    Formula column(Predicate<ColumnType> wanted) {
        String name = dice.pick(input.shown(wanted));
        return Formula.column(name, input.types.get(name));
    }

    /** A limit on any column of times. For bars it is mostly the one that falls inside a bar which it keeps. */
    Formula timeLimit() {
        String column = dice.pick(input.shown(ColumnType::isTimestamp));
        boolean lower = input.holdsBars() && dice.oneIn(2) ? column.equals(input.time) : dice.oneIn(2);
        long time = time(lower ? 0 : 1, 2);
        if (lower && column.equals(input.start)) {
            return from(time);
        } else if (!lower && column.equals(input.time)) {
            return until(time);
        }
        return compareTime(column, lower ? ">" : "<", time);
    }

    private Formula compareTime(String column, String operator, long time) {
        ColumnType type = input.types.get(column);
        return Formula.column(column, type).is(operator, Formula.constant(Values.instant(time), type));
    }

    private Formula comparison() {
        String operator = dice.oneOf("!=", "<", "<=", ">", ">=");
        return switch (dice.below(6)) {
            case 0 -> column(type -> !type.isTimestamp()).map("? is not null", ColumnType.BOOLEAN, Objects::nonNull);
            case 1 -> number().is(operator, column(ColumnType.DOUBLE::equals));
            case 2 -> column(ColumnType::isInteger).is(operator, Formula.constant(1L, ColumnType.INT64));
            case 3 -> number().is(operator, Formula.constant(11.0, ColumnType.DOUBLE));
            default -> {
                Formula column = column(ColumnType.STRING::equals);
                String value = column.text().contains("symbol") ? dice.pick(Market.SYMBOLS) : dice.oneOf("X", "Y");
                yield column.is(dice.oneOf("=", "!=", operator), Formula.constant(value, column.type()));
            }
        };
    }
}

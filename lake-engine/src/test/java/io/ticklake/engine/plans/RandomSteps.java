package io.ticklake.engine.plans;

import io.ticklake.ColumnType;
import io.ticklake.TickSource;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Random steps that take one source. Each throws {@link Refused} if the source lacks what it needs. */
final class RandomSteps {
    private final Dice dice;
    private final Relation input;
    private final RandomFormulas formulas;

    RandomSteps(Dice dice, Market market, Relation input) {
        this.dice = dice;
        this.input = input;
        formulas = new RandomFormulas(dice, market, input);
    }

    Step filter() {
        return switch (dice.below(5)) {
            case 0 -> symbols();
            case 1, 2 -> range();
            default -> where(formulas.condition());
        };
    }

    Step whereTime() {
        return where(formulas.timeLimit());
    }

    Step with() {
        boolean text = dice.oneIn(5) && input.shown.contains("venue");
        Formula formula = text ? formulas.text() : formulas.number();
        String name = text ? "venue" : dice.oneOf("x", "y", "price", "bid");
        return new Step(
                "with(" + name + ", " + formula.text() + ")",
                Kind.those(Map.of(Kind.WITH, true, Kind.LOOKING_BACK, formula.looksBack())),
                source -> source.with(name, formula.text()),
                rows -> NaiveSteps.with(rows, name, formula));
    }

    Step select() {
        int count = input.shown.size();
        List<String> columns =
                dice.shuffled(input.shown).subList(0, count - dice.below(dice.oneIn(2) ? count : (count + 2) / 3));
        return new Step(
                "select" + columns,
                Kind.SELECT,
                source -> source.select(columns),
                rows -> NaiveSteps.select(rows, columns));
    }

    Step limit() {
        int count = dice.oneIn(12) ? dice.below(2) : input.rows.size() / 3 + dice.below(input.rows.size() + 1);
        return new Step(
                "limit(" + count + ")",
                Kind.LIMIT,
                source -> source.limit(count),
                rows -> NaiveSteps.limit(rows, count));
    }

    Step series() {
        if (!input.series.isEmpty() && !dice.oneIn(3)) {
            return new Step(
                    "bySymbolAlone()", Kind.BY_SYMBOL_ALONE, TickSource::bySymbolAlone, NaiveSteps::bySymbolAlone);
        }
        String column = seriesColumn(dice, input);
        return new Step(
                "by(" + column + ")",
                Kind.BY,
                source -> source.by(column),
                rows -> NaiveSteps.by(rows, List.of(column)));
    }

    Step lastBefore(boolean mayFill) {
        long time = formulas.time(dice.oneOf(0, 1, 1), 2);
        Instant instant = Values.instant(time);
        if (dice.oneIn(2)) {
            return new Step(
                    "lastBefore(" + instant + ")",
                    Kind.LAST_BEFORE,
                    source -> source.lastBefore(instant),
                    rows -> NaiveJoins.lastBefore(rows, time));
        }
        List<String> by = dice.oneIn(5) ? List.of(seriesColumn(dice, input)) : List.of();
        JoinRule rule = new JoinRule(
                dice.oneIn(2),
                dice.oneIn(2) ? null : age(dice),
                mayFill && dice.oneIn(2),
                false,
                by,
                null,
                Duration.ZERO,
                false);
        return new Step(
                "lastBefore(" + instant + ", " + rule.toAsOf() + ")",
                Kind.LAST_BEFORE_BY_RULE,
                source -> source.lastBefore(instant, rule.toAsOf()),
                rows -> NaiveJoins.lastBefore(rows, time, rule));
    }

    Step consolidate() {
        Refused.unless(!input.holdsBars() && input.shown.containsAll(List.of("bid", "ask", "venue")), "no quotes");
        Duration age = age(dice);
        return new Step(
                "consolidate(venue, " + age + ")",
                Kind.CONSOLIDATE,
                source -> source.consolidate("venue", age),
                rows -> NaiveQuotes.consolidate(rows, "venue", age));
    }

    Step wide() {
        String column = dice.pick(input.shown(type -> type.isNumeric() || dice.oneIn(4)));
        return new Step(
                "wide(" + column + ")", Kind.WIDE, source -> source.wide(column), rows -> NaiveWide.wide(rows, column));
    }

    static Step allowLookAhead() {
        return new Step(
                "allowLookAhead()", Kind.ALLOW_LOOK_AHEAD, TickSource::allowLookAhead, NaiveSteps::allowLookAhead);
    }

    static String seriesColumn(Dice dice, Relation input) {
        return dice.pick(Stream.of("venue", "venue", "side", "source", "bid_venue", "quote_venue")
                .filter(input.shown(type -> type.isInteger() || type.equals(ColumnType.STRING))::contains)
                .toList());
    }

    /** A length that often lies between two ticks. */
    static Duration age(Dice dice) {
        return Duration.ofNanos(dice.oneOf(
                0L,
                1L,
                1000L,
                Values.SECOND,
                Values.MINUTE,
                30 * Values.MINUTE,
                Values.HOUR,
                11 * Values.HOUR,
                Values.DAY));
    }

    private Step where(Formula condition) {
        Kind kind = condition.looksBack() ? Kind.LOOKING_BACK : Kind.WHERE;
        return keeping("where(" + condition.text() + ")", kind, source -> source.where(condition.text()), condition);
    }

    private Step symbols() {
        List<String> symbols = dice.shuffled(Market.SYMBOLS).subList(0, 1 + dice.below(5));
        Formula twin = Formula.column("symbol", ColumnType.STRING).map("?", ColumnType.BOOLEAN, symbols::contains);
        return keeping("symbols" + symbols, Kind.SYMBOLS, source -> source.symbols(symbols), twin);
    }

    private Step range() {
        long first = formulas.time(0, 2);
        long last = Math.max(first, formulas.time(1, 2));
        Instant start = Values.instant(first);
        Instant end = Values.instant(last);
        return switch (dice.below(4)) {
            case 0 -> keeping("from(" + start + ")", Kind.RANGE, source -> source.from(start), formulas.from(first));
            case 1 -> keeping("until(" + end + ")", Kind.RANGE, source -> source.until(end), formulas.until(last));
            case 2 -> between(start, end, source -> source.between(start, end));
            default -> {
                LocalDate firstDate = input.session.dateOf(start);
                LocalDate endDate = input.session.dateOf(end).plusDays(1);
                yield between(
                        input.session.start(firstDate),
                        input.session.start(endDate),
                        source -> source.between(firstDate, endDate));
            }
        };
    }

    private Step between(Instant start, Instant end, UnaryOperator<TickSource> engine) {
        Formula twin = formulas.from(Values.nanos(start)).and(formulas.until(Values.nanos(end)));
        return keeping("between(" + start + ", " + end + ")", Kind.RANGE, engine, twin);
    }

    private static Step keeping(String text, Kind kind, UnaryOperator<TickSource> engine, Formula twin) {
        return new Step(text, kind, engine, rows -> NaiveSteps.where(rows, twin));
    }
}

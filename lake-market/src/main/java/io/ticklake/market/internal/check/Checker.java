package io.ticklake.market.internal.check;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TickSource;
import io.ticklake.TradingCalendar;
import io.ticklake.engine.internal.operator.Compute;
import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.engine.internal.query.Query;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.market.Calendars;
import io.ticklake.market.CheckReport;
import io.ticklake.market.CheckReport.Failure;
import io.ticklake.market.Checks.BuiltIn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One check: it chooses the rules that suit the rows, shows them each batch of one read, and gathers their failures. */
public final class Checker {
    private final CheckSpec spec;
    private final PlannedSource source;
    private final Prices prices;
    private final CheckedRows rows;
    private final Map<String, Rule> rules = new LinkedHashMap<>();

    public Checker(TickSource given, CheckSpec spec) {
        this.spec = spec;
        PlannedSource open = whileOpen(given);
        Plan plan = open.input();
        this.prices = Set.of(BuiltIn.MISSING).containsAll(spec.builtIns()) ? Prices.NONE : Prices.of(plan.type());
        List<String> columns = new ArrayList<>(columnsOf(plan.type(), prices));
        for (Map.Entry<String, String> rule : spec.conditions().entrySet()) {
            plan = withCondition(plan, rule.getKey(), rule.getValue());
            columns.add(columnOf(rule.getKey()));
        }
        this.source = open.then(Project.of(plan, columns));
        this.rows = new CheckedRows(source.type(), spec.calendar());
        addBuiltIns(PlannedSource.of(given).type());
        spec.conditions().forEach((name, condition) -> rules.put(name, new UserRule(rows, columnOf(name), condition)));
        if (rules.isEmpty()) {
            throw new InvalidInputException("No rule is left that suits the columns "
                    + String.join(", ", given.schema().names()) + "; add one with Checks.rule or --rule");
        }
    }

    /** Call it once. */
    public CheckReport run(@Nullable TickSource earlier) {
        try (Grant grant = source.resources().memory().grant("A check");
                SeriesMemory memory = new SeriesMemory(grant, rows.series, "Counting the failures")) {
            Runnable charge = () -> memory.require(
                    rules.values().stream().mapToLong(Rule::bytesPerSeries).sum(),
                    rows.heldBytes()
                            + rules.values().stream()
                                    .mapToLong(rule -> rule.failures.heldBytes())
                                    .sum());
            if (earlier != null && rules.values().stream().anyMatch(Rule::recalls)) {
                read(toRecall(earlier), grant, charge, Rule::recall);
            }
            long checked = read(source, grant, charge, Rule::check);
            rules.values().forEach(rule -> rule.finish(charge));
            Map<String, String> described = new LinkedHashMap<>();
            rules.forEach((name, rule) -> described.put(name, rule.describe()));
            return new CheckReport(checked, Collections.unmodifiableMap(described), failures());
        }
    }

    private void addBuiltIns(RowType given) {
        boolean hasQuotes = !prices.sides().isEmpty();
        boolean hasPrices = hasQuotes || !prices.traded().isEmpty();
        // Orders may rest at any price.
        boolean areOrders = given.meanings().book() != null && prices.tradeFlag() == null;
        TimeRange range = given.bounds().range();
        for (BuiltIn builtIn : spec.builtIns()) {
            Rule rule = switch (builtIn) {
                case CROSSED -> hasQuotes ? new CrossedQuotes(rows, prices, spec.crossedAfter()) : null;
                case STALE -> hasQuotes && !given.isBars() ? new StaleQuotes(rows, prices, spec.staleAfter()) : null;
                case OUTLIER -> hasPrices && !areOrders ? new Outliers(rows, prices, spec.outlierPercent()) : null;
                case NONPOSITIVE -> hasPrices ? new NonpositivePrices(rows, prices) : null;
                case MISSING -> new MissingDays(rows, new TradingDates(rows, range));
            };
            if (rule != null) {
                rules.put(builtIn.toString(), rule);
            }
        }
    }

    private long read(PlannedSource from, Grant grant, Runnable charge, Consumer<Rule> action) {
        long count = 0;
        try (Query query = from.open(Order.BY_SYMBOL, grant.part("its rows"))) {
            for (Batch batch = query.next(); batch != null; batch = query.next()) {
                rows.show(batch);
                charge.run();
                rules.values().forEach(action);
                count += batch.size();
            }
        }
        return count;
    }

    /** The earlier rows of the years that the calendar knows, with the first columns of {@link #source}. */
    private PlannedSource toRecall(TickSource earlier) {
        TradingCalendar calendar = rows.calendar;
        PlannedSource open = whileOpen(
                calendar == null ? earlier : earlier.from(calendar.session().start(calendar.firstDate())));
        Plan plan = Project.of(open.input(), columnsOf(rows.type, rows.type.isBars() ? prices : Prices.NONE));
        Schema own = rows.type.schema();
        if (!plan.type().schema().columns().stream()
                .allMatch(
                        column -> column.type().equals(own.column(column.name()).type()))) {
            throw new InvalidInputException("The earlier rows must have the types of the checked ones, but have "
                    + plan.type().schema());
        }
        return open.then(plan);
    }

    private List<Failure> failures() {
        Map<Integer, List<Failure>> bySeries = new HashMap<>();
        PerSeries<List<@Nullable Object>> values = new PerSeries<>(this::valuesOf);
        List<@Nullable Object> unknown = Collections.nCopies(rows.type.series().size(), null);
        rules.forEach((name, rule) -> rule.failures
                .all()
                .forEach(count -> bySeries.computeIfAbsent(count.series, series -> new ArrayList<>())
                        .add(count.report(
                                name, count.series == FailureCounts.NO_SERIES ? unknown : values.of(count.series)))));
        return IntStream.concat(IntStream.of(FailureCounts.NO_SERIES), IntStream.of(rows.series.sorted()))
                .mapToObj(series -> bySeries.getOrDefault(series, List.of()))
                .flatMap(ofSeries -> ofSeries.stream().sorted(Comparator.comparing(Failure::date)))
                .toList();
    }

    private List<@Nullable Object> valuesOf(int series) {
        Batch all = rows.series.values();
        List<@Nullable Object> values = new ArrayList<>();
        all.schema().names().forEach(column -> values.add(Values.get(all.vector(column), series)));
        return Collections.unmodifiableList(values);
    }

    private PlannedSource whileOpen(TickSource all) {
        return PlannedSource.of(spec.calendar() == null ? all : Calendars.whileOpen(all, spec.calendar()));
    }

    private static List<String> columnsOf(RowType type, Prices prices) {
        type.requireOrderable();
        return Stream.of(type.keys().names().stream(), type.series().stream(), prices.columns())
                .flatMap(names -> names)
                .toList();
    }

    private static Plan withCondition(Plan input, String name, String condition) {
        Compute step;
        try {
            step = Compute.of(input, columnOf(name), condition);
        } catch (InvalidInputException e) {
            throw new InvalidInputException("In the rule '" + name + "': " + e.getMessage(), e);
        }
        if (!step.column().type().equals(ColumnType.BOOLEAN)) {
            throw new InvalidInputException("The rule '" + name + "' must be true or false, as size > 0 is, but "
                    + condition.strip() + " is " + step.column().type());
        }
        return step;
    }

    /** Not the rule's own name, which may well be that of the column that it tests. */
    private static String columnOf(String rule) {
        return "rule '" + rule + "'";
    }
}

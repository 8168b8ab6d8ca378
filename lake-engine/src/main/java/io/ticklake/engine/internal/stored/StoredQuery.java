package io.ticklake.engine.internal.stored;

import io.ticklake.TickSource;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.filter.KeySet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A source that is to be stored: what it reads, which rows it can give, and its rows of any times. */
public final class StoredQuery {
    private final PlannedSource source;
    private final Plan plan;
    private final QueryIdentity identity;
    private final List<FileSet> inputs;

    /** {@code lake} is the location of the lake that it is stored in. */
    public StoredQuery(TickSource rows, String lake) {
        source = PlannedSource.of(rows);
        plan = source.input();
        inputs = scans().map(TableScan::files).distinct().toList();
        identity = QueryIdentity.of(plan, rows.schema(), inputs, lake);
    }

    Plan plan() {
        return plan;
    }

    QueryIdentity identity() {
        return identity;
    }

    /** The tables that it reads, in the same order in each run. */
    List<FileSet> inputs() {
        return inputs;
    }

    /** Looks an input's value up among those of all {@link #inputs}. */
    <T> Function<FileSet, T> byInput(List<T> values) {
        return input -> values.get(inputs.indexOf(input));
    }

    /** All its rows start in this range. A run leaves the table's other times alone. */
    TimeRange range() {
        return plan.type().bounds().range();
    }

    /** All its rows have one of these symbols. A run leaves the others alone. */
    KeySet symbols() {
        return plan.type().bounds().symbols();
    }

    /** The symbols that it reads of an input. */
    KeySet symbolsOf(FileSet input) {
        return KeySet.union(scans().filter(scan -> scan.files().equals(input))
                .map(scan -> scan.type().bounds().symbols())
                .toList());
    }

    /** Whether its last day's rows may depend on the ticks of earlier days, as those of a join do. */
    boolean looksBack() {
        List<FileSet> ticks = Dependencies.tickScans(plan).map(TableScan::files).toList();
        long end = ticks.stream()
                .flatMap(table -> table.files().stream().map(file -> FileTimes.of(file, table.table())))
                .mapToLong(times -> Math.min(times.end(), range().end()))
                .max()
                .orElse(0);
        long lastDay = TimeSet.dayOf(end - 1, plan.type().session()).start();
        TimeSet earlier = TimeSet.of(new TimeRange(Long.MIN_VALUE, lastDay));
        return Dependencies.reach(
                plan, new TimeRange(lastDay, Long.MAX_VALUE), table -> ticks.contains(table) ? earlier : TimeSet.NONE);
    }

    /** The version at which it reads an input, or 0 if that has none. */
    long versionOf(FileSet input) {
        return scans().filter(scan -> scan.files().equals(input))
                .map(TableScan::name)
                .filter(name -> name.matches(".*@\\d{1,18}"))
                .mapToLong(name -> Long.parseLong(name.substring(name.lastIndexOf('@') + 1)))
                .max()
                .orElse(0);
    }

    /** Whether it reads the user's own batches, of which only reading tells if they have changed. */
    boolean readsBatches() {
        return Dependencies.steps(plan).anyMatch(step -> step.inputs().isEmpty() && !(step instanceof TableScan));
    }

    /** A step that {@link Plan#accumulates}, if it has one. */
    Optional<Plan> accumulatingStep() {
        return Dependencies.steps(plan).filter(Plan::accumulates).findFirst();
    }

    /** Its rows that start at these times. */
    TickSource at(TimeSet times) {
        Plan rows = Where.of(plan, times.asPredicate(plan.type().startColumn()));
        boolean whole = TimeSet.of(range()).minus(times).isEmpty();
        return source.then(whole ? rows : new Unreported(rows))
                .select(source.schema().names());
    }

    /** The same rows, with other steps in place of some of its own. */
    TickSource at(TimeSet times, UnaryOperator<Plan> substitute) {
        return PlannedSource.of(at(times)).plannedBy(new Planner(Planner.DEFAULT.rewrites(), substitute));
    }

    private Stream<TableScan> scans() {
        return Dependencies.steps(plan).filter(TableScan.class::isInstance).map(TableScan.class::cast);
    }

    /** Reports no missing symbols, since one that has no tick on a few days is not misspelt. */
    private record Unreported(Plan input) implements Plan {
        @Override
        public RowType type() {
            return input.type();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(input);
        }

        @Override
        public String describe() {
            return "report no missing symbols";
        }

        @Override
        public Plan pushDown(Demand demand, Planner planner) {
            return new Unreported(planner.push(input, demand));
        }

        @Override
        public Feed open(Builder builder) {
            return input.open(builder.aside(builder.grant()));
        }
    }
}

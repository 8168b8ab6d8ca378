package io.ticklake.engine.internal.plan;

import io.ticklake.engine.internal.feed.Feed;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One step of a query, over the steps before it. It is an immutable record, and only {@link #open} leads to any reading.
 * Each implementation checks its arguments in a static factory, so that a mistake is reported where the user made it.
 */
public interface Plan {
    /** The columns of its rows, and what they mean. */
    RowType type();

    List<Plan> inputs();

    /** This step alone, as one line. */
    String describe();

    /** The same without the columns that it passes on. A stored query is known by this, also once its input has gained a column. */
    default String outline() {
        return describe();
    }

    /**
     * A cheaper plan that still meets a demand: this step, over what {@link Planner#push} makes of its inputs. It may give
     * more columns, rows or order than was asked for. So a step passes down only what is safe for it, and {@code
     * Demand.all(input)} always is. The demand names only columns of {@link #type}.
     */
    Plan pushDown(Demand demand, Planner planner);

    /** Opens it, without reading yet. The feed's batches have exactly the columns of {@link #type}. */
    Feed open(Builder builder);

    /**
     * Whether it can start at any time without reading all that came before, because it passes a demand for later rows
     * down to its tables. A join then searches it backwards for the quotes in force, and otherwise reads it from its start.
     */
    default boolean seeks() {
        return false;
    }

    /**
     * The plans in which it looks rows up at run time, whatever was pushed down: its reference data, and the rows before its
     * range. Unless it looks ahead, it uses none from after its own last row. A stored query is redone where they change.
     */
    default List<Plan> lookups() {
        return List.of();
    }

    /** Whether its rows depend for good on where its input starts. A stored query then cannot go on once old ticks expire. */
    default boolean accumulates() {
        return false;
    }

    /** This step, and indented beneath it its inputs. */
    default String describeAll() {
        return describe() + "\n"
                + inputs().stream().map(input -> input.describeAll().indent(2)).collect(Collectors.joining());
    }

    /** This step and all below it. */
    default Stream<Plan> steps() {
        return Stream.concat(Stream.of(this), inputs().stream().flatMap(Plan::steps));
    }
}

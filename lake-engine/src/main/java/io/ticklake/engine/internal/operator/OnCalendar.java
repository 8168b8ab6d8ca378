package io.ticklake.engine.internal.operator;

import io.ticklake.TradingCalendar;
import io.ticklake.engine.internal.calendar.RowSpans;
import io.ticklake.engine.internal.calendar.Timetable;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.internal.batch.Batch;
import java.util.List;

/**
 * The part of a filter for open hours that ranges of time cannot express. It refuses a row whose date the calendar does not
 * know, and drops a bar in which the market is never open. It keeps every tick.
 */
public record OnCalendar(Plan input, TradingCalendar calendar) implements Followable {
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
        return (type().isBars() ? "in the hours of " : "in the years of ") + calendar.name();
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        return new OnCalendar(planner.push(input, demand.plus(new RowSpans(type()).columns())), calendar);
    }

    @Override
    public Feed open(Builder builder) {
        return input.open(builder).map(type().order(), () -> new Step(type(), calendar));
    }

    @Override
    public boolean seeks() {
        return input.seeks();
    }

    private static final class Step implements BatchStep {
        private final boolean ofBars;
        private final Timetable timetable;
        private final RowSpans spans;
        private int[] kept = {};

        Step(RowType rows, TradingCalendar calendar) {
            this.ofBars = rows.isBars();
            this.timetable = new Timetable(rows, calendar, null);
            this.spans = new RowSpans(rows);
        }

        @Override
        public Batch apply(Batch batch) {
            spans.show(batch);
            kept = kept.length < batch.size() ? new int[batch.size()] : kept;
            int count = 0;
            for (int row = 0; row < batch.size(); row++) {
                long end = spans.end(row);
                if (timetable.firstOpen(spans.start(row), end) < end || !ofBars) {
                    kept[count++] = row;
                }
            }
            batch.retain(kept, count);
            return batch;
        }
    }
}

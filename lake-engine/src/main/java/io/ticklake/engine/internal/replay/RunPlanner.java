package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.scan.Job;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Divides row groups that overlap in time into {@linkplain Window.Kind#RUN runs}: neighbours in order of arrival that fit a window. */
final class RunPlanner implements Job.Planner<Window> {
    private final ReplayScope scope;
    private final WindowSize size;
    private final SpanSweep.Overlap overlap;

    /** The first row group of the next run. */
    private @Nullable Span next;

    RunPlanner(ReplayScope scope, WindowSize size, SpanSweep.Overlap overlap) {
        this.scope = scope;
        this.size = size;
        this.overlap = overlap;
    }

    /** The next run. Do not ask for one after the {@link Window.Kind#LAST_RUN}. */
    @Override
    public Window next() {
        long maxBytes = size.maxBytes();
        List<Span> run = new ArrayList<>();
        double bytes = 0;
        while (next != null || overlap.spans().hasNext()) {
            Span span = next == null ? overlap.spans().next() : next;
            bytes += span.bytesWithin(overlap.first(), overlap.last()) + span.footerBytes();
            next = !run.isEmpty() && bytes > WindowPlanner.CUT_FILL * maxBytes ? span : null;
            if (next != null) {
                break;
            }
            run.add(span);
        }
        Window.Kind kind = next == null ? Window.Kind.LAST_RUN : Window.Kind.RUN;
        return new Window(scope, kind, run, overlap.first(), overlap.last(), maxBytes);
    }

    @Override
    public void close() {
        overlap.close().run();
    }
}

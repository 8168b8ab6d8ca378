package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.work.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs independent jobs side by side, each with an equal share of the memory budget. */
final class Lanes {
    /** With less than this, a job would have to cut its slices short. */
    private static final long MIN_LANE_BYTES = 128 << 20;

    private final Resources resources;
    private final int count;
    private final long laneBytes;

    /** As many lanes as the threads and the memory allow, and at most {@code limit}. */
    Lanes(Resources resources, int limit) {
        long memoryBytes = resources.memory().planningBytes();
        this.resources = resources;
        count = (int)
                Math.max(1, Math.min(Math.min(limit, resources.options().threads()), memoryBytes / MIN_LANE_BYTES));
        laneBytes = memoryBytes / count;
    }

    /** What one job may plan for. */
    long memoryBytes() {
        return laneBytes;
    }

    /** The results in the order of the inputs. When it throws, no job is still running. */
    <T, R> List<R> map(List<T> inputs, Function<T, R> job) {
        Map<Integer, R> results = new ConcurrentHashMap<>();
        AtomicInteger next = new AtomicInteger();
        Runnable lane = () -> {
            try {
                for (int index = next.getAndIncrement(); index < inputs.size(); index = next.getAndIncrement()) {
                    results.put(index, job.apply(inputs.get(index)));
                }

            } finally {
                // After a failure, the other lanes start nothing more.
                next.set(inputs.size());
            }
        };
        List<Task<Boolean>> others = new ArrayList<>();
        try {
            while (others.size() < count - 1) {
                others.add(resources.compute(() -> {
                    lane.run();
                    return true;
                }));
            }
            lane.run();
            others.forEach(Task::join);
        } finally {
            others.forEach(Task::abandon);
        }
        return IntStream.range(0, inputs.size())
                .mapToObj(index -> requireNonNull(results.get(index)))
                .toList();
    }
}

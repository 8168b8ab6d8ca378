package io.ticklake.engine.internal.work;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs independent jobs side by side, each under an equal part of a grant. */
public final class ParallelJobs {
    /** With less than this, a job would have to cut its slices short. */
    private static final long MIN_JOB_BYTES = 128 << 20;

    private ParallelJobs() {}

    /**
     * The results in the order of the inputs. As many jobs run at once as the threads and the memory allow, and at most
     * {@code limit}. When it throws, no job is still running.
     */
    public static <T, R> List<R> map(
            Resources resources, Grant grant, int limit, List<T> inputs, BiFunction<T, Grant, R> job) {
        long affordable =
                Math.min(grant.bytes() / MIN_JOB_BYTES, resources.options().threads());
        List<Grant> parts = Stream.generate(() -> grant.part("job"))
                .limit(Math.max(1, Math.min(affordable, Math.min(limit, inputs.size()))))
                .toList();
        Map<Integer, R> results = new ConcurrentHashMap<>();
        AtomicInteger next = new AtomicInteger();
        Consumer<Grant> takeJobs = part -> {
            try {
                for (int index = next.getAndIncrement(); index < inputs.size(); index = next.getAndIncrement()) {
                    part.requireNotCancelled();
                    results.put(index, job.apply(inputs.get(index), part));
                }
            } finally {
                // After a failure, the other threads start nothing more.
                next.set(inputs.size());
            }
        };
        List<Task<Boolean>> others = new ArrayList<>();
        try {
            parts.stream()
                    .skip(1)
                    .forEach(part -> others.add(resources.compute(() -> {
                        takeJobs.accept(part);
                        return true;
                    })));
            takeJobs.accept(parts.get(0));
            others.forEach(task -> task.join(grant));
        } finally {
            others.forEach(Task::abandon);
            parts.forEach(Grant::close);
        }
        return IntStream.range(0, inputs.size())
                .mapToObj(index -> requireNonNull(results.get(index)))
                .toList();
    }
}

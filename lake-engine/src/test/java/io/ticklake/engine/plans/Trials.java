package io.ticklake.engine.plans;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Runs checks for many seeds, and reports the failures with the shortest plans first.
 *
 * <p>{@code -Dticklake.plans.scale=20} runs twenty times the seeds, and {@code -Dticklake.plans.firstSeed} says where they start.
 */
final class Trials {
    private static final int SCALE = Integer.getInteger("ticklake.plans.scale", 1);
    private static final long FIRST_SEED = Long.getLong("ticklake.plans.firstSeed", 0);
    private static final int REPORTED = 40;

    private record Failure(long seed, String plan, Throwable cause) {}

    private final List<Failure> failures = new ArrayList<>();
    private int runs;

    static long[] seeds(int byDefault) {
        return LongStream.range(FIRST_SEED, FIRST_SEED + (long) byDefault * SCALE)
                .toArray();
    }

    void run(long seed, Chain plan, Runnable check) {
        runs++;
        try {
            check.run();
        } catch (AssertionError | RuntimeException e) {
            failures.add(new Failure(seed, plan.text(), e));
        }
    }

    void assertAllPassed() {
        if (!failures.isEmpty()) {
            failures.sort(Comparator.comparingInt(failure -> failure.plan.length()));
            String report = failures.stream()
                    .limit(REPORTED)
                    .map(failure -> "seed " + failure.seed + ": " + failure.plan + "\n    " + failure.cause)
                    .collect(Collectors.joining("\n"));
            throw new AssertionError(
                    failures.size() + " of " + runs + " plans failed\n" + report, failures.get(0).cause);
        }
    }

    /** Names the first row that differs, since a result may have many thousands. -0.0 equals 0.0. */
    static void assertSameRows(
            String how, List<String> columns, List<? extends List<?>> actual, List<? extends List<?>> expected) {
        for (int i = 0; i < Math.max(actual.size(), expected.size()); i++) {
            List<?> got = i < actual.size() ? actual.get(i) : null;
            List<?> wanted = i < expected.size() ? expected.get(i) : null;
            if (!Objects.equals(got, wanted) && !Objects.equals(unsignedZeros(got), unsignedZeros(wanted))) {
                throw new AssertionError(how + ": " + actual.size() + " rows for " + expected.size() + ", and row " + i
                        + " of\n      " + columns + " is\n      " + got + ", not\n      " + wanted);
            }
        }
    }

    private static List<?> unsignedZeros(List<?> row) {
        return row == null
                ? null
                : row.stream()
                        .map(value -> value instanceof Double number ? (Object) (number + 0.0) : value)
                        .toList();
    }
}

package io.ticklake.bench.report;

/** How long a trial runs. An iteration lasts at least one operation, and a suite's check has run one before the first. */
enum Pace {
    /** Java code, in a JVM of its own. On few cores the JIT takes seconds, as it competes with the workers. */
    STEADY(1, 10, 6, 1000),
    /** Two versions of our own code, which differ by less than two JVMs running the same code can. */
    CLOSE_RACE(3, 6, 5, 1000),
    /** Small queries, or ones that mostly wait: the JIT takes long to compile their code. */
    LONG_WARMUP(1, 12, 5, 1000),
    /** Java code whose operations take seconds. */
    SLOW(1, 2, 3, 1000),
    /** Operations that take a few milliseconds, in the report's JVM. */
    BRIEF(0, 6, 4, 200),
    /** A peer that the check and one more iteration warm: native code, or long operations. */
    PEER(1, 1, 3, 1000),
    /** DuckDB on operations that take seconds, warmed by the check. */
    PEER_SLOW(1, 0, 3, 1000),
    /** The same, where they take ten seconds or so. */
    PEER_SLOWEST(1, 0, 2, 1000),
    /** One of many cells of a table of TickLake's own, all in the report's JVM. */
    GRID(0, 2, 3, 100),
    /** A cell that mostly waits for requests. */
    WAITING(0, 1, 3, 100);

    final int forks;
    final int warmups;
    final int iterations;
    final int iterationMillis;

    Pace(int forks, int warmups, int iterations, int iterationMillis) {
        this.forks = forks;
        this.warmups = warmups;
        this.iterations = iterations;
        this.iterationMillis = iterationMillis;
    }
}

package io.ticklake.bench.report;

/** How long a trial runs. An iteration lasts at least one operation, and that of a write is exactly one. */
enum Pace {
    /** A JVM's first work, or many small queries. On few cores the JIT takes seconds, as it competes with the workers. */
    COLD(1, 3500, 4, 300),
    /** A chain of steps that plans reads of its own, whose code keeps the JIT busy for half a minute. */
    SETTLED(1, 30_000, 8, 1000),
    /** A later work, which shares most of its code with those before it. */
    WARM(1, 1600, 3, 300),
    /** A later work that takes a few milliseconds. */
    BRIEF(1, 700, 3, 100),
    /** A JVM's first write. */
    COLD_WRITE(3, 1, 3, 1),
    /** Operations that take about a second. */
    SLOW(1, 1, 2, 1),
    /** A peer's operations that take seconds. */
    SLOW_PEER(1, 1, 1, 1),
    /** Operations that take several seconds, after others that have warmed their code. */
    ONCE(0, 1, 1, 1),
    /** One of many cells of a table of TickLake's own, all in the report's JVM. */
    GRID(2, 100, 3, 100),
    /** A suite's first cell, which has to warm that JVM for the rest. */
    FIRST_CELL(1, 2500, 3, 100),
    /** A cell that mostly waits for requests. */
    WAITING(1, 100, 3, 100);

    final int warmups;
    final int warmupMillis;
    final int iterations;
    final int iterationMillis;

    Pace(int warmups, int warmupMillis, int iterations, int iterationMillis) {
        this.warmups = warmups;
        this.warmupMillis = warmupMillis;
        this.iterations = iterations;
        this.iterationMillis = iterationMillis;
    }
}

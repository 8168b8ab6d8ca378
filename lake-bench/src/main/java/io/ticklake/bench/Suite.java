package io.ticklake.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** The JMH settings that all suites share. DuckDB's Arrow export needs the flag; TickLake does not. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch", "--add-opens=java.base/java.nio=ALL-UNNAMED"})
public abstract class Suite {
    /** The system property by which the report spares its later forks the check of a result that the first has checked. */
    public static final String UNCHECKED = "ticklake.benchUnchecked";

    protected static boolean checksResults() {
        return !Boolean.getBoolean(UNCHECKED);
    }
}

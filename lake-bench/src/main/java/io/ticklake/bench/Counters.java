package io.ticklake.bench;

import io.ticklake.Usage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** What a suite counts beside its time, such as requests and bytes. JMH shows it with {@code -prof io.ticklake.bench.Counters}. */
public final class Counters implements InternalProfiler {
    private static final Map<String, Double> LATEST = new ConcurrentHashMap<>();

    public static void set(String name, double value) {
        LATEST.put(name, value);
    }

    /** What one operation asked of its store. */
    public static void set(Usage usage) {
        set("requests", (double) (usage.gets() + usage.puts() + usage.lists()));
        set("bytes", (double) usage.bytesRead());
        set("dataBytes", (double) usage.dataBytesRead());
        set("usd", usage.usd(Usage.Prices.STANDARD));
    }

    /** Forgets what an earlier suite in this JVM has counted. */
    public static void clear() {
        LATEST.clear();
    }

    @Override
    public String getDescription() {
        return "The suite's own counts";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return LATEST.entrySet().stream()
                .map(count -> new ScalarResult(count.getKey(), count.getValue(), "#", AggregationPolicy.AVG))
                .toList();
    }
}

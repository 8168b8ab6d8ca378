package io.ticklake.bench.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The users' comparison: each system's time for each work, as a table, a chart and the README's summary. */
final class Standings {
    static final String TICKLAKE = "TickLake";
    static final String CACHED = "TickLake, replay cache";
    static final String BATCHES = "TickLake, replay cache, by batches";

    private final List<String> works;
    private final Map<String, Map<String, Figure>> millis = new LinkedHashMap<>();
    private final Map<String, Double> bytesPerTick = new HashMap<>();

    Standings(List<String> works) {
        this.works = works;
    }

    /** A system that is given several times for a work, one for each form of the data, keeps its best. */
    void add(String system, String work, Figure time) {
        millis.computeIfAbsent(system, first -> new HashMap<>()).merge(work, time, Figure::orSmaller);
    }

    void stores(String system, double bytes) {
        bytesPerTick.put(system, bytes);
    }

    void writeTable(Block block) {
        block.table(Stream.of(List.of("Milliseconds"), works, List.of("Bytes a tick"))
                .flatMap(List::stream)
                .toArray(String[]::new));
        millis.forEach((system, times) -> {
            List<Object> cells = new ArrayList<>(List.of(system));
            for (String work : works) {
                Figure time = times.get(work);
                cells.add(time == null ? "" : fastest(work, any -> true).equals(system) ? "**" + time + "**" : time);
            }
            cells.add(
                    bytesPerTick.containsKey(system)
                            ? String.format(Locale.ROOT, "%.1f", bytesPerTick.get(system))
                            : "");
            block.row(cells.toArray());
        });
    }

    Chart chart() {
        Chart chart = new Chart("peers", "Milliseconds for each work; shorter is faster");
        for (String work : works) {
            doing(work).forEach(system -> chart.add(work, system, time(system, work), system.startsWith(TICKLAKE)));
        }
        return chart;
    }

    /** Each of TickLake's times beside the fastest peer's. */
    Block summary() {
        Block block = new Block();
        block.table("Work", "TickLake, ms", "Fastest peer", "Its ms", "TickLake's speed");
        for (String work : works) {
            String peer = fastest(work, system -> !system.startsWith(TICKLAKE));
            for (String ours : doing(work)
                    .filter(system -> system.startsWith(TICKLAKE))
                    .sorted()
                    .toList()) {
                double times = time(peer, work).over(time(ours, work)).mean();
                block.row(
                        work + ours.substring(TICKLAKE.length()).replace("replay cache", "cached"),
                        time(ours, work).mean(),
                        peer,
                        time(peer, work).mean(),
                        String.format(Locale.ROOT, "%.1f×", times));
            }
        }
        return block;
    }

    private String fastest(String work, Predicate<String> among) {
        return doing(work).filter(among).findFirst().orElseThrow();
    }

    /** The systems that do a work, the fastest first. */
    private Stream<String> doing(String work) {
        return millis.entrySet().stream()
                .filter(system -> system.getValue().containsKey(work))
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparingDouble(system -> time(system, work).mean()));
    }

    private Figure time(String system, String work) {
        return requireNonNull(requireNonNull(millis.get(system)).get(work));
    }
}

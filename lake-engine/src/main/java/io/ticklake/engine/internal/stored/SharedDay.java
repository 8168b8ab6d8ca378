package io.ticklake.engine.internal.stored;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A day on which the table's rows are not just those that the query stored. Writers that share a day are told apart by
 * their symbols.
 *
 * @param held the hash of each symbol's rows in the table
 * @param fresh the same for the query's rows as they are now
 */
record SharedDay(Map<String, Long> held, Map<String, Long> fresh) {
    /**
     * The symbols whose rows in the table are the query's own, or equal those that it gives. It is empty if storing the day
     * would delete or double another writer's rows, or could leave some of the query's behind.
     *
     * @param hadRows whether the last run left rows on this day
     * @param touched whether the day's files have changed since
     */
    Optional<Set<String>> ownSymbols(QueryMemory memory, boolean hadRows, boolean touched) {
        Set<String> common = held.keySet().stream().filter(fresh::containsKey).collect(Collectors.toSet());
        long commonHash = hashOf(common);
        if (memory.hasStored(hashOf(held.keySet()))) {
            return Optional.of(held.keySet());
        }
        // A correction may have left one of its symbols without a row.
        for (String lost : held.keySet()) {
            if (!common.contains(lost) && memory.hasStored(commonHash + hashOf(Set.of(lost)))) {
                return Optional.of(
                        Stream.concat(common.stream(), Stream.of(lost)).collect(Collectors.toSet()));
            }
        }
        boolean agrees = common.stream().allMatch(symbol -> Objects.equals(held.get(symbol), fresh.get(symbol)));
        boolean wasDeleted = touched && common.isEmpty() && !fresh.isEmpty();
        boolean leavesNone = !hadRows || wasDeleted || common.size() == held.size();
        return memory.hasStored(commonHash) || (agrees && leavesNone) ? Optional.of(common) : Optional.empty();
    }

    /** The hash of the table's rows of some symbols. */
    long hashOf(Set<String> symbols) {
        return symbols.stream()
                .mapToLong(symbol -> held.getOrDefault(symbol, 0L))
                .sum();
    }
}

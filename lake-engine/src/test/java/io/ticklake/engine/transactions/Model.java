package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.OnDuplicate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What each version of the simulated table must be: plain lists and maps, to which commits are applied in log order. */
final class Model {
    private final List<Version> versions = new ArrayList<>(List.of(new Version()));

    Model(OnDuplicate rule) {
        latest().rule = rule;
    }

    /** One version. Only the commit that makes it may change it. */
    static final class Version {
        long number;
        Instant time = Instant.MIN;

        /** In order of arrival. */
        final List<Tick> rows = new ArrayList<>();

        final Map<String, Long> tags = new TreeMap<>();

        /** Batch ids and streams' numbers, each with the version that took it. */
        final Map<String, Long> batches = new HashMap<>();

        /** The rows that each of those batches was sent with. */
        final Map<String, List<Tick>> batchRows = new HashMap<>();

        boolean hasExtraColumn;

        /** The rule of the key on time, symbol and id; null if the table has none. */
        OnDuplicate rule;

        /** How many of the {@link Recorders recorded ticks} have been dealt with. */
        int recorded;

        /** The versions below this one have been outside some vacuum's retention. */
        long mayExpireBelow;

        /** One write: its own duplicates are settled first, and then those with the table. */
        void write(List<Tick> ticks) {
            List<Tick> write = new ArrayList<>();
            ticks.forEach(tick -> put(write, tick));
            write.forEach(tick -> put(rows, tick));
        }

        void dedupe(OnDuplicate newRule) {
            List<Tick> all = List.copyOf(rows);
            rule = newRule;
            rows.clear();
            all.forEach(tick -> put(rows, tick));
        }

        private void put(List<Tick> table, Tick tick) {
            if (rule == OnDuplicate.REPLACE) {
                table.removeIf(old -> old.hasKeyOf(tick) && !old.equals(tick));
            }
            if (rule == null || table.stream().noneMatch(tick::hasKeyOf)) {
                table.add(tick);
            }
        }

        boolean mustKeep(long version) {
            return version >= mayExpireBelow || tags.containsValue(version);
        }
    }

    /** What an operation does to the table if its commit lands. */
    static final class Intent {
        final String name;
        final Consumer<Version> effect;
        long landedAt = -1;

        /** Set once the caller has been told for certain that nothing was committed. */
        boolean deniedByEngine;

        Intent(String name, Consumer<Version> effect) {
            this.name = name;
            this.effect = effect;
        }
    }

    Version latest() {
        return versions.get(versions.size() - 1);
    }

    Version at(long number) {
        return versions.get((int) number);
    }

    void land(long number, Instant time, Intent intent) {
        Version before = latest();
        assertThat(number).as("the version that %s took", intent.name).isEqualTo(before.number + 1);
        assertThat(intent.landedAt).as("%s lands only once", intent.name).isNegative();
        assertThat(intent.deniedByEngine)
                .as("%s landed after a certain failure", intent.name)
                .isFalse();
        Version next = new Version();
        next.number = number;
        next.time = time;
        next.rows.addAll(before.rows);
        next.tags.putAll(before.tags);
        next.batches.putAll(before.batches);
        next.hasExtraColumn = before.hasExtraColumn;
        next.batchRows.putAll(before.batchRows);
        next.rule = before.rule;
        next.recorded = before.recorded;
        next.mayExpireBelow = before.mayExpireBelow;
        intent.effect.accept(next);
        intent.landedAt = number;
        versions.add(next);
    }

    /** Forgets the versions after one, as a folder that is put back from a copy does. */
    void rollBackTo(long number) {
        versions.subList((int) number + 1, versions.size()).clear();
    }

    /** The last version committed at or before an instant, or 0. */
    long versionAt(Instant time) {
        return versions.stream()
                .filter(version -> !version.time.isAfter(time))
                .mapToLong(version -> version.number)
                .max()
                .orElse(0);
    }
}

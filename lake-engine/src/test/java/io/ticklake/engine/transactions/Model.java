package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;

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

    /** One version. Only the commit that makes it may change it. */
    static final class Version {
        long number;
        Instant time = Instant.MIN;

        /** In order of arrival. */
        final List<Tick> rows = new ArrayList<>();

        final Map<String, Long> tags = new TreeMap<>();

        /** Batch ids and streams' numbers, each with the version that took it. */
        final Map<String, Long> batches = new HashMap<>();

        boolean hasExtraColumn;

        /** The versions below this one have been outside some vacuum's retention. */
        long mayExpireBelow;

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
        assertThat(time).as("commit times rise").isAfter(before.time);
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
        next.mayExpireBelow = before.mayExpireBelow;
        intent.effect.accept(next);
        intent.landedAt = number;
        versions.add(next);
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

package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.ConflictException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** One tag across tables. Each has a log of its own, so this is one commit for each, and not atomic. */
final class LakeTags {
    private static final int MAX_ROUNDS = 200;

    private LakeTags() {}

    /** All versions are read, and all names checked, before the first is tagged. */
    static SortedMap<String, Long> tag(EngineLake lake, String tag, Map<String, String> metadata) {
        Map<String, TableLog> tables = atOneInstant(lake);
        SortedMap<String, Long> versions = new TreeMap<>();
        tables.forEach((name, log) -> {
            LogState state = log.known();
            state.requireWritable();
            if (state.marks().tags().containsKey(tag)) {
                throw new AlreadyExistsException("Table '" + name + "' has the tag '" + tag
                        + "' already; untag it first, or choose another name");
            }
            versions.put(name, state.version());
        });
        List<TableLog> tagged = new ArrayList<>();
        try {
            versions.forEach((name, version) -> {
                TableLog log = requireNonNull(tables.get(name));
                log.tag(tag, version, metadata);
                tagged.add(log);
            });
        } catch (TickLakeException e) {
            try {
                tagged.forEach(log -> log.untag(tag));
            } catch (TickLakeException undoing) {
                e.addSuppressed(undoing);
            }
            throw e;
        }
        return versions;
    }

    static List<String> untag(Map<String, TableLog> tables, String tag) {
        List<String> untagged = new ArrayList<>();
        tables.forEach((name, log) -> {
            if (log.known().marks().tags().containsKey(tag)) {
                log.untag(tag);
                untagged.add(name);
            }
        });
        if (untagged.isEmpty()) {
            throw new NotFoundException("No table of this lake has the tag '" + tag + "'");
        }
        return untagged;
    }

    /** The lake's logs, whose known states were all the latest at one instant. */
    private static Map<String, TableLog> atOneInstant(EngineLake lake) {
        Map<String, TableLog> tables = new TreeMap<>();
        Set<String> opened = new HashSet<>();
        for (List<String> names = lake.tableNames(); !opened.containsAll(names); names = lake.tableNames()) {
            // Again if a table has come meanwhile, since the versions of the others may have ticks that rest on it.
            tables.putAll(lake.ownTables(names.stream().filter(opened::add).toList()));
            settle(List.copyOf(tables.values()), lake);
        }
        return tables;
    }

    /**
     * Refreshes the logs in rounds, until one finds nothing new. Each version was then committed before that round, and
     * still the latest during it. A log that was the only one to move can sit out the next round: its version was the
     * latest when it was read, and that round shows that the others' were too.
     */
    private static void settle(List<TableLog> logs, EngineLake lake) {
        List<TableLog> asked = logs;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<TableLog> moved = lake.resources().requestAll(asked.iterator(), LakeTags::refreshed).stream()
                    .flatMap(Optional::stream)
                    .toList();
            if (moved.isEmpty()) {
                return;
            }
            asked = moved.size() > 1
                    ? logs
                    : logs.stream().filter(log -> !moved.contains(log)).toList();
        }
        throw new ConflictException(
                "The tables of " + lake + " changed during each of " + MAX_ROUNDS
                        + " looks at them, so no state of the whole lake was seen and nothing was tagged; pause the writers, or tag each table alone");
    }

    /** The log, if it had new commits. */
    private static Optional<TableLog> refreshed(TableLog log) {
        long seen = log.known().version();
        return log.latest().version() > seen ? Optional.of(log) : Optional.empty();
    }
}

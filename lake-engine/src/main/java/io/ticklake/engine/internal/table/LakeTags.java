package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** One tag across tables. Each has a log of its own, so this is one commit for each, and not atomic. */
final class LakeTags {
    private LakeTags() {}

    /** All versions are read, and all names checked, before the first is tagged. */
    static SortedMap<String, Long> tag(Map<String, TableLog> tables, String tag) {
        SortedMap<String, Long> versions = new TreeMap<>();
        tables.forEach((name, log) -> {
            LogState latest = log.latest();
            latest.requireWritable();
            if (latest.marks().tags().containsKey(tag)) {
                throw new AlreadyExistsException("Table '" + name + "' has the tag '" + tag
                        + "' already; untag it first, or choose another name");
            }
            versions.put(name, latest.version());
        });
        List<TableLog> tagged = new ArrayList<>();
        try {
            versions.forEach((name, version) -> {
                TableLog log = requireNonNull(tables.get(name));
                log.tag(tag, version);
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
}

package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.Layout;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.scan.RowCounter;
import io.ticklake.engine.internal.scan.Source;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Copy-on-write removal of the rows that match a predicate. A file that statistics show to match wholly is dropped
 * unread, one with no matching row is left alone, and the others are copied without those rows, under their own keys.
 *
 * <p>It remembers what it found, so after a lost race only the files that are new to it cost any work.
 */
final class Deletion {
    private final TableFiles table;
    private final PendingFiles pending;
    private final Predicate predicate;
    private final Map<Job, Outcome> done = new ConcurrentHashMap<>();

    /** Files that go, and those that take their place. */
    record Outcome(List<FileEntry> removed, List<FileEntry> added) {
        static final Outcome NOTHING = new Outcome(List.of(), List.of());
    }

    /** Files that are rewritten together or not at all. */
    private record Job(TableSpec spec, List<FileEntry> files) {}

    Deletion(TableFiles table, PendingFiles pending, Predicate predicate) {
        this.table = table;
        this.pending = pending;
        this.predicate = predicate;
    }

    /** What deleting from these files, given in arrival order, comes to. */
    Outcome applyTo(TableSpec spec, List<FileEntry> files) {
        List<Job> jobs = files.stream()
                .filter(file -> file.arrival() == null || mayMatch(file))
                .collect(Collectors.groupingBy(Deletion::unit, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(unit -> unit.stream().anyMatch(this::mayMatch))
                .map(unit -> new Job(spec, unit))
                .toList();
        List<Job> fresh = jobs.stream().filter(job -> !done.containsKey(job)).toList();
        // A by-symbol file stays in one piece only if it can have all the memory.
        boolean wholeFiles = fresh.stream().anyMatch(job -> job.files.get(0).layout() == Layout.BY_SYMBOL);
        Lanes lanes = new Lanes(table.resources(), wholeFiles ? 1 : fresh.size());
        List<Outcome> outcomes = lanes.map(fresh, job -> run(job, lanes.memoryBytes()));
        for (int i = 0; i < fresh.size(); i++) {
            done.put(fresh.get(i), outcomes.get(i));
        }
        List<Outcome> all =
                jobs.stream().map(job -> requireNonNull(done.get(job))).toList();
        return new Outcome(
                all.stream().flatMap(outcome -> outcome.removed.stream()).toList(),
                all.stream().flatMap(outcome -> outcome.added.stream()).toList());
    }

    /**
     * Each of our files stands alone. Other engines' files of one partition and one modification time are ordered only by
     * their paths, which a rewrite changes, so they go together.
     */
    private static Object unit(FileEntry file) {
        return file.arrival() != null ? file.path() : List.of(file.modifiedMillis(), file.partitionValues());
    }

    private boolean mayMatch(FileEntry file) {
        return Source.verdict(file, predicate) != Verdict.NONE;
    }

    private Outcome run(Job job, long memoryBytes) {
        List<FileEntry> inputs = job.files.stream()
                .map(file -> file.rows(table.rowsOf(job.spec, file)))
                .toList();
        long matching = RowCounter.count(table.source(job.spec, inputs), predicate);
        if (matching == 0) {
            return Outcome.NOTHING;
        } else if (matching == inputs.stream().mapToLong(FileEntry::rows).sum()) {
            return new Outcome(inputs, List.of());
        }
        FileEntry first = inputs.get(0);
        TableSpec spec = first.layout() == null ? job.spec : job.spec.layout(first.layout());
        Arrival key = first.arrival();
        List<FileEntry> survivors = pending.rewrite(
                spec, inputs, predicate.complement(), key == null ? Arrival.pending(0) : key, memoryBytes);
        return new Outcome(
                inputs,
                key != null
                        ? survivors
                        : survivors.stream()
                                .map(file -> file.withoutKey(first.modifiedMillis()))
                                .toList());
    }
}

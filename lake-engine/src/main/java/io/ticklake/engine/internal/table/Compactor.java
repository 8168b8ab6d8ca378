package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.Commit;
import io.ticklake.Compaction;
import io.ticklake.FileOptions;
import io.ticklake.Layout;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.ParallelJobs;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Binder;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.txlog.internal.Change;
import io.ticklake.txlog.internal.LogState;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** One compaction: it repairs other engines' files, merges what the {@link CompactionPlanner} chooses, and commits once. */
final class Compactor {
    private final TableFiles table;
    private final PendingFiles pending;
    private final ChangeCommitter committer;
    private final Compaction options;
    private final boolean sparing;
    private final Grant grant;

    /** Kept so that planning again after a lost race repeats only the merges whose inputs have changed. */
    private final Map<FileGroup, List<FileEntry>> done = new ConcurrentHashMap<>();

    /** Files that are merged into one write, which gets the key. */
    private record FileGroup(TableSpec spec, List<FileEntry> inputs, Arrival key) {}

    private Compactor(TableFiles table, PendingFiles pending, Compaction options, boolean sparing, Grant grant) {
        this.grant = grant;
        this.committer = new ChangeCommitter(table, pending);
        this.table = table;
        this.pending = pending;
        this.options = options;
        this.sparing = sparing;
    }

    /** See {@link CompactionPlanner} for what a sparing compaction leaves. */
    static Optional<Commit> compact(TableFiles table, Compaction options, boolean sparing) {
        try (PendingFiles pending = new PendingFiles(table);
                Grant grant = table.grant("compaction")) {
            Compactor compactor = new Compactor(table, pending, options, sparing, grant);
            return compactor.committer.planAndCommit(ChangeCommitter.MAX_PLANS, compactor::plan);
        }
    }

    /** The groups that a sparing compaction would rewrite. It takes other engines' files to be in their right partitions. */
    static List<List<FileEntry>> foreseeSparing(TableSpec spec, List<FileEntry> files) {
        Arrival lowest = new Arrival(Long.MIN_VALUE, 0);
        List<FileEntry> keyed = files.stream()
                .map(file -> file.arrival() == null ? file.arrival(lowest) : file)
                .toList();
        List<List<FileEntry>> groups = new ArrayList<>(
                new CompactionPlanner(spec, null, Predicate.constant(true), /* sparing= */ true).plan(keyed));
        Set<FileEntry> merged = groups.stream().flatMap(List::stream).collect(Collectors.toSet());
        keyed.stream()
                .filter(file -> lowest.equals(file.arrival()) && !merged.contains(file))
                .forEach(file -> groups.add(List.of(file)));
        return groups;
    }

    private Optional<Change> plan(LogState state) {
        TableSpec spec = outputSpec(state.spec());
        CompactionPlanner planner =
                new CompactionPlanner(spec, options.layout(), Binder.bind(options.filter(), spec), sparing);
        Change change = committer.change(state);
        Map<Boolean, List<FileEntry>> byKeyed =
                state.files().stream().collect(Collectors.partitioningBy(file -> file.arrival() != null));
        List<FileEntry> keyed = new ArrayList<>(requireNonNull(byKeyed.get(true)));
        List<FileEntry> foreign = requireNonNull(byKeyed.get(false));
        Set<FileEntry> outputs = new LinkedHashSet<>();

        if (planner.isInScope(foreign)) {
            // They may be unsorted or under a wrong date. They came first in replay, so they get the lowest key.
            long lowest =
                    keyed.isEmpty() ? 0 : requireNonNull(keyed.get(0).arrival()).version();
            Arrival key = new Arrival(Math.min(0, lowest) - 1, 0);
            List<FileEntry> repaired = run(new FileGroup(spec, foreign, key), grant);
            change.remove(foreign).merging(new Change.KeyRange(null, null, key));
            outputs.addAll(repaired);
            keyed.addAll(0, repaired);
        }

        List<FileGroup> groups = planner.plan(keyed).stream()
                .map(files ->
                        new FileGroup(spec, files, requireNonNull(files.get(0).arrival())))
                .toList();
        // A by-symbol file stays in one piece only if it can have all the memory.
        int atOnce = spec.fileOptions().layout() == Layout.BY_SYMBOL ? 1 : groups.size();
        ParallelJobs.map(table.resources(), grant, atOnce, groups, this::run).forEach(outputs::addAll);
        for (FileGroup group : groups) {
            FileEntry last = group.inputs.get(group.inputs.size() - 1);
            change.merging(new Change.KeyRange(last.partitionValues(), group.key, requireNonNull(last.arrival())));
            // A repaired file that is merged further was never in the table.
            change.remove(group.inputs.stream()
                    .filter(file -> state.contains(file.path()))
                    .toList());
            group.inputs.forEach(outputs::remove);
        }
        return groups.isEmpty() && !planner.isInScope(foreign)
                ? Optional.empty()
                : Optional.of(change.add(outputs, spec));
    }

    private List<FileEntry> run(FileGroup group, Grant part) {
        List<FileEntry> outputs = done.get(group);
        if (outputs == null) {
            FileSet inputs = table.fileSet(group.spec, group.inputs);
            List<Column> columns = group.spec.schema().columns();
            outputs = pending.adopt(table.rewrite(
                    group.spec,
                    reading -> new OrderedRows(inputs, Predicate.constant(true), columns, reading),
                    group.key,
                    part));
            done.put(group, outputs);
        }
        return outputs;
    }

    private TableSpec outputSpec(TableSpec spec) {
        FileOptions own = spec.fileOptions();
        return spec.fileOptions(own.layout(Objects.requireNonNullElse(options.layout(), own.layout()))
                .targetFileBytes(Objects.requireNonNullElse(options.targetFileBytes(), own.targetFileBytes())));
    }
}

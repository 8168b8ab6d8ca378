package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.Commit;
import io.ticklake.Compaction;
import io.ticklake.FileOptions;
import io.ticklake.Layout;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.replay.OrderedRows;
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
    private final Compaction options;

    /** Kept so that planning again after a lost race repeats only the merges whose inputs have changed. */
    private final Map<Merge, List<FileEntry>> done = new ConcurrentHashMap<>();

    private record Merge(TableSpec spec, List<FileEntry> inputs, Arrival key) {}

    private Compactor(TableFiles table, PendingFiles pending, Compaction options) {
        this.table = table;
        this.pending = pending;
        this.options = options;
    }

    static Optional<Commit> compact(TableFiles table, Compaction options) {
        try (PendingFiles pending = new PendingFiles(table)) {
            return pending.planAndCommit(PendingFiles.MAX_PLANS, new Compactor(table, pending, options)::plan);
        }
    }

    private Optional<Change> plan(LogState state) {
        TableSpec spec = outputSpec(state.spec());
        CompactionPlanner planner = new CompactionPlanner(spec, options.layout(), Binder.bind(options.filter(), spec));
        Change change = pending.change(state);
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
            List<FileEntry> repaired = run(
                    new Merge(spec, foreign, key), table.resources().memory().planningBytes());
            change.remove(foreign).merging(new Change.KeyRange(null, null, key));
            outputs.addAll(repaired);
            keyed.addAll(0, repaired);
        }

        List<Merge> merges = planner.plan(keyed).stream()
                .map(files -> new Merge(spec, files, requireNonNull(files.get(0).arrival())))
                .toList();
        Lanes lanes = new Lanes(table.resources(), spec.fileOptions().layout() == Layout.BY_SYMBOL ? 1 : merges.size());
        lanes.map(merges, merge -> run(merge, lanes.memoryBytes())).forEach(outputs::addAll);
        for (Merge merge : merges) {
            FileEntry last = merge.inputs.get(merge.inputs.size() - 1);
            change.merging(new Change.KeyRange(last.partitionValues(), merge.key, requireNonNull(last.arrival())));
            // A repaired file that is merged further was never in the table.
            change.remove(merge.inputs.stream()
                    .filter(file -> state.contains(file.path()))
                    .toList());
            merge.inputs.forEach(outputs::remove);
        }
        return merges.isEmpty() && !planner.isInScope(foreign)
                ? Optional.empty()
                : Optional.of(change.add(outputs, spec));
    }

    private List<FileEntry> run(Merge merge, long memoryBytes) {
        List<FileEntry> outputs = done.get(merge);
        if (outputs == null) {
            Feed rows = new OrderedRows(
                    table.source(merge.spec, merge.inputs),
                    Predicate.constant(true),
                    merge.spec.schema().columns(),
                    memoryBytes / 2);
            outputs = pending.write(merge.spec, rows, merge.key, memoryBytes / 2);
            done.put(merge, outputs);
        }
        return outputs;
    }

    private TableSpec outputSpec(TableSpec spec) {
        FileOptions own = spec.fileOptions();
        return spec.fileOptions(own.layout(Objects.requireNonNullElse(options.layout(), own.layout()))
                .targetFileBytes(Objects.requireNonNullElse(options.targetFileBytes(), own.targetFileBytes())));
    }
}

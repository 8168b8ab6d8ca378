package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.CancelledException;
import io.ticklake.importer.ImportProgress;
import io.ticklake.importer.ImportResult;
import io.ticklake.importer.internal.detect.Detector;
import io.ticklake.importer.internal.detect.Sample;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.find.Inputs;
import io.ticklake.importer.internal.ledger.Ledger;
import io.ticklake.importer.internal.ledger.Selection;
import io.ticklake.importer.internal.ledger.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One run of the importer: asks the ledger what to load, and commits that in chunks of files. Rows cannot be taken out of a
 * write again, so when a file fails halfway, its chunk is dropped and loaded anew without it.
 */
final class Load {
    private static final int MAX_FILES_PER_COMMIT = 5000;

    private final Table table;
    private final Resources resources;
    private final LoadOptions options;
    private final FileSettings settings;
    private final Tally total = new Tally();
    private final Consumer<ImportProgress> listener;

    Load(
            Table table,
            Resources resources,
            LoadOptions options,
            FileSettings settings,
            Consumer<ImportProgress> listener) {
        this.table = table;
        this.resources = resources;
        this.options = options;
        this.settings = settings;
        this.listener = listener;
    }

    ImportResult run(Inputs inputs, Consumer<ImportResult> failureListener) {
        total.notes.addAll(inputs.notes());
        List<Verdict> verdicts = judge(inputs.files(), options.again() || options.replaced() != null);
        try (ChunkWriter writer = new ChunkWriter(table, resources, options, settings, total, listener)) {
            while (!verdicts.isEmpty()) {
                carryOut(verdicts, writer);
                List<Input> copies = copiesOfFailedFiles(verdicts, inputs.files());
                verdicts = copies.isEmpty() ? List.of() : judge(copies, false);
            }
        } catch (RuntimeException e) {
            failureListener.accept(total.result());
            throw e;
        }
        return total.result();
    }

    /** A refusal comes before anything is committed. */
    private List<Verdict> judge(List<Input> inputs, boolean again) {
        Snapshot snapshot = table.snapshot();
        List<Verdict> verdicts = new Ledger(
                        snapshot,
                        resources,
                        fullName -> Selection.of(settings.of(fullName), fullName),
                        file -> addedValues(file, snapshot.spec()),
                        again)
                .judge(inputs);
        if (Thread.currentThread().isInterrupted()) {
            // The files that seem unreadable may be sound.
            throw new CancelledException("The import was interrupted");
        }
        for (Verdict verdict : verdicts) {
            if (verdict instanceof Verdict.Refused refused && !options.skipBrokenFiles()) {
                throw refused.refusal();
            } else if (verdict instanceof Verdict.Unreadable unreadable && options.replaced() != null) {
                throw unreadable.failure();
            }
        }
        return verdicts;
    }

    private String addedValues(Input file, TableSpec spec) {
        try (Sources sources = new Sources(file, settings)) {
            return sources.namingFailures(() -> {
                Sample sample = requireNonNull(sources.sample());
                return Detector.addedValues(sample, Detector.detect(sample, spec));
            });
        }
    }

    private void carryOut(List<Verdict> verdicts, ChunkWriter writer) {
        List<Verdict.Pending> pending = new ArrayList<>();
        for (Verdict verdict : verdicts) {
            if (verdict instanceof Verdict.Pending file) {
                pending.add(file);
            } else if (verdict instanceof Verdict.Known known) {
                total.skipKnown(known.input(), known.message());
            } else if (verdict instanceof Verdict.Refused refused) {
                total.skipBroken(refused.input(), refused.refusal());
            } else if (options.skipBrokenFiles()) {
                total.skipBroken(verdict.input(), ((Verdict.Unreadable) verdict).failure());
            } else {
                loadInChunks(pending, writer);
                throw ((Verdict.Unreadable) verdict).failure();
            }
        }
        loadInChunks(pending, writer);
        Set<String> empty = total.emptyLabels();
        for (Verdict verdict : verdicts) {
            if (verdict instanceof Verdict.Known copy && !Collections.disjoint(copy.originals(), empty)) {
                total.countAsEmpty(copy.input());
            }
        }
    }

    /** The inputs that were skipped as copies of a file which then failed. They no longer count as skipped. */
    private List<Input> copiesOfFailedFiles(List<Verdict> verdicts, List<Input> inputs) {
        Set<String> broken = total.brokenLabels();
        Set<String> copies = new HashSet<>();
        for (Verdict verdict : verdicts) {
            String label = verdict.input().label();
            if (!Collections.disjoint(verdict.originals(), broken) && !broken.contains(label)) {
                copies.add(label);
            }
        }
        if (copies.isEmpty()) {
            return List.of();
        }
        total.skipped.removeIf(file -> copies.contains(file.input()));
        return inputs.stream().filter(input -> copies.contains(input.label())).toList();
    }

    private void loadInChunks(List<Verdict.Pending> pending, ChunkWriter writer) {
        writer.expect(pending);
        int from = 0;
        long bytes = 0;
        for (int to = 1; to <= pending.size(); to++) {
            bytes += pending.get(to - 1).input().bytes();
            boolean full = bytes >= options.commitBytes() || to - from == MAX_FILES_PER_COMMIT;
            if (to == pending.size() || (full && options.replaced() == null)) {
                load(pending.subList(from, to), writer);
                from = to;
                bytes = 0;
            }
        }
    }

    private void load(List<Verdict.Pending> chunk, ChunkWriter writer) {
        List<Verdict.Pending> rest = new ArrayList<>(chunk);
        for (ChunkWriter.Broken broken; !rest.isEmpty() && (broken = writer.write(rest)) != null; ) {
            Input file = rest.remove(broken.index()).input();
            if (options.replaced() == null) {
                // Committing what came before means that no file is read more than twice, however many are broken.
                load(rest.subList(0, broken.index()), writer);
                rest.subList(0, broken.index()).clear();
            }
            if (!options.skipBrokenFiles()) {
                throw broken.failure();
            }
            total.skipBroken(file, broken.failure());
        }
    }
}

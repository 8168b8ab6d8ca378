package io.ticklake.importer.internal.load;

import io.ticklake.error.CancelledException;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.Commit;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.ImportProgress;
import io.ticklake.importer.ImportResult;
import io.ticklake.importer.internal.convert.BadRow;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.find.Inputs;
import io.ticklake.importer.internal.ledger.Ledger;
import io.ticklake.importer.internal.ledger.Verdict;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BatchSink;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.RowFilter;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run of the importer. The files of a chunk go into one write, so small inputs do not become small data files. Rows
 * cannot be taken out of a write again: when a file fails halfway, the chunk is dropped and loaded anew without it.
 */
public final class Load {
    /** A piece as text, as cells and as a batch, at the most. */
    private static final long PIECE_BYTES = 2 << 20;

    private static final int PIECES_PER_THREAD = 4;

    /** The pieces that are read ahead take up to this fraction of a share. The write has a grant of its own. */
    private static final int PIECES_DIVISOR = 8;

    private static final int MAX_FILES_PER_COMMIT = 5000;

    /** A file that failed after some of its rows were written, or that may not be skipped. */
    private record Broken(int index, TickLakeException failure) {}

    private final Table table;
    private final TableSpec spec;
    private final Resources resources;
    private final LoadOptions options;
    private final Consumer<BulkAccess.Write> remember;
    private final Consumer<ImportProgress> listener;
    private final Tally total = new Tally();
    
    private final @Nullable Replacement replacement;
    private @Nullable RejectFile rejects;
    private long bytesToLoad;
    private int window;

    /** {@code remember} is shown each transaction before its commit, to give it the table's mapping. */
    public Load(
            Table table,
            Resources resources,
            LoadOptions options,
            Consumer<BulkAccess.Write> remember,
            Consumer<ImportProgress> listener) {
        this.remember = remember;
        this.table = table;
        this.spec = table.snapshot().spec();
        this.resources = resources;
        this.options = options;
        this.listener = listener;
        this.replacement = options.replaced() == null ? null : new Replacement(options.replaced());
        
    }

    public ImportResult run(Inputs inputs) {
        total.notes.addAll(inputs.notes());
        List<Verdict> verdicts = judge(inputs.files(), options.again() || replacement != null);
        try (RejectFile file = options.rejectFile() == null ? null : new RejectFile(options.rejectFile());
                Grant grant = resources.memory().grant("The import")) {
            rejects = file;
            long affordable = grant.bytes() / PIECES_DIVISOR / PIECE_BYTES;
            window = (int) Math.max(1, Math.min(affordable, (long) PIECES_PER_THREAD * resources.options().threads()));
            grant.reservation().tryGrowTo(window * PIECE_BYTES);
            while (!verdicts.isEmpty()) {
                List<Input> orphans = carryOut(verdicts, inputs);
                verdicts = orphans.isEmpty() ? List.of() : judge(orphans, false);
            }
        }
        return total.result();
    }

    /** A refusal comes before anything is committed. */
    private List<Verdict> judge(List<Input> inputs, boolean anew) {
        Ledger ledger = new Ledger(
                table.snapshot(),
                resources,
                options::choiceFor,
                file -> FilePieces.meaningOf(file, spec, options),
                anew);
        List<Verdict> verdicts = ledger.judge(inputs);
        requireNotInterrupted();
        for (Verdict verdict : verdicts) {
            if (verdict instanceof Verdict.Refused refused && !options.skipBrokenFiles()) {
                throw refused.refusal();
            } else if (verdict instanceof Verdict.Unreadable unreadable && replacement != null) {
                throw unreadable.failure();
            }
        }
        return verdicts;
    }

    /** Loads what is pending, and returns the inputs that had left rows to a copy which then failed. */
    private List<Input> carryOut(List<Verdict> verdicts, Inputs inputs) {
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
                loadInChunks(pending);
                throw ((Verdict.Unreadable) verdict).failure();
            }
        }
        loadInChunks(pending);
        Set<String> empty = total.empty.stream().map(Input::label).collect(Collectors.toSet());
        verdicts.stream()
                .filter(verdict -> verdict instanceof Verdict.Known && !Collections.disjoint(verdict.leftTo(), empty))
                .forEach(copy -> total.countAsEmpty(copy.input()));
        Set<String> broken = total.broken();
        Set<String> orphans = verdicts.stream()
                .filter(verdict -> !Collections.disjoint(verdict.leftTo(), broken))
                .map(verdict -> verdict.input().label())
                .filter(label -> !broken.contains(label))
                .collect(Collectors.toSet());
        total.skipped.removeIf(file -> orphans.contains(file.input()));
        return inputs.files().stream()
                .filter(input -> orphans.contains(input.label()))
                .toList();
    }

    private void loadInChunks(List<Verdict.Pending> pending) {
        bytesToLoad = total.bytes
                + pending.stream().mapToLong(file -> file.input().bytes()).sum();
        int from = 0;
        long bytes = 0;
        for (int to = 1; to <= pending.size(); to++) {
            bytes += pending.get(to - 1).input().bytes();
            boolean full = bytes >= options.commitBytes() || to - from == MAX_FILES_PER_COMMIT;
            if (to == pending.size() || (full && replacement == null)) {
                load(pending.subList(from, to));
                from = to;
                bytes = 0;
            }
        }
    }

    private void load(List<Verdict.Pending> chunk) {
        List<Verdict.Pending> rest = new ArrayList<>(chunk);
        for (Broken broken; !rest.isEmpty() && (broken = attempt(rest)) != null; ) {
            Input file = rest.remove(broken.index).input();
            if (options.replaced() == null) {
                // Committing what came before means that no file is read more than twice, however many are broken.
                load(rest.subList(0, broken.index));
                rest.subList(0, broken.index).clear();
            }
            if (!options.skipBrokenFiles()) {
                throw broken.failure;
            }
            total.skipBroken(file, broken.failure);
        }
    }

    /** Commits the chunk and returns null, or commits nothing and returns the file that is in the way. */
    private @Nullable Broken attempt(List<Verdict.Pending> chunk) {
        Tally tally = new Tally();
        long rejectsToKeep = markRejects();
        Iterator<FilePieces> files = chunk.stream()
                .map(entry -> new FilePieces(entry.input(), spec, options))
                .iterator();
        try (BulkAccess.Write transaction = BulkAccess.begin(table);
                Lookahead pieces = new Lookahead(files, resources, window)) {
            BatchSink sink = options.replaced() == null
                    ? transaction.batches()
                    : transaction.batchesReplacing(options.replaced());
            for (int i = 0; i < chunk.size(); i++, pieces.nextFile()) {
                Tally file = new Tally();
                TickLakeException failure = copy(chunk.get(i), pieces, sink, file, tally);
                if (failure == null) {
                    tally.add(file);
                } else if (options.skipBrokenFiles() && file.rows == 0 && file.rejectedRows == 0) {
                    tally.skipBroken(chunk.get(i).input(), failure);
                } else {
                    return new Broken(i, failure);
                }
            }
            long rejectsAfter = markRejects();
            if (commit(transaction, tally)) {
                rejectsToKeep = rejectsAfter;
            }
            return null;
        } finally {
            if (rejects != null) {
                rejects.takeBack(rejectsToKeep);
            }
        }
    }

    /** Writes one file's rows, and returns the fault that is the file's own. The table's faults are thrown. */
    private @Nullable TickLakeException copy(
            Verdict.Pending entry, Lookahead pieces, BatchSink sink, Tally file, Tally before) {
        BadRows badRows = new BadRows((label, row) -> reject(label, row, file), file.notes);
        while (true) {
            FilePieces.Piece piece;
            try {
                piece = pieces.take();
            } catch (TickLakeException e) {
                requireNotInterrupted();
                return e;
            }
            if (piece == null) {
                badRows.finish();
                return finish(entry, file);
            }
            try {
                badRows.weigh(piece);
            } catch (InvalidInputException e) {
                return e;
            }
            entry.meant(piece.label(), piece.meaning());
            Batch rows = only(entry.rest(piece.label()), piece.rows().batch());
            sink.add(rows);
            if (replacement != null) {
                replacement.see(rows.bytes(spec.schema().indexOf(spec.symbolColumn())));
            }
            file.rows += rows.size();
            file.seeTimes(rows.longs(spec.schema().indexOf(spec.timeColumn())));
            file.goodRows += piece.rows().goodRows();
            file.notes.addAll(piece.notes());
            if (piece.rows().goodRows() + piece.rows().badRows().size() > 0) {
                double bytes = (double) (total.bytes + before.bytes)
                        + piece.progress() * (double) entry.input().bytes();
                listener.accept(new ImportProgress(
                        total.rows + before.rows + file.rows, Math.min(1, bytes / (double) Math.max(1, bytesToLoad))));
            }
        }
    }

    /** An interrupt makes any file unreadable, which must not pass for a broken one. */
    private static void requireNotInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancelledException("The import was interrupted");
        }
    }

    private static Batch only(Predicate wanted, Batch rows) {
        if (wanted.isConstant(true)) {
            return rows;
        }
        RowFilter filter = new RowFilter();
        int matches = filter.select(wanted, rows);
        Batch result = new Batch(rows.schema());
        result.gather(rows, filter.selected(), 0, matches);
        return result;
    }

    /** A file that gave no row is not recorded, so it still loads once it has been filled or mended. */
    private @Nullable TickLakeException finish(Verdict.Pending entry, Tally file) {
        Input input = entry.input();
        if (file.goodRows == 0 && options.replaced() != null) {
            return Replacement.withoutRows(input.label() + " gives no row");
        } else if (file.goodRows == 0 && file.rejectedRows > 0) {
            file.skipBroken(
                    input,
                    new InvalidInputException(
                            input.label() + ": all of its rows were rejected; a rerun tries it again"));
        } else if (file.goodRows == 0) {
            file.empty.add(input);
        } else {
            file.loaded.add(entry);
            file.notes.addAll(entry.notes());
        }
        file.bytes = input.bytes();
        return null;
    }

    /** False if another import has committed the same files meanwhile. */
    private boolean commit(BulkAccess.Write transaction, Tally tally) {
        if (options.replaced() != null && tally.rows == 0) {
            throw Replacement.withoutRows("No row passes --where");
        } else if (tally.loaded.isEmpty()) {
            total.add(tally);
            return true;
        } else if (replacement != null && !options.force()) {
            replacement.requireMostSymbolsKept(table.snapshot());
        }
        remember.accept(transaction);
        int others = tally.loaded.size() - 1;
        Commit commit = transaction
                .contentIds(
                        tally.loaded.stream().flatMap(Verdict.Pending::newIds).toList())
                .message("Import "
                        + FileNames.nameOf(tally.loaded.get(0).input().label().replace(File.separatorChar, '/'))
                        + (others > 0 ? " and " + others + " more" : ""))
                .metadata(options.metadata())
                .commit();
        if (commit.repeat()) {
            total.skipped.addAll(tally.skipped);
            tally.loaded.forEach(entry -> total.skipKnown(
                    entry.input(), Verdict.Known.messageFor(entry.input(), "by another import meanwhile")));
        } else {
            tally.rows -= commit.rowsSkipped();
            tally.commits.add(commit);
            total.add(tally);
        }
        return !commit.repeat();
    }

    private void reject(String label, BadRow row, Tally file) {
        if (rejects == null) {
            throw BadRows.refusal(label, row);
        }
        rejects.add(label, row);
        file.rejectedRows++;
    }

    private long markRejects() {
        return rejects == null ? 0 : rejects.mark();
    }
}

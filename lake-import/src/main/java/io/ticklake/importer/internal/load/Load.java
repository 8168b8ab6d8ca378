package io.ticklake.importer.internal.load;

import io.ticklake.Commit;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.work.Task;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.ImportProgress;
import io.ticklake.importer.ImportResult;
import io.ticklake.importer.internal.map.BadRow;
import io.ticklake.internal.ContentIds;
import io.ticklake.internal.batch.BatchSink;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of the importer. The files of a chunk go into one write, so small inputs do not become small data files. Rows
 * cannot be taken out of a write again: when a file fails halfway, the chunk is dropped and loaded anew without it.
 */
public final class Load {
    /** A piece as text, as cells and as a batch, at the most. */
    private static final long PIECE_BYTES = 2 << 20;

    private static final int PIECES_PER_THREAD = 4;
    private static final int MAX_FILES_PER_COMMIT = 5000;

    /** A file that failed after some of its rows were written, or that may not be skipped. */
    private record Broken(int index, TickLakeException failure) {}

    private final Table table;
    private final TableSpec spec;
    private final Resources resources;
    private final LoadOptions options;
    private final Consumer<ImportProgress> listener;
    private final Tally total = new Tally();
    private final Ledger ledger;
    private final int window;
    private @Nullable RejectFile rejects;
    private long bytesToLoad;

    public Load(Table table, Resources resources, LoadOptions options, Consumer<ImportProgress> listener) {
        Snapshot snapshot = table.snapshot();
        this.table = table;
        this.spec = snapshot.spec();
        this.ledger = new Ledger(snapshot);
        this.resources = resources;
        this.options = options;
        this.listener = listener;
        long affordable = resources.memory().planningBytes() / 8 / PIECE_BYTES;
        this.window = (int) Math.max(
                1,
                Math.min(
                        affordable,
                        (long) PIECES_PER_THREAD * resources.options().threads()));
    }

    public ImportResult run(Inputs inputs) {
        total.notes.addAll(inputs.notes());
        List<Ledger.Entry> pending = pending(inputs.files());
        bytesToLoad = total.bytes
                + pending.stream().mapToLong(entry -> entry.input().bytes()).sum();
        try (RejectFile file = options.rejectFile() == null ? null : new RejectFile(options.rejectFile());
                MemoryBudget.Reservation memory = resources.memory().reservation()) {
            rejects = file;
            memory.tryGrowTo(window * PIECE_BYTES);
            int from = 0;
            long bytes = 0;
            for (int to = 1; to <= pending.size(); to++) {
                bytes += pending.get(to - 1).input().bytes();
                boolean full = bytes >= options.commitBytes() || to - from == MAX_FILES_PER_COMMIT;
                if (to == pending.size() || (full && options.replaced() == null)) {
                    load(pending.subList(from, to));
                    from = to;
                    bytes = 0;
                }
            }
        }
        return total.result();
    }

    /** The files that the table does not have yet. */
    private List<Ledger.Entry> pending(List<Input> files) {
        List<Task<Ledger.Entry>> entries = files.stream()
                .map(file -> resources.compute(
                        () -> Ledger.entryOf(file, options.settings().apply(file.fullName()))))
                .toList();
        List<Ledger.Entry> pending = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            try {
                Ledger.Entry entry = entries.get(i).join();
                boolean anew = options.again() || options.replaced() != null;
                ImportResult.Skipped skipped = ledger.admit(entry, anew);
                if (skipped == null) {
                    pending.add(entry);
                    if (!anew && spec.key() == null && ledger.hasUnderAnotherFilter(entry)) {
                        total.notes.add(
                                "Files were loaded before with another --where; a row that passes both is there twice");
                    }
                } else {
                    total.skipped.add(skipped);
                }
            } catch (TickLakeException e) {
                if (!options.skipBrokenFiles()) {
                    entries.forEach(Task::cancel);
                    throw e;
                }
                total.skipBroken(files.get(i), e);
            }
        }
        return pending;
    }

    private void load(List<Ledger.Entry> chunk) {
        List<Ledger.Entry> rest = new ArrayList<>(chunk);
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
    private @Nullable Broken attempt(List<Ledger.Entry> chunk) {
        Tally tally = new Tally();
        long rejectsToKeep = markRejects();
        Iterator<FilePieces> files = chunk.stream()
                .map(entry -> new FilePieces(entry.input(), spec, options))
                .iterator();
        try (Transaction transaction = table.begin();
                Lookahead pieces = new Lookahead(files, resources, window)) {
            BatchSink sink = BatchSink.of(
                    options.replaced() == null ? transaction.appender() : transaction.replace(options.replaced()));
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
            Ledger.Entry entry, Lookahead pieces, BatchSink sink, Tally file, Tally before) {
        BadRows badRows = new BadRows((label, row) -> reject(label, row, file), file.notes);
        while (true) {
            FilePieces.Piece piece;
            try {
                piece = pieces.take();
            } catch (TickLakeException e) {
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
            sink.add(piece.rows().batch());
            file.rows += piece.rows().batch().size();
            file.goodRows += piece.rows().goodRows();
            file.notes.addAll(piece.notes());
            file.notes.addAll(piece.rows().notes());
            double bytes = (double) (total.bytes + before.bytes)
                    + piece.progress() * (double) entry.input().bytes();
            listener.accept(new ImportProgress(
                    total.rows + before.rows + file.rows, Math.min(1, bytes / (double) Math.max(1, bytesToLoad))));
        }
    }

    /** A file that gave no row is not recorded, so it still loads once it has been filled or mended. */
    private @Nullable TickLakeException finish(Ledger.Entry entry, Tally file) {
        Input input = entry.input();
        if (file.goodRows == 0 && options.replaced() != null) {
            return nothingToReplaceWith(input.path() + " gives no row");
        } else if (file.goodRows == 0 && file.rejectedRows > 0) {
            file.skipBroken(
                    input,
                    new InvalidInputException(
                            input.path() + ": all of its rows were rejected; a rerun tries it again"));
        } else if (file.goodRows == 0) {
            file.empty.add(input);
        } else {
            file.loaded.add(entry);
        }
        file.bytes = input.bytes();
        return null;
    }

    private static InvalidInputException nothingToReplaceWith(String cause) {
        return new InvalidInputException(cause
                + ", so --replace would only remove ticks. Nothing was changed; the command delete removes ticks");
    }

    /** False if another import has committed the same files meanwhile. */
    private boolean commit(Transaction transaction, Tally tally) {
        if (options.replaced() != null && tally.rows == 0) {
            throw nothingToReplaceWith("No row passes --where");
        } else if (tally.loaded.isEmpty()) {
            total.add(tally);
            return true;
        }
        int others = tally.loaded.size() - 1;
        Commit commit = ContentIds.of(transaction)
                .contentIds(tally.loaded.stream().flatMap(ledger::newIds).toList())
                .message("Import " + tally.loaded.get(0).input().path().getFileName()
                        + (others > 0 ? " and " + others + " more" : ""))
                .metadata(options.metadata())
                .commit();
        if (commit.repeat()) {
            total.skipped.addAll(tally.skipped);
            tally.loaded.forEach(entry ->
                    total.skipped.add(Ledger.loadedBefore(entry.input().path(), "by another import meanwhile")));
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

package io.ticklake.importer.internal.load;

import io.ticklake.Commit;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.ImportProgress;
import io.ticklake.importer.internal.convert.BadRow;
import io.ticklake.importer.internal.convert.RejectFile;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.ledger.Verdict;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BatchSink;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.RowFilter;
import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes chunks of files, each as one write and one commit, so that small inputs do not become small data files. */
final class ChunkWriter implements AutoCloseable {
    /** The most memory that one piece takes: as text, as cells and as a batch together. */
    private static final long PIECE_BYTES = 2 << 20;

    private static final int PIECES_PER_THREAD = 4;

    /** The pieces that are parsed ahead take up to this fraction of a share. The write has a grant of its own. */
    private static final int PIECES_DIVISOR = 8;

    /** A file that failed after some of its rows were written, or that may not be skipped. */
    record Broken(int index, TickLakeException failure) {}

    private final Table table;
    private final TableSpec spec;
    private final Resources resources;
    private final LoadOptions options;
    private final FileSettings settings;
    private final Tally total;
    private final Consumer<ImportProgress> listener;
    private final @Nullable ReplacedRows replacement;
    private final @Nullable RejectFile rejects;

    /** How many pieces are parsed ahead of the write. */
    private final int window;

    private final Grant grant;
    private long bytesToLoad;

    /** Of the files that are committed. */
    private BookOverlaps committedBooks = new BookOverlaps();

    /** What is committed is added to {@code total}. */
    ChunkWriter(
            Table table,
            Resources resources,
            LoadOptions options,
            FileSettings settings,
            Tally total,
            Consumer<ImportProgress> listener) {
        this.table = table;
        this.spec = table.snapshot().spec();
        this.resources = resources;
        this.options = options;
        this.settings = settings;
        this.total = total;
        this.listener = listener;
        this.replacement = options.replaced() == null ? null : new ReplacedRows(options.replaced());
        this.rejects = options.rejectFile() == null ? null : new RejectFile(options.rejectFile());
        this.grant = resources.memory().grant("The import");
        long affordable = grant.bytes() / PIECES_DIVISOR / PIECE_BYTES;
        long useful = (long) PIECES_PER_THREAD * resources.options().threads();
        this.window = (int) Math.max(1, Math.min(affordable, useful));
        grant.reservation().tryGrowTo(window * PIECE_BYTES);
    }

    /** Names the files that are still to come, against whose size progress is reported. */
    void expect(List<Verdict.Pending> files) {
        bytesToLoad = total.bytes;
        for (Verdict.Pending file : files) {
            bytesToLoad += file.input().bytes();
        }
    }

    /** Commits the chunk and returns null, or commits nothing and returns the file that is in the way. */
    @Nullable
    Broken write(List<Verdict.Pending> chunk) {
        Tally tally = new Tally();
        BookOverlaps books = committedBooks.copy();
        long rejectsToKeep = markRejects();
        List<Input> files = chunk.stream().map(Verdict::input).toList();
        try (BulkAccess.Write transaction = BulkAccess.begin(table);
                Lookahead pieces = new Lookahead(files, spec, settings, resources, window)) {
            BatchSink sink = options.replaced() == null
                    ? transaction.batches()
                    : transaction.batchesReplacing(options.replaced());
            for (int i = 0; i < chunk.size(); i++, pieces.nextFile()) {
                Tally file = new Tally();
                TickLakeException failure = writeFile(chunk.get(i), pieces, sink, books, file, tally);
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
                committedBooks = books;
            }
            return null;
        } finally {
            if (rejects != null) {
                rejects.takeBack(rejectsToKeep);
            }
        }
    }

    @Override
    public void close() {
        grant.close();
        if (rejects != null) {
            rejects.close();
        }
    }

    /** Writes one file's rows. A failure of the file is returned, and one of the table is thrown. */
    private @Nullable TickLakeException writeFile(
            Verdict.Pending entry, Lookahead pieces, BatchSink sink, BookOverlaps books, Tally file, Tally before) {
        BadRows badRows = new BadRows((label, row) -> reject(label, row, file), file.notes);
        while (true) {
            FilePieces.Piece piece;
            try {
                piece = pieces.take();
            } catch (TickLakeException e) {
                // An interrupt makes any file unreadable, which must not pass for a broken one.
                grant.requireNotCancelled();
                return e;
            }
            if (piece == null) {
                badRows.finish();
                return finish(entry, file);
            }
            try {
                badRows.add(piece);
            } catch (InvalidInputException e) {
                return e;
            }
            FilePieces.Origin origin = piece.origin();
            if (spec.sequenceColumn() == null && spec.key() == null) {
                // Thrown, so that the other file is not committed either, and a rerun finds the overlap again.
                books.add(origin.label(), piece.rows().books());
            }
            entry.recordAddedValues(origin.label(), origin.addedValues());
            Batch rows = filtered(entry.rowsWanted(origin.label()), piece.rows().batch());
            sink.add(rows);
            if (replacement != null) {
                replacement.addSymbols(rows.bytes(spec.schema().indexOf(spec.symbolColumn())));
            }
            file.rows += rows.size();
            file.addTimes(rows.longs(spec.schema().indexOf(spec.timeColumn())));
            file.goodRows += piece.rows().goodRows();
            file.notes.addAll(origin.notes());
            if (piece.rows().goodRows() + piece.rows().badRows().size() > 0) {
                double bytes = (double) (total.bytes + before.bytes)
                        + origin.progress() * (double) entry.input().bytes();
                listener.accept(new ImportProgress(
                        total.rows + before.rows + file.rows, Math.min(1, bytes / (double) Math.max(1, bytesToLoad))));
            }
        }
    }

    private static Batch filtered(Predicate wanted, Batch rows) {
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
            return ReplacedRows.withoutRows(input.label() + " gives no row");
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
            throw ReplacedRows.withoutRows("No row passes --where");
        } else if (tally.loaded.isEmpty()) {
            total.add(tally);
            return true;
        } else if (replacement != null && !options.force()) {
            replacement.requireMostSymbolsKept(table.snapshot());
        }
        settings.rememberIn(transaction);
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
            tally.notes.addAll(settings.notes());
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

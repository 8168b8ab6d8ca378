package io.ticklake.engine.internal.live;

import io.ticklake.Commit;
import io.ticklake.Partitioning;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.ConflictException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.StorageException;
import io.ticklake.error.TickLakeException;
import io.ticklake.txlog.internal.BatchIdentity;
import io.ticklake.txlog.internal.LogState;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits a journal's writes in order, each once. The log says how far a run has been committed, so nothing is lost or
 * doubled by a failure, a lost reply or a kill.
 *
 * <p>No write can block later ones. One that the table cannot take goes to a table beside it, and a damaged one is passed
 * over. Any other failure is the store's or the table's, and leaves the writes in the journal. Thread-safe.
 */
final class JournalCommitter {
    private static final Logger LOG = LoggerFactory.getLogger(JournalCommitter.class);

    /** A conflict means that the table or our position has changed, which the next attempt takes into account. */
    private static final int MAX_CONFLICTS = 5;

    private static final int MAX_TABLE_NAME_PREFIX = 170;

    private final LiveTable table;
    private final String writer;
    private final Journal journal;
    private final WriterStatus status;
    private final Rivals rivals;

    /** Writes of which some were set aside, while their own commit has yet to land. A retry must take the same. */
    private JournalFile.@Nullable Writes pinned;

    JournalCommitter(LiveTable table, String writer, Journal journal, WriterStatus status, LogState start) {
        this.table = table;
        this.writer = writer;
        this.journal = journal;
        this.status = status;
        Set<String> ownRuns = Stream.concat(
                        Stream.of(journal.run()), journal.files().stream().map(file -> file.header.run()))
                .collect(Collectors.toSet());
        rivals = new Rivals(writer, ownRuns, start);
    }

    /** Commits every write that was accepted before the call. */
    synchronized void commitAll() {
        for (JournalFile file : journal.files()) {
            try {
                commitUpTo(file, file.end);
                journal.releaseIfDone(file);
            } catch (IOException e) {
                throw new StorageException("Cannot read the journal " + file.bytes + ": " + e.getMessage(), true, e);
            }
        }
    }

    private void commitUpTo(JournalFile file, long limit) throws IOException {
        int maxWrites = Integer.MAX_VALUE;
        int conflicts = 0;
        while (file.done < limit) {
            long landed = Math.min(limit, landedIn(file));
            if (landed > file.done) {
                pass(
                        file,
                        landed,
                        file.scan(file.done, landed, Integer.MAX_VALUE).rows());
                continue;
            }
            JournalFile.Writes writes = pinned != null ? pinned : file.scan(file.done, limit, maxWrites);
            try {
                if (writes.count() == 0) {
                    passUnreadable(file, writes, limit);
                } else {
                    commit(file, writes, null);
                    maxWrites = (int) Math.min(Integer.MAX_VALUE, 2L * maxWrites);
                }
            } catch (ConflictException e) {
                if (++conflicts == MAX_CONFLICTS) {
                    throw e;
                }
            } catch (InvalidInputException | MemoryBudgetException e) {
                if (e.isRetryable()) {
                    throw e;
                } else if (writes.count() == 1) {
                    commit(file, writes, e);
                }
                // Halving finds the write that is at fault.
                pinned = null;
                maxWrites = Math.max(1, writes.count() / 2);
            }
        }
    }

    /** The offset up to which a file is committed. The log of a table that was made anew knows only what it set aside. */
    private long landedIn(JournalFile file) throws IOException {
        LogState state = table.log().known();
        long logged = state.marks().journalPosition(file.header.run()) - file.header.start();
        return file.header.tableId().equals(state.tableId()) ? logged : Math.max(logged, file.bytes.notedCommitted());
    }

    /** A write that was cut short was never accepted. A damaged one may have been, so that is reported. */
    private void passUnreadable(JournalFile file, JournalFile.Writes writes, long limit) throws IOException {
        long next = limit;
        if (writes.next() == JournalRecord.Found.DAMAGED) {
            next = file.nextWriteAfter(writes.from(), limit);
            status.failed(JournalFile.damage(file.bytes, writes.from(), next));
        }
        pass(file, next, 0);
    }

    /** Commits those of the writes that fit the table, and sets the others aside: all of them, if there is a {@code refusal}. */
    private void commit(JournalFile file, JournalFile.Writes writes, @Nullable TickLakeException refusal)
            throws IOException {
        JournalHeader header = file.header;
        BatchIdentity range = new BatchIdentity.JournalRange(
                header.run(), header.start() + writes.from(), header.start() + writes.to());
        LogState state = table.log().known();
        JournalCopy copy = new JournalCopy(file, writes);
        BitSet aside = copy.misfits(state.spec().schema());
        String why = "they have values in a column that the table no longer has, or has with another type";
        if (refusal != null || !header.tableId().equals(state.tableId())) {
            aside.set(0, writes.count());
            why = refusal != null
                    ? String.valueOf(refusal.getMessage())
                    : "they were written to an earlier table of this name";
        }
        try (Transaction transaction = table.begin().apply(range)) {
            if (!table.log().known().spec().equals(state.spec())) {
                throw new ConflictException("The columns of " + table.location() + " changed during a commit");
            }
            long rowsAside = writes.rows() - copy.addTo(transaction, write -> !aside.get(write));
            String note = "";
            if (rowsAside > 0) {
                pinned = writes;
                Table beside = tableBeside(header);
                note = " set " + rowsAside + " ticks aside in the table " + beside.name();
                if (!setAside(beside, copy, aside, range).repeat()) {
                    status.setAside(rowsAside, new InvalidInputException("Live writer " + writer + note + ": " + why));
                }
            }
            Commit commit = transaction.message("Live writer " + writer + note).commit();
            pass(file, writes.to(), writes.rows());
            status.committed(commit);
            if (rivals.seniorIsAlive(table.log(), commit)) {
                status.refuse(
                        "Another live writer named '" + writer + "' was recording into " + table.location()
                                + " first, and still is; stop it, or give this one another name. The ticks that this one has taken are kept");
            }
        }
    }

    /** The table for writes that are set aside, which has just the columns that they were written with. */
    private Table tableBeside(JournalHeader header) {
        // As ticks, since a table of bars refuses some rows, and this one must take all.
        TableSpec spec = header.columns().partitioning(Partitioning.NONE).bars(false);
        String name = table.name().substring(0, Math.min(table.name().length(), MAX_TABLE_NAME_PREFIX)) + "-set-aside-"
                + JournalFolders.hash(spec.schema() + spec.timeColumn() + spec.symbolColumn() + spec.sequenceColumn())
                        .substring(8);
        return table.lake().createTableIfAbsent(name, spec);
    }

    private Commit setAside(Table beside, JournalCopy copy, BitSet chosen, BatchIdentity range) throws IOException {
        try (Transaction transaction = beside.begin()) {
            copy.addTo(transaction, chosen::get);
            return BulkAccess.of(transaction)
                    .contentIds(List.of(JournalFolders.hash(range + " " + chosen)))
                    .message("Live writer " + writer)
                    .commit();
        }
    }

    private void pass(JournalFile file, long offset, long rows) {
        pinned = null;
        file.done = offset;
        file.backlog.updateAndGet(backlog -> Math.max(0, backlog - rows));
        try {
            file.bytes.noteCommitted(offset);
        } catch (IOException e) {
            LOG.warn("Could not note how far {} is committed", file.bytes, e);
        }
    }
}

package io.ticklake.engine.internal.live;

import io.ticklake.LiveWriter;
import io.ticklake.RowAppender;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.work.Interrupts;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.write.RowChecks;
import io.ticklake.engine.internal.write.RowStager;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.txlog.internal.BatchIdentity;
import io.ticklake.txlog.internal.LogState;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Appends writes to a {@link Journal}, and decides when they are committed: at an interval, at a number of rows, on demand,
 * and when the lake or the JVM shuts down.
 *
 * <p>Writes hold this object's lock and commits the committer's, so neither waits for the other.
 */
public final class JournalingWriter implements LiveWriter {
    private static final int MAX_ROWS = 1 << 26;

    private final LiveTable table;
    private final String name;
    private final int commitRows;
    private final WriterStatus status;
    private final Journal journal;
    private final JournalCommitter committer;
    private final ScheduledExecutorService background;
    private final AtomicBoolean commitQueued = new AtomicBoolean();
    private final Thread shutdownHook = new Thread(this::onShutdown, "ticklake-live-shutdown");
    private volatile Runnable leaveLake = () -> {};
    private volatile boolean shuttingDown;

    /** Set, under the committer's lock, once the name is free for another writer. */
    private volatile boolean released;

    // Guarded by this.
    private TableSpec spec;
    private TableSpec columns;
    private String tableId;
    private RowStager stager;
    private long rowsSinceQueued;
    private boolean closed;

    private JournalingWriter(LiveTable table, String name, int commitRows) {
        LogState latest = table.log().latest();
        latest.requireWritable();
        this.table = table;
        this.name = name;
        this.commitRows = commitRows;
        spec = latest.spec();
        columns = JournalHeader.columnsOf(spec);
        tableId = latest.tableId();
        stager = new RowStager(spec, this::keep);
        status = new WriterStatus(table, name);
        background = Executors.newSingleThreadScheduledExecutor(Resources.daemons("ticklake-live"));
        journal = Journal.open(table, name, status::failed);
        committer = new JournalCommitter(table, name, journal, status, latest);
    }

    /** Takes the name, commits what was left under it, and starts the timer. */
    public static LiveWriter start(LiveTable table, String name, Duration interval, int commitRows) {
        if (name.isBlank()
                || interval.compareTo(Duration.ofMillis(1)) < 0
                || interval.toDays() > 365
                || commitRows < 1
                || commitRows > MAX_ROWS) {
            throw new InvalidInputException("A live writer needs a name, an interval of 1 ms to a year, and 1 to "
                    + MAX_ROWS + " rows; not '" + name + "', " + interval + " and " + commitRows);
        }
        BatchIdentity.checkName("writer name", name);
        JournalingWriter writer = new JournalingWriter(table, name, commitRows);
        try {
            writer.leaveLake = table.resources().closeFirst(writer::closeWithLake);
            writer.commitOrLog();
            writer.schedule(interval);
            return writer;
        } catch (RuntimeException | Error e) {
            writer.release();
            throw e;
        }
    }

    @Override
    public void write(Consumer<RowAppender> rows) {
        requireOutsideWrite();
        if (!journal.isOnDisk() && journal.backlog() >= 2L * commitRows) {
            flush();
        }
        append(rows);
        if (shuttingDown) {
            // The hook may have made its commit already, and no timer is sure to fire again.
            commitOrLog();
        }
    }

    @Override
    public void flush() {
        requireOutsideWrite();
        if (released && journal.backlog() > 0) {
            // A close has failed and given up the name, so the rows are now in the hands of whoever takes it next.
            start(table, name, Duration.ofDays(1), commitRows).close();
            journal.files().forEach(file -> file.backlog.set(0));
            return;
        }
        try {
            commit();
        } catch (RuntimeException e) {
            status.threw(e);
            throw e;
        }
    }

    @Override
    public Status status() {
        return status.with(journal.backlog());
    }

    @Override
    public void close() {
        requireOutsideWrite();
        synchronized (this) {
            closed = true;
            journal.seal();
        }
        background.shutdown();
        try {
            flush();
        } finally {
            // Rows that are only in memory stay with this writer, for its next close or the lake's.
            if (journal.isOnDisk() || journal.backlog() == 0) {
                release();
            }
        }
    }

    private synchronized void append(Consumer<RowAppender> rows) {
        if (closed) {
            throw new IllegalStateException("This live writer is closed");
        }
        status.requireNotRefused();
        follow(table.log().lastSound());
        try {
            rows.accept(stager);
            stager.flush();
            rowsSinceQueued += journal.accept();
        } catch (RuntimeException | Error e) {
            journal.abort();
            stager = new RowStager(spec, this::keep);
            if (e instanceof StorageException) {
                // A commit frees the journal's space, if the table is on another disk.
                status.threw(e);
                queueCommit();
            }
            throw e;
        }
        if (rowsSinceQueued >= commitRows) {
            queueCommit();
        }
    }

    /** Takes on the table's present columns. */
    private void follow(LogState known) {
        if (!known.spec().schema().equals(spec.schema()) || !known.tableId().equals(tableId)) {
            spec = known.spec();
            columns = JournalHeader.columnsOf(spec);
            tableId = known.tableId();
            stager = new RowStager(spec, this::keep);
        }
    }

    private void keep(Batch rows) {
        if (!Thread.holdsLock(this)) {
            throw new IllegalStateException("A live writer's appender is valid only during its callback");
        }
        RowChecks.check(spec, rows, stager.rowsHanded());
        journal.add(tableId, columns, rows);
    }

    private void queueCommit() {
        rowsSinceQueued = 0;
        if (commitQueued.compareAndSet(false, true)) {
            background.execute(() -> {
                commitQueued.set(false);
                commitOrLog();
            });
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task throws nothing, and ends with its executor.
    private void schedule(Duration interval) {
        background.scheduleWithFixedDelay(
                this::commitOrLog, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
        try {
            Runtime.getRuntime().addShutdownHook(shutdownHook);
        } catch (IllegalStateException alreadyShuttingDown) {
            shuttingDown = true;
        }
    }

    private void commit() {
        synchronized (committer) {
            try {
                if (!released) {
                    // A recorder that is told to stop by an interrupt still flushes and closes its writer.
                    Interrupts.deferDuring(committer::commitAll);
                }
            } catch (RuntimeException e) {
                // Nobody knows how long the backlog will have to wait.
                journal.sync();
                throw e;
            }
        }
    }

    private void commitOrLog() {
        try {
            commit();
        } catch (RuntimeException | Error e) {
            // Whatever left this method would stop the timer for good, and silently.
            status.failed(e);
        }
    }

    /** It does not close the writer, since the program's own hooks may still write to it. */
    private void onShutdown() {
        shuttingDown = true;
        commitOrLog();
    }

    private void closeWithLake() {
        try {
            close();
        } finally {
            release();
        }
    }

    private void release() {
        synchronized (committer) {
            released = true;
            journal.close();
        }
        background.shutdown();
        leaveLake.run();
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException alreadyShuttingDown) {
            shuttingDown = true;
        }
    }

    private void requireOutsideWrite() {
        if (Thread.holdsLock(this)) {
            throw new IllegalStateException("A live writer cannot be used from within its own write");
        }
    }
}

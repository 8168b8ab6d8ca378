package io.ticklake.engine.internal.live;

import io.ticklake.Commit;
import io.ticklake.LiveWriter;
import io.ticklake.RowAppender;
import io.ticklake.Schema;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.write.Appender;
import io.ticklake.engine.internal.write.RowChecks;
import io.ticklake.engine.internal.write.RowStager;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fills one batch while it commits another. A batch is kept until it is known to have landed, and is sent again under the
 * same stream number, so no failure loses or doubles it.
 *
 * <p>Locks are taken in the order {@code sendLock}, then {@code this}; a write waits for no commit unless they are behind.
 */
public final class BatchingWriter implements LiveWriter {
    private static final Logger LOG = LoggerFactory.getLogger(BatchingWriter.class);
    private static final int MAX_ROWS = 1 << 26;

    private final Table table;
    private final String name;
    private final Supplier<TableSpec> knownSpec;
    private final int commitRows;
    private final ScheduledExecutorService background;
    private final Future<?> timer;
    private final Runnable leaveLake;

    /** Tells this writer's commits from those of another that has its name. */
    private final String run = UUID.randomUUID().toString();

    // Guarded by this.
    private TableSpec spec;
    private Batch filling;
    private RowStager stager;
    private boolean closed;

    // Guarded by sendLock.
    private final Object sendLock = new Object();
    private Batch sending;
    private long number;

    /** {@code knownSpec} gives the newest spec that the table has seen, and makes no request. */
    public BatchingWriter(
            Table table,
            Supplier<TableSpec> knownSpec,
            Resources lake,
            String name,
            Duration interval,
            int commitRows) {
        if (name.isBlank()
                || interval.compareTo(Duration.ofMillis(1)) < 0
                || interval.toDays() > 365
                || commitRows < 1
                || commitRows > MAX_ROWS) {
            throw new InvalidInputException("A live writer needs a name, an interval of 1 ms to a year, and 1 to "
                    + MAX_ROWS + " rows; not '" + name + "', " + interval + " and " + commitRows);
        }
        Snapshot latest = table.snapshot();
        this.table = table;
        this.name = name;
        this.knownSpec = knownSpec;
        this.spec = latest.spec();
        this.commitRows = commitRows;
        this.number = latest.streamPosition(name) + 1;
        this.filling = new Batch(spec.schema());
        this.sending = new Batch(spec.schema());
        this.stager = new RowStager(spec, this::keep);
        this.background = Executors.newSingleThreadScheduledExecutor(Resources.daemons("ticklake-live"));
        this.timer = background.scheduleWithFixedDelay(
                this::flushOrLog, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
        this.leaveLake = lake.closeFirst(this::close);
    }

    @Override
    public void write(Consumer<RowAppender> rows) {
        if (heldRows() >= 2 * commitRows) {
            flush();
        }
        synchronized (this) {
            if (closed) {
                throw new IllegalStateException("This live writer is closed");
            }
            followColumns(knownSpec.get());
            int before = filling.size();
            try {
                rows.accept(stager);
                stager.flush();
            } catch (RuntimeException | Error e) {
                filling.truncate(before);
                stager = new RowStager(spec, this::keep);
                throw e;
            }
            if (before < commitRows && filling.size() >= commitRows) {
                background.execute(this::flushOrLog);
            }
        }
    }

    @Override
    public void flush() {
        requireOutsideWrite();
        synchronized (sendLock) {
            send();
            synchronized (this) {
                Batch full = filling;
                filling = sending.schema().equals(spec.schema()) ? sending : new Batch(spec.schema());
                sending = full;
            }
            send();
        }
    }

    @Override
    public void close() {
        requireOutsideWrite();
        synchronized (this) {
            closed = true;
        }
        timer.cancel(false);
        background.shutdown();
        flush();
        leaveLake.run();
    }

    /** It would commit half of that write's rows, and take the locks in the wrong order. */
    private void requireOutsideWrite() {
        if (Thread.holdsLock(this)) {
            throw new IllegalStateException("A live writer cannot be flushed or closed from within its own write");
        }
    }

    /** Takes on the table's present columns. If a restore has taken one away, that waits until no row is held. */
    private synchronized void followColumns(TableSpec known) {
        Schema schema = known.schema();
        if (!schema.equals(spec.schema())
                && (filling.size() == 0
                        || schema.columns().containsAll(spec.schema().columns()))) {
            filling = filling.size() == 0 ? new Batch(schema) : widened(filling, schema);
            spec = known;
            stager = new RowStager(spec, this::keep);
        }
    }

    private synchronized int heldRows() {
        return filling.size();
    }

    private synchronized void keep(Batch rows) {
        RowChecks.check(spec, rows, stager.rowsHanded());
        filling.append(rows, 0, rows.size());
    }

    private void flushOrLog() {
        try {
            flush();
        } catch (RuntimeException | Error e) {
            // Whatever left this method would stop the timer for good, and silently.
            LOG.warn(
                    "Live writer '{}' could not commit to {}; it keeps its ticks and will try again",
                    name,
                    table.name(),
                    e);
        }
    }

    private void send() {
        while (sending.size() > 0) {
            String message = "Live writer " + name + ", run " + run;
            try (Transaction transaction = table.begin()) {
                Appender appender = (Appender) transaction.appender();
                appender.add(widened(sending, appender.schema()));
                Commit commit =
                        transaction.streamBatch(name, number).message(message).commit();
                if (commit.message().equals(message)) {
                    sending.clear();
                    number++;
                } else {
                    LOG.warn("Another process also writes to {} as '{}'", table.name(), name);
                    number = table.snapshot().streamPosition(name) + 1;
                }
            }
        }
    }

    /** The rows with nulls in the columns that the table has gained since they were written. */
    private static Batch widened(Batch rows, Schema schema) {
        if (schema.equals(rows.schema())) {
            return rows;
        }
        for (int column = 0; column < rows.schema().size(); column++) {
            // A restore may have taken a column away, which matters only if it has a value.
            if (!IntStream.range(0, rows.size()).allMatch(rows.vector(column)::isNull)) {
                schema.indexOf(rows.schema().column(column).name());
            }
        }
        Batch wide = new Batch(schema);
        for (int column = 0; column < schema.size(); column++) {
            Vector target = wide.vector(column);
            rows.schema()
                    .find(schema.column(column).name())
                    .ifPresent(source -> target.append(rows.vector(source), 0, rows.size()));
            target.addNulls(rows.size() - target.size());
        }
        return wide;
    }
}

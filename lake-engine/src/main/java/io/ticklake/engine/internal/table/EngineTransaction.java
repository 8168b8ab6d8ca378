package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.RowAppender;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.arrow.ArrowImport;
import io.ticklake.engine.internal.write.Appender;
import io.ticklake.engine.internal.write.TableWrite;
import io.ticklake.error.StorageException;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Binder;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.txlog.internal.BatchIdentity;
import io.ticklake.txlog.internal.Change;
import io.ticklake.txlog.internal.LogState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * Writes its rows to files as they come. Its deletes wait for the commit, and then apply to the latest version: so the
 * whole transaction takes effect at its place in the log, whatever was committed while it was open.
 */
final class EngineTransaction implements Transaction {
    private final TableFiles table;
    private final PendingFiles pending;
    private final List<FileEntry> files = new ArrayList<>();

    /** The specs that its files and filters rest on: more than one only if a column is added meanwhile. */
    private final Set<TableSpec> specs = new HashSet<>();

    private final List<Filter> deleteFilters = new ArrayList<>();
    private Predicate deleted = Predicate.constant(false);
    private TableSpec spec;
    private @Nullable Appender current;
    private int writes;
    private BatchIdentity identity = BatchIdentity.NONE;
    private String message = "";
    private boolean ended;

    EngineTransaction(TableFiles table) {
        this.table = table;
        LogState known = table.log().known();
        known.requireWritable();
        spec = known.spec();
        pending = new PendingFiles(table);
    }

    @Override
    public Transaction append(ArrowReader rows) {
        return step(() -> copy(rows, Filter.all()));
    }

    @Override
    public Transaction append(VectorSchemaRoot rows) {
        return step(() -> copy(rows, Filter.all()));
    }

    @Override
    public Transaction append(Consumer<RowAppender> rows) {
        return step(() -> rows.accept(beginWrite(Filter.all())));
    }

    @Override
    public RowAppender appender() {
        step(() -> beginWrite(Filter.all()));
        return requireNonNull(current);
    }

    @Override
    public Transaction delete(Filter filter) {
        return step(() -> {
            endWrite();
            catchUp();
            Predicate predicate = Binder.bind(filter, spec);
            specs.add(spec);
            deleteFilters.add(filter);
            deleted = Predicate.join(false, List.of(deleted, predicate));
            // Our own earlier writes are nobody else's to change, so they can be dealt with at once.
            Deletion.Outcome own = new Deletion(table, pending, predicate).applyTo(spec, files);
            files.removeAll(new HashSet<>(own.removed()));
            files.addAll(own.added());
        });
    }

    @Override
    public Transaction replace(Filter filter, ArrowReader rows) {
        delete(filter);
        return step(() -> copy(rows, filter));
    }

    @Override
    public Transaction replace(Filter filter, VectorSchemaRoot rows) {
        delete(filter);
        return step(() -> copy(rows, filter));
    }

    @Override
    public RowAppender replace(Filter filter) {
        delete(filter);
        step(() -> beginWrite(filter));
        return requireNonNull(current);
    }

    @Override
    public Transaction batchIds(Collection<String> ids) {
        return step(() -> identity = identity.withIds(ids));
    }

    @Override
    public Transaction streamBatch(String writer, long number) {
        return step(() -> identity = identity.withStream(writer, number));
    }

    @Override
    public Transaction message(String text) {
        return step(() -> message = Change.checkMessage(text));
    }

    @Override
    public Commit commit() {
        boolean repeat = identity.landedIn(table.log().known());
        step(repeat ? () -> {} : this::endWrite);
        ended = true;
        if (repeat) {
            return table.log().repeatOf(identity);
        } else if (deleteFilters.isEmpty()) {
            return pending.commit(writesOn(table.log().known()));
        }
        Deletion deletion = new Deletion(table, pending, deleted);
        Filter asWritten = deleteFilters.stream().reduce(Filter::or).orElseThrow();
        return pending.planAndCommit(state -> {
                    Deletion.Outcome outcome = identity.landedIn(state)
                            ? Deletion.Outcome.NOTHING
                            : deletion.applyTo(state.spec(), state.files());
                    return Optional.of(writesOn(state)
                            .deleting(deleted, asWritten)
                            .remove(outcome.removed())
                            .add(outcome.added(), state.spec()));
                })
                .orElseThrow();
    }

    @Override
    public void close() {
        ended = true;
        if (current != null) {
            current.close();
        }
        pending.close();
    }

    /** Does a step, or ends the transaction if that fails. */
    private Transaction step(Runnable work) {
        if (ended) {
            throw new IllegalStateException("This transaction was committed or closed, or has failed");
        }
        ended = true;
        work.run();
        ended = false;
        return this;
    }

    private Change writesOn(LogState state) {
        Change change =
                pending.change(state).add(files, spec).identifiedBy(identity).message(message);
        specs.forEach(earlier -> change.add(List.of(), earlier));
        return change;
    }

    private void copy(ArrowReader rows, Filter within) {
        try {
            catchUpFor(rows.getVectorSchemaRoot());
        } catch (IOException e) {
            throw new StorageException("The Arrow input failed before its first row: " + e.getMessage(), false, e);
        }
        ArrowImport.copy(rows, spec.schema(), beginWrite(within));
    }

    private void copy(VectorSchemaRoot rows, Filter within) {
        catchUpFor(rows);
        ArrowImport.copy(rows, spec.schema(), beginWrite(within));
    }

    /** An unknown column may be one that another process has added since this one last looked. */
    private void catchUpFor(VectorSchemaRoot rows) {
        if (rows.getFieldVectors().stream()
                .anyMatch(vector -> spec.schema().find(vector.getName()).isEmpty())) {
            catchUp();
        }
    }

    private void catchUp() {
        spec = table.log().latest().spec();
    }

    private Appender beginWrite(Filter within) {
        endWrite();
        specs.add(spec);
        current = new Appender(
                new TableWrite(table.target(spec), Arrival.pending(writes++), new ReplacementCheck(spec, within)));
        return current;
    }

    private void endWrite() {
        if (current != null) {
            files.addAll(pending.adopt(current.finish()));
            current = null;
        }
    }
}

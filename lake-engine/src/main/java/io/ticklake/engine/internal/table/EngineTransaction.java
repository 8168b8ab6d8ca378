package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.Commit;
import io.ticklake.RowAppender;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.arrow.ArrowImport;
import io.ticklake.engine.internal.write.Appender;
import io.ticklake.engine.internal.write.TableWrite;
import io.ticklake.engine.internal.write.Target;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLog;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Collects the files of its writes, then commits them. Files are deleted only while it is certain that no commit names them. */
final class EngineTransaction implements Transaction {
    private final TableLog log;
    private final LogState base;
    private final Target target;
    private final List<FileEntry> files = new ArrayList<>();
    private @Nullable Appender current;
    private int writes;
    private String message = "";
    private boolean ended;

    EngineTransaction(TableLog log, LogState base, Target target) {
        this.log = log;
        this.base = base;
        this.target = target;
    }

    @Override
    public Transaction append(ArrowReader rows) {
        step(() -> ArrowImport.copy(rows, base.spec().schema(), beginWrite()));
        return this;
    }

    @Override
    public Transaction append(VectorSchemaRoot rows) {
        step(() -> ArrowImport.copy(rows, base.spec().schema(), beginWrite()));
        return this;
    }

    @Override
    public RowAppender appender() {
        step(this::beginWrite);
        return requireNonNull(current);
    }

    @Override
    public Transaction message(String text) {
        step(() -> message = text);
        return this;
    }

    @Override
    public Commit commit() {
        step(this::endWrite);
        ended = true;
        // From here on the commit may name the files, whatever this thread gets to know.
        List<FileEntry> sent = List.copyOf(files);
        files.clear();
        try {
            return log.append(base, sent, message);
        } catch (TickLakeException e) {
            if (!(e instanceof UnknownOutcomeException)) {
                files.addAll(sent);
            }
            throw e;
        }
    }

    @Override
    public void close() {
        ended = true;
        if (current != null) {
            current.close();
        }
        target.discard(files.stream().map(FileEntry::path).toList());
        files.clear();
    }

    /** Does a step, or ends the transaction if that fails. */
    private void step(Runnable work) {
        if (ended) {
            throw new IllegalStateException("This transaction was committed or closed, or has failed");
        }
        ended = true;
        work.run();
        ended = false;
    }

    private Appender beginWrite() {
        endWrite();
        current = new Appender(new TableWrite(target, Arrival.pending(writes++), rows -> {}));
        return current;
    }

    private void endWrite() {
        if (current != null) {
            files.addAll(current.finish());
            current = null;
        }
    }
}

package io.ticklake.txlog.internal;

import io.ticklake.Meter;
import io.ticklake.TableSpec;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.DataFileNames;
import io.ticklake.store.ObjectStore;
import io.ticklake.txlog.internal.action.CommitText;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.codec.SpecCodec;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * Creates, opens and drops the logs of a store's tables. A table is named by its folder's key.
 *
 * @param background runs the writes that no commit should wait for
 */
public record TableLogs(ObjectStore store, Clock clock, Meter meter, Executor background) {
    /**
     * Commits version 0 of an empty table.
     *
     * @throws AlreadyExistsException if there is a table already
     */
    public TableLog create(String tableKey, TableSpec spec) {
        LogFolder folder = folder(tableKey);
        long now = clock.millis();
        LogEntry first = Operation.Draft.of(
                        "CREATE TABLE", Map.of(), List.of(Protocol.BASIC, SpecCodec.encode(spec, now)))
                .orElseThrow()
                .seal(null, now);
        LogState state = new StateBuilder(folder, null).apply(first).build();
        // Version 0 is free again in a log that another engine has cleaned up, so the put alone would not tell.
        boolean taken = exists(tableKey);
        if (!taken && folder.listData(List.of()).keySet().stream().anyMatch(DataFileNames::isOurs)) {
            throw new AlreadyExistsException(
                    folder.location() + " holds the data files of a table without its log, and a new"
                            + " table's vacuum would delete them. Put _delta_log back, move them away, or choose another name");
        } else if (taken || !CommitPut.wins(folder, 0, CommitText.print(first.actions()))) {
            throw new AlreadyExistsException("There is a table at " + folder.location() + " already; open it, or choose"
                    + " another name. If a drop of it was cut short, drop it again");
        }
        return logOf(folder, new LogHead(folder, clock, state, null));
    }

    /** Whether a folder has a log, of whatever kind. */
    public boolean exists(String tableKey) {
        return folder(tableKey).first(0).isPresent();
    }

    /**
     * Reads the latest version of a Delta table, if there is one. If a damaged commit hides that version, the log still
     * opens, for the versions before it.
     */
    public Optional<TableLog> open(String tableKey) {
        LogFolder folder = folder(tableKey);
        LogReader reader = new LogReader(folder);
        try {
            return reader.open()
                    .filter(state -> !state.definition().isDropped())
                    .map(state -> logOf(folder, new LogHead(folder, clock, state, null)));
        } catch (CorruptDataException e) {
            return Optional.of(logOf(folder, new LogHead(folder, clock, reader.at(DamagedCommit.versionOf(e) - 1), e)));
        }
    }

    /** Deletes a table's data files and log, and returns false if there is none. */
    public boolean drop(String tableKey) {
        LogFolder folder = folder(tableKey);
        Optional<LogState> latest = new LogReader(folder).open();
        latest.ifPresent(state -> new Dropper(
                        folder, new Committer(folder, new LogHead(folder, clock, state, null), clock, Runnable::run))
                .run(state));
        return latest.isPresent();
    }

    private LogFolder folder(String tableKey) {
        return new LogFolder(store, tableKey, meter);
    }

    private TableLog logOf(LogFolder folder, LogHead head) {
        return new TableLog(folder, clock, head, new Committer(folder, head, clock, background));
    }
}

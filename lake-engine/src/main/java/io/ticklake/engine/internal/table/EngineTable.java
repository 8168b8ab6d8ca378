package io.ticklake.engine.internal.table;

import io.ticklake.Commit;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.Transaction;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLog;
import java.time.Instant;
import java.util.List;

/** A table's log, joined to its lake. */
final class EngineTable implements Table {
    private final EngineLake lake;
    private final String name;
    private final TableLog log;

    EngineTable(EngineLake lake, String name, TableLog log) {
        this.lake = lake;
        this.name = name;
        this.log = log;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Snapshot snapshot() {
        return snapshotOf(log.latest());
    }

    @Override
    public Snapshot at(long version) {
        return snapshotOf(log.at(version));
    }

    @Override
    public Snapshot at(Instant time) {
        return snapshotOf(log.at(time));
    }

    @Override
    public List<Commit> history() {
        return log.history();
    }

    @Override
    public Transaction begin() {
        lake.resources().requireOpen();
        LogState base = log.known();
        return new EngineTransaction(log, base, lake.target(name, base.spec()));
    }

    private Snapshot snapshotOf(LogState state) {
        return new EngineSnapshot(state.version(), lake.source(name, state.spec(), state.files()));
    }
}

package io.ticklake.engine.internal.table;

import io.ticklake.Tail;
import io.ticklake.engine.internal.query.EngineScan;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLog;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Steps through the log one commit at a time. Asking for one that is not there yet costs one request. */
final class EngineTail implements Tail {
    private static final long FIRST_PAUSE_MILLIS = 10;
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    private final TableFiles table;
    private @Nullable LogState seen;

    EngineTail(TableFiles table, long fromVersion) {
        this.table = table;
        this.seen = table.log().before(fromVersion);
    }

    @Override
    public Optional<Update> poll() {
        table.resources().requireOpen();
        for (Optional<TableLog.Step> next = table.log().stepFrom(seen);
                next.isPresent();
                next = table.log().stepFrom(seen)) {
            TableLog.Step step = next.get();
            List<FileEntry> added = !step.addsRows()
                    ? List.of()
                    : seen == null ? step.state().files() : step.state().filesNotIn(seen);
            List<FileEntry> fresh = added.stream().filter(step::addsNewRowsIn).toList();
            seen = step.state();
            if (step.addsRows() || step.removesRows()) {
                return Optional.of(new Update(
                        step.commit(),
                        // It is usual for one commit to lack a symbol.
                        new EngineScan(table.fileSet(seen.spec(), fresh).forOneRead(), null)
                                .onMissingSymbols(absent -> {}),
                        step.removesRows() || fresh.size() < added.size()));
            }
        }
        return Optional.empty();
    }

    @Override
    public Optional<Update> poll(Duration timeout) throws InterruptedException {
        long start = System.nanoTime();
        for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            Optional<Update> update = poll();
            Duration left = timeout.minusNanos(System.nanoTime() - start);
            if (update.isPresent() || left.isNegative() || left.isZero()) {
                return update;
            }
            Thread.sleep(left.compareTo(Duration.ofMillis(pause)) < 0 ? left.toMillis() + 1 : pause);
        }
    }

    @Override
    public long nextVersion() {
        return seen == null ? 0 : seen.version() + 1;
    }
}

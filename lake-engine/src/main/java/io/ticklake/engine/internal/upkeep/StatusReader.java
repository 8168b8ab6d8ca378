package io.ticklake.engine.internal.upkeep;

import io.ticklake.TableStatus;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.Holdings;
import io.ticklake.txlog.internal.LogState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Tells how a table stands, from its log and a listing of its folder. */
public final class StatusReader {
    private StatusReader() {}

    public static TableStatus read(Maintainable table) {
        LogState state = table.log().latest();
        List<FileEntry> files = state.files();
        Instant now = table.resources().options().clock().instant();
        boolean ours = state.hasSpec();
        Optional<TickTimes> times = ours ? Optional.of(new TickTimes(state.spec(), files)) : Optional.empty();
        List<List<FileEntry>> merges = ours ? table.sparingMerges(state.spec(), files) : List.of();
        Holdings holdings = ours ? table.log().holdings(state) : Holdings.NONE;
        return new TableStatus(
                TableKinds.of(state),
                state.version(),
                state.time(),
                times.flatMap(TickTimes::last).orElse(null),
                times.flatMap(ticks -> ticks.lastPlausible(now))
                        .map(last -> Duration.between(last, now))
                        .orElse(null),
                files.size(),
                merges.stream().mapToInt(List::size).sum(),
                holdings.missingFiles(),
                files.stream().mapToLong(FileEntry::bytes).sum(),
                holdings.taggedBytes(),
                holdings.oldBytes(),
                holdings.expiredBytes(),
                holdings.bytesByTag());
    }
}

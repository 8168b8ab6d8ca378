package io.ticklake.engine.internal.live;

import io.ticklake.Commit;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.Marks;
import io.ticklake.txlog.internal.TableLog;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Notices a writer of the same name that no lock could keep out, as on another machine. Each run has a position of its own
 * in the log, so neither loses a tick, but both would record the same feed. The one that committed first goes on.
 */
final class Rivals {
    private static final int UUID_CHARS = 36;

    private final String writer;
    private final Set<String> ownRuns;
    private final Map<String, Long> atStart;

    /** The runs that had committed before ours first did; null until then. */
    private @Nullable Set<String> seniors;

    /** {@code ownRuns} are those in our journal: this writer's, and those of earlier writers that have ended. */
    Rivals(String writer, Set<String> ownRuns, LogState start) {
        this.writer = writer;
        this.ownRuns = ownRuns;
        atStart = positionsIn(start);
    }

    /** A name for a run of a writer, which no other has. */
    static String newRun(String writer) {
        return writer + "/" + UUID.randomUUID();
    }

    /** Whether, going by the log as of our latest commit, a writer that was there before us is still at work. */
    boolean seniorIsAlive(TableLog log, Commit ours) {
        if (seniors == null) {
            LogState known = log.known();
            seniors = positionsIn(known.version() == ours.version() ? known : log.at(ours.version()))
                    .keySet();
        }
        Marks marks = log.known().marks();
        return seniors.stream().anyMatch(run -> marks.journalPosition(run) != atStart.getOrDefault(run, 0L));
    }

    private Map<String, Long> positionsIn(LogState state) {
        Map<String, Long> runs = new HashMap<>(state.marks().journals(writer + "/"));
        runs.keySet().removeIf(run -> run.length() != writer.length() + 1 + UUID_CHARS || ownRuns.contains(run));
        return runs;
    }
}

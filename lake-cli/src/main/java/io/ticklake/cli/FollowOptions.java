package io.ticklake.cli;

import io.ticklake.Follow;
import io.ticklake.Position;
import io.ticklake.error.InvalidInputException;
import io.ticklake.export.internal.OutputFile;
import io.ticklake.export.internal.OutputPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether and how a replay goes on as its tables grow. */
final class FollowOptions {
    private static final Duration DEFAULT_LATENESS = Duration.ofSeconds(10);

    @Option(names = "--follow", description = "Go on as the tables grow.")
    boolean enabled;

    @Option(
            names = "--lateness",
            paramLabel = "DURATION",
            description = "Print a tick once the clock has passed its time by this much; 10s by default.")
    @Nullable
    Duration lateness;

    @Option(
            names = "--idle",
            paramLabel = "DURATION",
            description = "Stop following when no row has come for this long; by default never.")
    @Nullable
    Duration idle;

    @Option(
            names = "--position",
            paramLabel = "FILE",
            description = "Keep the position in this file, and resume there if it exists.")
    @Nullable
    Path positionFile;

    @Option(names = "--allow-late", description = "Tell of late ticks and corrections, and go on in place of failing.")
    boolean allowLate;

    void check(List<TableRef> tables) {
        if (!enabled && (lateness != null || idle != null || positionFile != null || allowLate)) {
            throw new UsageException("--lateness, --idle, --position and --allow-late need --follow");
        }
        if (positionFile != null) {
            OutputPath path = OutputPath.of(positionFile);
            tables.forEach(table -> path.requireApartFrom(table.location()));
        }
    }

    Follow toFollow(Console console) {
        Follow follow =
                Follow.lateness(lateness == null ? DEFAULT_LATENESS : lateness).resumeAt(savedPosition());
        follow = idle == null ? follow : follow.idle(idle);
        return allowLate ? follow.onRevision(revision -> console.tell(revision.toString())) : follow;
    }

    /** Replaces the file whole, so a kill leaves the old position or the new one. */
    void save(Position position) {
        if (positionFile != null) {
            OutputFile.writeText(positionFile, writer -> {
                try {
                    writer.append(position + "\n").flush();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return 1;
            });
        }
    }

    private @Nullable Position savedPosition() {
        try {
            return positionFile == null ? null : Position.parse(Files.readString(positionFile));
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException | InvalidInputException e) {
            throw new InvalidInputException("Cannot resume from " + positionFile + ": " + e.getMessage(), e);
        }
    }
}

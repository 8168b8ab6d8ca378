package io.ticklake.engine.internal.spill;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes the spills that a killed process left in a temporary folder: a file that it had just made, or an older release's folder. */
final class StaleSpills {
    private static final Logger LOG = LoggerFactory.getLogger(StaleSpills.class);

    /** Twice as long as a transaction may take, so no write that could still commit is using them. */
    private static final Duration MIN_AGE = Duration.ofHours(48);

    private static final Pattern NAME = Pattern.compile(SpillFile.PREFIX + "[0-9]+");
    private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

    private StaleSpills() {}

    /** Sweeps the folder of a new file, once in a process. Only what has that file's owner goes, and no link is followed. */
    static void removeBeside(Path newFile) {
        Path folder = requireNonNull(newFile.toAbsolutePath().getParent());
        if (!SWEPT.add(folder)) {
            return;
        }
        try (DirectoryStream<Path> spills = Files.newDirectoryStream(
                folder, path -> NAME.matcher(String.valueOf(path.getFileName())).matches())) {
            UserPrincipal owner = Files.getOwner(newFile);
            Instant cutoff = Files.getLastModifiedTime(newFile).toInstant().minus(MIN_AGE);
            for (Path spill : spills) {
                removeIfStale(spill, owner, cutoff);
            }
        } catch (IOException | DirectoryIteratorException | UnsupportedOperationException e) {
            LOG.warn("Could not look for stale spills in {}", folder, e);
        }
    }

    private static void removeIfStale(Path spill, UserPrincipal owner, Instant cutoff) {
        try {
            if (Files.getOwner(spill, LinkOption.NOFOLLOW_LINKS).equals(owner)
                    && Files.getLastModifiedTime(spill, LinkOption.NOFOLLOW_LINKS)
                            .toInstant()
                            .isBefore(cutoff)) {
                try (Stream<Path> contents = Files.walk(spill)) {
                    for (Path path : contents.sorted(Comparator.reverseOrder()).toList()) {
                        Files.deleteIfExists(path);
                    }
                }
            }
        } catch (IOException | UncheckedIOException e) {
            LOG.debug("Could not remove {}, which another process may be removing", spill, e);
        }
    }
}

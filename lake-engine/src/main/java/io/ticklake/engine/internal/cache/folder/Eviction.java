package io.ticklake.engine.internal.cache.folder;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Makes room by deleting the entries that were used longest ago, but none that was used since the replay which needs the
 * room began. A replay that is larger than the cache therefore keeps its first part there. Otherwise it would push out
 * each entry before the next run came to it.
 */
final class Eviction {
    /** A last use that is further ahead than this is from before the clock was set back. */
    private static final Duration MAX_CLOCK_LEAD = Duration.ofMinutes(1);

    private record Used(File file, long diskBytes, Instant lastUse) {}

    private Eviction() {}

    /** Evicts as near to a size as it may, and returns the bytes that are left, drafts included. The caller holds the ledger. */
    static long downTo(Path root, long targetBytes, Instant keepSince) throws IOException {
        List<Used> entries = entriesIn(root);
        long bytes = Draft.diskBytesIn(root)
                + entries.stream().mapToLong(Used::diskBytes).sum();
        entries.sort(Comparator.comparing(Used::lastUse));
        for (Used entry : entries) {
            if (bytes > targetBytes && entry.lastUse.isBefore(keepSince) && entry.file.delete()) {
                entry.file.getParentFile().delete(); // Succeeds once it is empty.
                bytes -= entry.diskBytes;
            }
        }
        return bytes;
    }

    private static List<Used> entriesIn(Path root) throws IOException {
        Instant latest = Instant.now().plus(MAX_CLOCK_LEAD);
        String[] keys = root.toFile().list();
        List<Used> entries = new ArrayList<>();
        for (String key : keys == null ? new String[0] : keys) {
            for (EntryName name : EntryName.allOf(root, key)) {
                Path file = name.fileIn(root);
                try {
                    BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
                    Instant lastUse = found.lastModifiedTime().toInstant();
                    entries.add(new Used(
                            file.toFile(),
                            Ledger.diskBytes(found.size()),
                            lastUse.isAfter(latest) ? Instant.EPOCH : lastUse));
                } catch (NoSuchFileException deleted) {
                    // The user may empty the folder at any time.
                }
            }
        }
        return entries;
    }
}

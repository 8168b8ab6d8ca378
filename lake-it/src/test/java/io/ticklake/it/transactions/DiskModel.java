package io.ticklake.it.transactions;

import io.ticklake.Meter;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file system that forgets what was never synced, fed with the system calls of a real process as {@code strace -y}
 * prints them. A file's bytes are safe once it has been synced, and a name once its folder has.
 */
final class DiskModel {
    private static final Pattern CALL = Pattern.compile("(\\w+)\\((.*)\\) += \\d+.*");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");
    private static final Pattern DESCRIPTOR = Pattern.compile("\\d+<([^>]*)>.*");

    private final Path root;
    private final Map<Path, Inode> files = new HashMap<>();
    private final Set<Path> unsyncedNames = new HashSet<>();

    private static final class Inode {
        boolean hasUnsyncedBytes;
    }

    /** Follows what happens below a folder, which starts out empty. */
    DiskModel(Path root) {
        this.root = root;
    }

    /** Applies one successful call, and says whether it was one that concerns us. */
    boolean apply(String line) {
        Matcher call = CALL.matcher(line);
        if (!call.matches() || !line.contains(root.toString())) {
            return false;
        }
        List<String> named = QUOTED.matcher(call.group(2))
                .results()
                .map(match -> match.group(1))
                .toList();
        Matcher descriptor = DESCRIPTOR.matcher(call.group(2));
        switch (call.group(1)) {
            case "mkdir", "mkdirat" -> unsyncedNames.add(Path.of(named.get(0)));
            case "link", "linkat", "rename", "renameat", "renameat2" -> {
                files.put(Path.of(named.get(1)), inode(Path.of(named.get(0))));
                unsyncedNames.add(Path.of(named.get(1)));
            }
            case "fsync", "fdatasync" -> {
                Path path = Path.of(descriptor.replaceFirst("$1"));
                inode(path).hasUnsyncedBytes = false;
                unsyncedNames.removeIf(name -> path.equals(name.getParent()));
            }
            default -> inode(Path.of(descriptor.replaceFirst("$1"))).hasUnsyncedBytes = true;
        }
        return true;
    }

    /**
     * What a power failure leaves now. Files with unsynced bytes are empty. An unsynced name may or may not have reached
     * the disk: those that {@code lucky} accepts have. Bytes come from the real files, which are each written once.
     */
    ObjectStore afterPowerLoss(java.util.function.Predicate<Path> lucky) throws IOException {
        ObjectStore disk = Stores.memory();
        for (Map.Entry<Path, Inode> file : files.entrySet()) {
            Path path = file.getKey();
            boolean lost = unsyncedNames.stream().anyMatch(name -> path.startsWith(name) && !lucky.test(name));
            if (!lost && Files.isRegularFile(path)) {
                byte[] content = file.getValue().hasUnsyncedBytes ? new byte[0] : Files.readAllBytes(path);
                disk.putIfAbsent(root.relativize(path).toString(), content, new Meter());
            }
        }
        return disk;
    }

    private Inode inode(Path path) {
        return files.computeIfAbsent(path, unused -> new Inode());
    }
}

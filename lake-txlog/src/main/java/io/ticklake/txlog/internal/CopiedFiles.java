package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectInfo;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.CommitText;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data files in a copy's folder, whether or not a commit names them yet. Thread-safe.
 *
 * <p>A file that is copied whole keeps its path, so a later run finds it. The files with some of a source file's rows have
 * new names. A receipt lists them until their commit has been made.
 */
public final class CopiedFiles {
    private static final String RECEIPTS = TableLog.PRIVATE_FOLDER + "copy/";

    private final LogFolder folder;
    private final Map<String, Long> sent;
    private final Map<String, Long> stored = new ConcurrentHashMap<>();
    private final Set<String> receipts = ConcurrentHashMap.newKeySet();

    /**
     * Lists the folder.
     *
     * @param expected the paths that its log names
     * @param sent takes the path and size of each file that is written
     */
    CopiedFiles(LogFolder folder, Collection<String> expected, boolean hasReceipts, Map<String, Long> sent) {
        this.folder = folder;
        this.sent = sent;
        folder.listData(expected).forEach((path, object) -> stored.put(path, object.bytes()));
        if (hasReceipts) {
            try (Stream<ObjectInfo> listed = folder.store().list(folder.key(RECEIPTS), "", folder.meter())) {
                listed.map(folder::pathOf).forEach(receipts::add);
            }
        }
    }

    public boolean has(String path) {
        return stored.containsKey(path);
    }

    /** Whether a data file is there, with the right size. */
    public boolean has(FileEntry file) {
        return Long.valueOf(file.bytes()).equals(stored.get(file.path()));
    }

    /** Whether this run has written a file. */
    public boolean wasSent(String path) {
        return sent.containsKey(path);
    }

    /** Takes note of a file that has been written. */
    public void add(String path, long bytes) {
        stored.put(path, bytes);
        sent.put(path, bytes);
    }

    /** Takes note of the files that have been written with some of the rows of a version's file. */
    public void addPieces(LogState version, FileEntry file, List<FileEntry> pieces) {
        pieces.forEach(piece -> add(piece.path(), piece.bytes()));
        List<Action> adds = pieces.stream()
                .<Action>map(piece -> version.definition().files().encode(piece, version.version(), true))
                .toList();
        LogEntry receipt =
                Operation.Draft.of("COPY", Map.of(), adds).orElseThrow().seal(null, 0);
        String path = receiptOf(version, file);
        folder.put(folder.key(path), CommitText.print(receipt.actions()));
        receipts.add(path);
    }

    /** The pieces that an earlier run has written for a version's file, if all are still there. */
    public Optional<List<FileEntry>> piecesOf(LogState version, FileEntry file) {
        Definition table = version.definition();
        return Optional.of(receiptOf(version, file))
                .filter(receipts::contains)
                .flatMap(path -> folder.find(folder.key(path)))
                .map(CopiedFiles::addsIn)
                .map(adds -> adds.stream()
                        .map(add -> table.files().decode(add, table.paths().decode(add.path())))
                        .toList())
                .filter(pieces -> pieces.stream().allMatch(this::has));
    }

    /** For when every commit has been made. */
    void deleteReceipts() {
        folder.delete(receipts);
    }

    /** Null if the receipt is damaged, which only costs the work that it would have saved. */
    private static @Nullable List<AddFile> addsIn(byte[] receipt) {
        try {
            return new LogEntry(0, 0, "", CommitText.parse(receipt))
                    .all(AddFile.class)
                    .toList();
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private static String receiptOf(LogState version, FileEntry file) {
        return RECEIPTS + version.version() + "-"
                + UUID.nameUUIDFromBytes(file.id().getBytes(UTF_8)) + ".json";
    }
}

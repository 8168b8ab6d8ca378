package io.ticklake.engine.internal.live;

import static java.util.Objects.requireNonNull;

import io.ticklake.TableSpec;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.StorageException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.store.internal.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The writes that one live writer has accepted and not yet committed, oldest first: those that earlier writers of its name
 * left, then its own. One thread at a time appends, and one at a time commits.
 */
final class Journal implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
    private static final Pattern FILE_NAME = Pattern.compile("(\\d{12})\\.journal");

    /** A file is deleted only when all of it is committed, and no commit spans two. */
    private static final long DISK_FILE_BYTES = 64 << 20;

    private static final long MEMORY_FILE_BYTES = 8 << 20;

    private final Optional<Path> folder;
    private final WriterLock lock;
    private final String run;
    private final Queue<JournalFile> files = new ConcurrentLinkedQueue<>();

    // Of the appending thread.
    private final JournalRecord record = new JournalRecord();
    private @Nullable JournalFile active;
    private long nextFileNumber = 1;

    /** The offset at which the buffered record will go. A record is written only once it is known whether it is the last of its write. */
    private long heldAt;

    private boolean holding;
    private long rowsInWrite;

    private Journal(Optional<Path> folder, WriterLock lock, String run) {
        this.folder = folder;
        this.lock = lock;
        this.run = run;
    }

    /** Takes a writer's name and finds what was left under it. Damage to that is reported, and does not stop it. */
    static Journal open(LiveTable table, String writer, Consumer<CorruptDataException> onDamage) {
        Optional<Path> folder = JournalFolders.of(table, writer);
        Journal journal = null;
        try {
            if (folder.isPresent()) {
                // The folders above it are shared with other users' writers.
                Files.createDirectories(
                        requireNonNull(folder.get().toAbsolutePath().getParent()));
                PrivateFiles.createFolders(folder.get());
            }
            journal = new Journal(folder, WriterLock.acquire(table.location(), writer, folder), Rivals.newRun(writer));
            if (folder.isPresent()) {
                journal.recover(folder.get(), onDamage);
            }
            Journal opened = journal;
            journal = null;
            return opened;
        } catch (IOException e) {
            throw new StorageException(
                    "Cannot open the journal in " + folder.orElseThrow() + " (" + e
                            + "); choose another folder with LakeOptions.journalDir",
                    false,
                    e);
        } finally {
            if (journal != null) {
                journal.close();
            }
        }
    }

    boolean isOnDisk() {
        return folder.isPresent();
    }

    /** The name of this writer's own run. */
    String run() {
        return run;
    }

    /** Oldest first. */
    List<JournalFile> files() {
        return List.copyOf(files);
    }

    long backlog() {
        long ticks = 0;
        for (JournalFile file : files) {
            ticks += file.backlog.get();
        }
        return ticks;
    }

    /** Adds rows to the write that is under way, or begins one. {@code columns} must not change within a write. */
    void add(String tableId, TableSpec columns, Batch rows) {
        try {
            if (holding) {
                writeHeld(0);
            } else {
                heldAt = fileFor(tableId, columns).end;
                rowsInWrite = 0;
            }
            JournalRows.encode(rows, record);
            holding = true;
            rowsInWrite += rows.size();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Ends the write, and returns its number of rows. From here on it outlives the process. */
    long accept() {
        if (!holding) {
            return 0;
        }
        try {
            writeHeld(JournalRecord.LAST);
        } catch (IOException e) {
            throw failure(e);
        }
        JournalFile file = requireNonNull(active);
        holding = false;
        file.backlog.addAndGet(rowsInWrite);
        file.end = heldAt;
        if (file.end >= (isOnDisk() ? DISK_FILE_BYTES : MEMORY_FILE_BYTES)) {
            seal();
        }
        return rowsInWrite;
    }

    /** Takes back the write that is under way. */
    void abort() {
        JournalFile file = active;
        if (holding && file != null && !file.sealed) {
            try {
                file.bytes.truncate(file.end);
            } catch (IOException e) {
                // The aborted write lacks its last record, so readers ignore it as long as nothing follows it.
                seal();
            }
        }
        holding = false;
    }

    /** Ends the current file, so that it can be deleted once it is committed. */
    void seal() {
        if (active != null) {
            active.sealed = true;
        }
    }

    /** Deletes a file if all that it will ever hold has been dealt with. */
    void releaseIfDone(JournalFile file) throws IOException {
        if (file.sealed && file.done >= file.end) {
            files.remove(file);
            file.bytes.delete();
        }
    }

    /** Makes the backlog outlive a power cut, as far as the disk allows. */
    void sync() {
        for (JournalFile file : files) {
            try {
                file.bytes.sync();
            } catch (IOException e) {
                LOG.warn("Could not sync {}", file.bytes, e);
            }
        }
    }

    /** Frees the name. What is not committed stays for the next writer. */
    @Override
    public void close() {
        for (JournalFile file : files) {
            try {
                file.bytes.close();
            } catch (IOException e) {
                LOG.warn("Could not close {}", file.bytes, e);
            }
        }
        lock.close();
    }

    private void writeHeld(int flags) throws IOException {
        JournalFile file = requireNonNull(active);
        record.write(file.bytes, heldAt, flags | (heldAt == file.end ? JournalRecord.FIRST : 0));
        heldAt += record.size();
    }

    private JournalFile fileFor(String tableId, TableSpec columns) throws IOException {
        JournalFile last = active;
        if (last != null
                && !last.sealed
                && last.header.tableId().equals(tableId)
                && last.header.columns().equals(columns)) {
            return last;
        }
        seal();
        JournalBytes bytes = folder.isEmpty() ? new JournalBytes.InMemory() : newFile(folder.get());
        try {
            active = JournalFile.create(
                    bytes, new JournalHeader(tableId, run, last == null ? 0 : last.header.start() + last.end, columns));
        } catch (IOException e) {
            bytes.delete();
            throw e;
        }
        files.add(active);
        return active;
    }

    private JournalBytes newFile(Path in) throws IOException {
        Path path = in.resolve(String.format(Locale.ROOT, "%012d.journal", nextFileNumber++));
        PrivateFiles.createFile(path);
        return new JournalBytes.OnDisk(path);
    }

    /** The file is sealed, so that the space of its committed writes is freed. */
    private StorageException failure(IOException cause) {
        abort();
        seal();
        return new StorageException(
                "Cannot write the journal in " + folder.orElseThrow() + " (" + cause.getMessage()
                        + "), so this write was not taken; earlier ones are safe",
                true,
                cause);
    }

    private void recover(Path in, Consumer<CorruptDataException> onDamage) throws IOException {
        List<Path> left;
        try (Stream<Path> contents = Files.list(in)) {
            left = contents.sorted().toList();
        }
        for (Path path : left) {
            Matcher name = FILE_NAME.matcher(path.getFileName().toString());
            if (name.matches()) {
                nextFileNumber = Long.parseLong(name.group(1)) + 1;
                JournalBytes bytes = new JournalBytes.OnDisk(path);
                Optional<JournalFile> file = Optional.empty();
                try {
                    file = JournalFile.recover(bytes);
                } catch (CorruptDataException e) {
                    onDamage.accept(e);
                }
                if (file.isPresent()) {
                    files.add(file.get());
                } else {
                    bytes.delete();
                }
            }
        }
    }
}

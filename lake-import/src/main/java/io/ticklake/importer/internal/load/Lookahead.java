package io.ticklake.importer.internal.load;

import io.ticklake.TableSpec;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.work.Task;
import io.ticklake.importer.internal.find.Input;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Parses pieces of several files on the lake's threads and hands them over in order, holding a bounded number.
 *
 * <p>A task reads its file's next piece, lets the task for the one after start, and then parses its own. So reading is
 * serial within a file and parallel across files, parsing is parallel everywhere, and no task ever waits.
 */
final class Lookahead implements AutoCloseable {
    private final Resources resources;
    private final Iterator<Input> waiting;
    private final TableSpec table;
    private final FileSettings settings;
    private final int window;

    // Guarded by this, which also passes a file's reader from one task's thread to the next.
    private final Deque<OpenFile> open = new ArrayDeque<>();
    private int tasks;
    private boolean closed;

    private static final class OpenFile {
        final FilePieces reader;
        final Deque<Task<Optional<FilePieces.Unsettled>>> pieces = new ArrayDeque<>();
        boolean reading;
        boolean ended;

        OpenFile(FilePieces reader) {
            this.reader = reader;
        }
    }

    /** The file that is being handed over may run {@code window} pieces ahead, and the others as many together. */
    Lookahead(List<Input> files, TableSpec table, FileSettings settings, Resources resources, int window) {
        this.waiting = files.iterator();
        this.table = table;
        this.settings = settings;
        this.resources = resources;
        this.window = window;
    }

    /** The current file's next piece, or null at its end. A failure is thrown in its turn. */
    FilePieces.@Nullable Piece take() {
        Task<Optional<FilePieces.Unsettled>> task;
        synchronized (this) {
            startTasks();
            task = open.getFirst().pieces.removeFirst();
            tasks--;
        }
        return task.join().map(FilePieces.Unsettled::settle).orElse(null);
    }

    /** Leaves the current file, whether or not it is at its end. */
    void nextFile() {
        OpenFile file;
        synchronized (this) {
            file = open.removeFirst();
            tasks -= file.pieces.size();
        }
        discard(file);
    }

    @Override
    public void close() {
        List<OpenFile> left;
        synchronized (this) {
            closed = true;
            left = List.copyOf(open);
        }
        left.forEach(Lookahead::discard);
    }

    private synchronized void startTasks() {
        open.forEach(this::startTask);
        while (!closed && waiting.hasNext() && (open.isEmpty() || mayOpenMore())) {
            open.add(new OpenFile(new FilePieces(waiting.next(), table, settings)));
            startTask(open.getLast());
        }
    }

    private boolean mayOpenMore() {
        return settings.isFinal() && tasks < window && open.size() <= window;
    }

    private void startTask(OpenFile file) {
        boolean room = file == open.peekFirst() ? file.pieces.size() < window : tasks < window;
        if (room && !closed && !file.reading && !file.ended) {
            file.reading = true;
            tasks++;
            file.pieces.add(resources.compute(() -> step(file)));
        }
    }

    private Optional<FilePieces.Unsettled> step(OpenFile file) {
        FilePieces.Unparsed piece = null;
        try {
            piece = file.reader.next();
        } finally {
            synchronized (this) {
                file.reading = false;
                file.ended = piece == null;
                startTasks();
            }
        }
        return piece == null ? Optional.empty() : Optional.of(piece.parse());
    }

    /** No task is added to the file any more, since it is off the list or the list is closed. */
    private static void discard(OpenFile file) {
        Task.abandonAll(file.pieces);
        file.reader.close();
    }
}

package io.ticklake.importer.internal.load;

import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.work.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Parses pieces of several files on the lake's threads and hands them over in order, holding a bounded number.
 *
 * <p>A task reads its file's next piece, lets the task for the one after start, and then parses its own. So reading is
 * serial within a file and parallel across files, parsing is parallel everywhere, and no task ever waits.
 */
final class Lookahead implements AutoCloseable {
    private final Resources resources;
    private final Iterator<FilePieces> waiting;
    private final int window;

    // Guarded by this, which also passes a file's reader from one task's thread to the next.
    private final Deque<Feed> feeds = new ArrayDeque<>();
    private int tasks;
    private boolean closed;

    private static final class Feed {
        final FilePieces file;
        final Deque<Task<Optional<FilePieces.Parsed>>> pieces = new ArrayDeque<>();
        boolean reading;
        boolean ended;

        Feed(FilePieces file) {
            this.file = file;
        }
    }

    /** The file that is being handed over may run {@code window} pieces ahead, and the others as many together. */
    Lookahead(Iterator<FilePieces> files, Resources resources, int window) {
        this.waiting = files;
        this.resources = resources;
        this.window = window;
    }

    /** The current file's next piece, or null at its end. A failure is thrown in its turn. */
    FilePieces.@Nullable Piece take() {
        Task<Optional<FilePieces.Parsed>> task;
        synchronized (this) {
            startTasks();
            task = feeds.getFirst().pieces.removeFirst();
            tasks--;
        }
        return task.join().map(FilePieces.Parsed::settle).orElse(null);
    }

    /** Leaves the current file, whether or not it is at its end. */
    void nextFile() {
        Feed feed;
        synchronized (this) {
            feed = feeds.removeFirst();
            tasks -= feed.pieces.size();
        }
        discard(feed);
    }

    @Override
    public void close() {
        List<Feed> left;
        synchronized (this) {
            closed = true;
            left = List.copyOf(feeds);
        }
        left.forEach(Lookahead::discard);
    }

    private synchronized void startTasks() {
        feeds.forEach(this::startTask);
        while (!closed && waiting.hasNext() && (feeds.isEmpty() || (tasks < window && feeds.size() <= window))) {
            feeds.add(new Feed(waiting.next()));
            startTask(feeds.getLast());
        }
    }

    private void startTask(Feed feed) {
        boolean room = feed == feeds.peekFirst() ? feed.pieces.size() < window : tasks < window;
        if (room && !closed && !feed.reading && !feed.ended) {
            feed.reading = true;
            tasks++;
            feed.pieces.add(resources.compute(() -> step(feed)));
        }
    }

    private Optional<FilePieces.Parsed> step(Feed feed) {
        Supplier<FilePieces.Parsed> conversion = null;
        try {
            conversion = feed.file.next();
        } finally {
            synchronized (this) {
                feed.reading = false;
                feed.ended = conversion == null;
                startTasks();
            }
        }
        return Optional.ofNullable(conversion).map(Supplier::get);
    }

    /** No task is added to the feed any more, since it is off the list or the list is closed. */
    private static void discard(Feed feed) {
        Task.abandonAll(feed.pieces);
        feed.file.close();
    }
}

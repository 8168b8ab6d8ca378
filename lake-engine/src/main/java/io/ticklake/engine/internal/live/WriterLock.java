package io.ticklake.engine.internal.live;

import io.ticklake.error.AlreadyExistsException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds a live writer's name against other writers on this machine. The operating system frees it when a process dies. */
final class WriterLock implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WriterLock.class);

    /** What this process holds. It must be asked first, as on POSIX closing any handle of a file frees all its locks. */
    private static final Set<Object> HELD = ConcurrentHashMap.newKeySet();

    private final List<Object> claims = new ArrayList<>();
    private @Nullable RandomAccessFile file;

    private WriterLock() {}

    /** Takes the name of a writer of a table, and the folder of its journal if it has one. */
    static WriterLock acquire(String tableLocation, String writer, Optional<Path> folder) throws IOException {
        WriterLock lock = new WriterLock();
        boolean held = false;
        try {
            held = lock.claim(List.of(tableLocation, writer)) && (folder.isEmpty() || lock.lock(folder.get()));
        } finally {
            if (!held) {
                lock.close();
            }
        }
        if (!held) {
            throw new AlreadyExistsException("A live writer named '" + writer + "' is already recording into "
                    + tableLocation + "; close or stop it first, or give this one another name");
        }
        return lock;
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            LOG.warn("Could not unlock a journal", e);
        }
        claims.forEach(HELD::remove);
        claims.clear();
    }

    private boolean claim(Object name) {
        return HELD.add(name) && claims.add(name);
    }

    private boolean lock(Path folder) throws IOException {
        if (!claim(folder.toRealPath())) {
            return false;
        }
        file = new RandomAccessFile(folder.resolve("lock").toFile(), "rw");
        return file.getChannel().tryLock() != null;
    }
}

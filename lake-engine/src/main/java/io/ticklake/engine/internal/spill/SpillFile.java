package io.ticklake.engine.internal.spill;

import io.ticklake.Meter;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.CancelledException;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.StorageException;
import io.ticklake.error.TickLakeException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A temporary file that only its owner can read. Except on Windows it has no name once it is open, so not even a killed
 * process leaves it behind. One thread appends; any may read.
 */
final class SpillFile implements AutoCloseable {
    static final String PREFIX = "ticklake-spill-";

    private static final Logger LOG = LoggerFactory.getLogger(SpillFile.class);

    /** The JDK copies through a native buffer of the call's size, which each thread then keeps. */
    private static final int STEP_BYTES = 256 << 10;

    private final Path folder;
    private final Meter meter;
    private final FileChannel channel;
    private long size;

    SpillFile(Resources resources) {
        folder = resources.options().tempDir();
        meter = resources.spillMeter();
        try {
            Path file = Files.createTempFile(
                    Files.isDirectory(folder) ? folder : Files.createDirectories(folder), PREFIX, "");
            StaleSpills.removeBeside(file);
            channel = FileChannel.open(
                    file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    long size() {
        return size;
    }

    void append(byte[] bytes, int length) {
        try {
            int done = 0;
            while (done < length) {
                done += channel.write(ByteBuffer.wrap(bytes, done, Math.min(STEP_BYTES, length - done)), size + done);
            }
            size += length;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Fills the start of an array. */
    void read(long offset, byte[] target, int length) {
        try {
            int done = 0;
            while (done < length) {
                int count =
                        channel.read(ByteBuffer.wrap(target, done, Math.min(STEP_BYTES, length - done)), offset + done);
                if (count < 0) {
                    throw damaged();
                }
                done += count;
            }
            meter.countGet(length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    CorruptDataException damaged() {
        return new CorruptDataException("A spill file in " + folder + " does not hold what was written to it");
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            LOG.warn("Could not close a spill file in {}", folder, e);
        }
    }

    private TickLakeException failure(IOException cause) {
        // An interrupt closes a channel, for all the threads that use it.
        return cause instanceof ClosedChannelException
                ? new CancelledException("Sorting in " + folder + " was interrupted")
                : new StorageException(
                        "Cannot spill to " + folder + " (" + cause
                                + "); choose another folder with LakeOptions.tempDir or --temp-dir",
                        false,
                        cause);
    }
}

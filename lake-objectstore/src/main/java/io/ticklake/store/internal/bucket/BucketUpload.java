package io.ticklake.store.internal.bucket;

import static io.ticklake.store.internal.bucket.Bucket.PART_BYTES;

import io.ticklake.Meter;
import io.ticklake.error.TickLakeException;
import io.ticklake.store.Upload;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds one part at a time. An object that fits in one part takes a single request. */
final class BucketUpload implements Upload {
    private static final Logger LOG = LoggerFactory.getLogger(BucketUpload.class);

    private final Bucket bucket;
    private final String name;
    private final Attempts attempts;
    private final Meter meter;
    private byte[] part = new byte[0];
    private int filled;
    private Bucket.@Nullable Parts parts;

    BucketUpload(Bucket bucket, String name, Attempts attempts, Meter meter) {
        this.bucket = bucket;
        this.name = name;
        this.attempts = attempts;
        this.meter = meter;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            if (filled == PART_BYTES) {
                sendPart(); // Only now is it known not to be the last.
            }
            int step = Math.min(length - done, PART_BYTES - filled);
            if (filled + step > part.length) {
                part = Arrays.copyOf(part, Math.min(PART_BYTES, Math.max(filled + step, 2 * part.length)));
            }
            System.arraycopy(bytes, offset + done, part, filled, step);
            filled += step;
            done += step;
        }
    }

    @Override
    public void finish() {
        if (parts == null) {
            attempts.run(() -> meter.countPut(filled), () -> bucket.put(name, part, filled, false));
        } else {
            parts.complete(part, filled, attempts, meter);
        }
        part = new byte[0];
    }

    @Override
    public void close() {
        if (parts == null) {
            return;
        }
        // Parts left behind are billed, and a cancelled write is when this runs: set the interrupt aside.
        boolean interrupted = Thread.interrupted();
        try {
            parts.abort(attempts, meter);
        } catch (TickLakeException e) {
            LOG.warn("An unfinished upload was left behind: {}", e.getMessage());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void sendPart() {
        if (parts == null) {
            parts = attempts.call(() -> {
                meter.countPut(0);
                return bucket.beginParts(name);
            });
        }
        Bucket.Parts begun = parts;
        attempts.run(() -> meter.countPut(PART_BYTES), () -> begun.send(part));
        filled = 0;
    }
}

package io.ticklake.store.internal;

import io.ticklake.store.Upload;
import java.util.Objects;

/** Enforces an upload's life cycle, so that no store can publish an object that lost bytes to a failed write. */
public final class GuardedUpload implements Upload {
    private final String location;
    private final Upload upload;
    private boolean writable = true;
    private boolean needsDiscarding = true;

    /** The {@code close} of {@code upload} is called at most once, and never after it has finished. */
    public GuardedUpload(String location, Upload upload) {
        this.location = location;
        this.upload = upload;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        claim();
        upload.write(bytes, offset, length);
        writable = true;
    }

    @Override
    public void finish() {
        claim();
        upload.finish();
        needsDiscarding = false;
    }

    @Override
    public void close() {
        writable = false;
        if (needsDiscarding) {
            needsDiscarding = false;
            upload.close();
        }
    }

    private void claim() {
        if (!writable) {
            throw new IllegalStateException("The upload to " + location + " has finished, failed or been closed");
        }
        writable = false;
    }
}

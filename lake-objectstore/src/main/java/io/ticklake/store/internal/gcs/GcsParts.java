package io.ticklake.store.internal.gcs;

import com.google.cloud.RestorableState;
import com.google.cloud.WriteChannel;
import io.ticklake.Meter;
import io.ticklake.store.internal.bucket.Attempts;
import io.ticklake.store.internal.bucket.Bucket;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A resumable upload. Every attempt starts from the state after the last part that succeeded: a channel is of no use
 * after a failure, and the server skips bytes that it already has.
 */
final class GcsParts implements Bucket.Parts {
    private RestorableState<WriteChannel> state;

    GcsParts(WriteChannel begun) {
        begun.setChunkSize(Bucket.PART_BYTES);
        this.state = begun.capture();
    }

    @Override
    public void send(byte[] part) {
        // Closing the channel would publish the object, so it is dropped. It holds no connection.
        state = GcsRequests.send(() -> write(part, part.length).capture());
    }

    @Override
    public void complete(byte[] bytes, int length, Attempts attempts, Meter meter) {
        // The channel sends a full part at once, and then needs an empty request to end the upload.
        if (length == Bucket.PART_BYTES) {
            attempts.run(() -> meter.countPut(length), () -> send(bytes));
        }
        int rest = length % Bucket.PART_BYTES;
        attempts.run(
                () -> meter.countPut(rest),
                () -> GcsRequests.send(() -> {
                    write(bytes, rest).close();
                    return true;
                }));
    }

    /** An unfinished upload is invisible and expires by itself, and the SDK has no call to cancel one. */
    @Override
    public void abort(Attempts attempts, Meter meter) {}

    private WriteChannel write(byte[] bytes, int length) throws IOException {
        WriteChannel channel = state.restore();
        ByteBuffer rest = ByteBuffer.wrap(bytes, 0, length);
        while (rest.hasRemaining()) {
            channel.write(rest);
        }
        return channel;
    }
}

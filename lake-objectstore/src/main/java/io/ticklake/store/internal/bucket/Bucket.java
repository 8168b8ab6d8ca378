package io.ticklake.store.internal.bucket;

import io.ticklake.Meter;
import io.ticklake.store.ObjectInfo;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cloud's requests, by the objects' full names. Each call is exactly one attempt, with the SDK's retries off, and
 * fails with a {@link RequestFailure}. That is what lets {@link BucketStore} count attempts and know which may have
 * landed. A status of 200 proves nothing, since a gateway may have sent it: a call succeeds only on a reply that holds
 * what the store alone would say. Thread-safe.
 */
public interface Bucket extends AutoCloseable {
    /** Enough for every thread of a lake and its reads ahead. */
    int MAX_CONNECTIONS = 128;

    /** The size of every part but the last. S3 wants at least 5 MiB, and GCS a multiple of 256 KiB. */
    int PART_BYTES = 8 << 20;

    /** A page of a listing. Folders end in {@code /}. The last page has no token. */
    record Page(
            List<ObjectInfo> objects,
            List<String> folders,
            @Nullable String nextToken) {}

    /** An upload in parts. A part that failed is sent again before any other. */
    interface Parts {
        /** Sends a part that is not the last. */
        void send(byte[] part);

        /** Sends the last part and publishes the object, in however many requests that takes. */
        void complete(byte[] bytes, int length, Attempts attempts, Meter meter);

        /** Frees what has been sent, where that takes a request. */
        void abort(Attempts attempts, Meter meter);
    }

    /** The server, for messages. */
    String server();

    /** What to do about missing or refused credentials, for messages. */
    String credentialsAdvice();

    /** A whole object. The stream's failures are {@code IOException}s or {@code RequestFailure}s, as below. */
    InputStream read(String name);

    /** At most {@code length} bytes from {@code offset}: fewer if the object ends first. Unless {@code revision} is empty, the request has the condition that the object is still of that listed revision. */
    InputStream readRange(String name, String revision, long offset, int length);

    /** At least the last {@code length} bytes, or all of a shorter object. */
    InputStream readSuffix(String name, int length);

    void put(String name, byte[] bytes, int length, boolean onlyIfAbsent);

    Parts beginParts(String name);

    /** Lists from about {@code afterName}, which may itself be included. With {@code shallow}, folders stay closed. */
    Page list(String prefix, String afterName, boolean shallow, @Nullable String token);

    int maxDeletesPerRequest();

    void delete(List<String> names);

    @Override
    void close();
}

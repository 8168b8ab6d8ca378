package io.ticklake.store.internal.s3;

import static io.ticklake.store.internal.s3.S3Requests.ONCE;

import io.ticklake.Meter;
import io.ticklake.store.internal.bucket.Attempts;
import io.ticklake.store.internal.bucket.Bucket;
import io.ticklake.store.internal.bucket.Downloads;
import io.ticklake.store.internal.bucket.RequestFailure;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.AbortMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.UploadPartResponse;

/** A multipart upload. Constructing it is the request that begins it. */
final class S3Parts implements Bucket.Parts {
    /** The metadata by which an upload knows the finished object for its own. */
    private static final String MARK = "ticklake-upload";

    private static final int NO_CONTENT = 204;

    private final S3Client client;
    private final String bucket;
    private final String name;
    private final String mark = UUID.randomUUID().toString();
    private final String uploadId;
    private final List<CompletedPart> sent = new ArrayList<>();

    S3Parts(S3Client client, String bucket, String name) {
        this.client = client;
        this.bucket = bucket;
        this.name = name;
        this.uploadId = S3Requests.send(() -> client.createMultipartUpload(request -> request.bucket(bucket)
                        .key(name)
                        .metadata(Map.of(MARK, mark))
                        .overrideConfiguration(ONCE)))
                .uploadId();
        RequestFailure.requireGenuine(uploadId != null);
    }

    @Override
    public void send(byte[] part) {
        sendPart(part, part.length);
    }

    @Override
    public void complete(byte[] bytes, int length, Attempts attempts, Meter meter) {
        attempts.run(() -> meter.countPut(length), () -> sendPart(bytes, length));
        attempts.run(() -> meter.countPut(0), () -> {
            boolean known = exists(this::publish);
            // The server forgets an upload once it is complete, as it is if an earlier attempt's reply was lost.
            if (!known && !isPublished(meter)) {
                throw new RequestFailure(Kind.REJECTED, "the upload was aborted by someone else");
            }
        });
    }

    @Override
    public void abort(Attempts attempts, Meter meter) {
        attempts.run(meter::countDelete, () -> exists(this::cancel));
    }

    private void sendPart(byte[] bytes, int length) {
        int number = sent.size() + 1;
        UploadPartResponse reply = S3Requests.send(() -> client.uploadPart(
                request -> request.bucket(bucket)
                        .key(name)
                        .uploadId(uploadId)
                        .partNumber(number)
                        .overrideConfiguration(ONCE),
                S3Requests.body(bytes, length)));
        S3Replies.requireStored(reply);
        sent.add(CompletedPart.builder().partNumber(number).eTag(reply.eTag()).build());
    }

    /** S3 sends the status 200 before it starts to join the parts. Only the ETag in the body tells that it has. */
    private void publish() {
        CompleteMultipartUploadResponse reply = client.completeMultipartUpload(request -> request.bucket(bucket)
                .key(name)
                .uploadId(uploadId)
                .multipartUpload(upload -> upload.parts(sent))
                .overrideConfiguration(ONCE));
        RequestFailure.requireGenuine(reply.eTag() != null);
    }

    private void cancel() {
        AbortMultipartUploadResponse reply = client.abortMultipartUpload(
                request -> request.bucket(bucket).key(name).uploadId(uploadId).overrideConfiguration(ONCE));
        RequestFailure.requireGenuine(reply.sdkHttpResponse().statusCode() == NO_CONTENT);
    }

    /** Reads the object's first byte. The reply to a HEAD has no body by which to tell a gateway's 404 from the store's. */
    private boolean isPublished(Meter meter) {
        Map<String, String> metadata = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Supplier<InputStream> firstByte = () -> {
            S3Body body = S3Body.request(
                    client, GetObjectRequest.builder().bucket(bucket).key(name).range("bytes=0-0"));
            metadata.putAll(body.metadata());
            return body;
        };
        return exists(() -> Downloads.fill(firstByte, ByteBuffer.allocate(1), meter))
                && mark.equals(metadata.get(MARK));
    }

    /** Makes a request, and is false if its object or upload is not there. */
    private static boolean exists(Runnable request) {
        try {
            return S3Requests.send(() -> {
                request.run();
                return true;
            });
        } catch (RequestFailure failure) {
            if (failure.kind() == Kind.NO_OBJECT) {
                return false;
            }
            throw failure;
        }
    }
}

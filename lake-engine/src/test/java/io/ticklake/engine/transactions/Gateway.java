package io.ticklake.engine.transactions;

import io.ticklake.Meter;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.Upload;
import io.ticklake.store.internal.bucket.Bucket;
import io.ticklake.store.internal.bucket.BucketLocation;
import io.ticklake.store.internal.bucket.BucketStore;
import io.ticklake.store.internal.bucket.Patience;
import io.ticklake.store.internal.s3.S3Bucket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.AbortMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.AbortMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.DeleteObjectsRequest;
import software.amazon.awssdk.services.s3.model.DeleteObjectsResponse;
import software.amazon.awssdk.services.s3.model.DeletedObject;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;
import software.amazon.awssdk.services.s3.model.UploadPartResponse;

/**
 * Sends one request through the real S3 store, to a client whose gateway answers the first attempts with an empty 200 and
 * passes nothing on. The SDK turns such a reply into a response without fields, as this client does.
 */
final class Gateway implements S3Client {
    static final int ATTEMPTS = 3;

    private final BooleanSupplier effect;
    private int falseReplies;

    /** {@code effect} is what the request does once it gets through. It returns false if its condition fails. */
    private Gateway(int falseReplies, BooleanSupplier effect) {
        this.falseReplies = falseReplies;
        this.effect = effect;
    }

    static PutOutcome putIfAbsent(int falseReplies, Supplier<PutOutcome> put) {
        return store(falseReplies, () -> put.get() == PutOutcome.CREATED).putIfAbsent("key", new byte[1], new Meter());
    }

    static void upload(int falseReplies, boolean inParts, Runnable finish) {
        byte[] content = new byte[inParts ? Bucket.PART_BYTES + 1 : 1];
        try (Upload upload = store(falseReplies, always(finish)).upload("key", new Meter())) {
            upload.write(content, 0, content.length);
            upload.finish();
        }
    }

    static void delete(int falseReplies, Runnable delete) {
        store(falseReplies, always(delete)).delete(List.of("key"), new Meter());
    }

    @Override
    public PutObjectResponse putObject(PutObjectRequest request, RequestBody body) {
        boolean isProbe = !request.key().equals("key");
        boolean genuine = isProbe || falseReplies-- <= 0;
        if (isProbe || (genuine && !effect.getAsBoolean())) {
            throw (S3Exception) S3Exception.builder()
                    .statusCode(412)
                    .awsErrorDetails(AwsErrorDetails.builder()
                            .errorCode("PreconditionFailed")
                            .sdkHttpResponse(reply(412, false))
                            .build())
                    .build();
        }
        return (PutObjectResponse)
                PutObjectResponse.builder().sdkHttpResponse(reply(200, genuine)).build();
    }

    @Override
    public CreateMultipartUploadResponse createMultipartUpload(CreateMultipartUploadRequest request) {
        return CreateMultipartUploadResponse.builder().uploadId("upload").build();
    }

    @Override
    public UploadPartResponse uploadPart(UploadPartRequest request, RequestBody body) {
        return (UploadPartResponse) UploadPartResponse.builder()
                .eTag("tag")
                .sdkHttpResponse(reply(200, true))
                .build();
    }

    @Override
    public CompleteMultipartUploadResponse completeMultipartUpload(CompleteMultipartUploadRequest request) {
        return CompleteMultipartUploadResponse.builder()
                .eTag(getsThrough() ? "tag" : null)
                .build();
    }

    @Override
    public AbortMultipartUploadResponse abortMultipartUpload(AbortMultipartUploadRequest request) {
        return (AbortMultipartUploadResponse) AbortMultipartUploadResponse.builder()
                .sdkHttpResponse(reply(204, false))
                .build();
    }

    @Override
    public DeleteObjectsResponse deleteObjects(DeleteObjectsRequest request) {
        return DeleteObjectsResponse.builder()
                .deleted(
                        getsThrough()
                                ? List.of(DeletedObject.builder().key("key").build())
                                : List.of())
                .build();
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}

    private boolean getsThrough() {
        return falseReplies-- <= 0 && effect.getAsBoolean();
    }

    private static ObjectStore store(int falseReplies, BooleanSupplier effect) {
        Patience noPauses = new Patience(ATTEMPTS, Duration.ZERO, Duration.ofDays(1), Duration.ofDays(1));
        return new BucketStore(
                BucketLocation.parse("s3://bucket"),
                S3Bucket.borrowing(new Gateway(falseReplies, effect), "bucket"),
                noPauses);
    }

    private static BooleanSupplier always(Runnable effect) {
        return () -> {
            effect.run();
            return true;
        };
    }

    private static SdkHttpResponse reply(int status, boolean withTag) {
        return SdkHttpResponse.builder()
                .statusCode(status)
                .headers(withTag ? Map.of("ETag", List.of("tag")) : Map.of())
                .build();
    }
}

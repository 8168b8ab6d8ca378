package io.ticklake.store.internal.s3;

import io.ticklake.store.internal.bucket.RequestFailure;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.io.ByteArrayInputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.AwsServiceClientConfiguration;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.retry.ClockSkew;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Makes an SDK call a single attempt that fails with a {@link RequestFailure}. */
final class S3Requests {
    /** Set on the request and not on the client, which may be the user's. */
    static final AwsRequestOverrideConfiguration ONCE = AwsRequestOverrideConfiguration.builder()
            .addPlugin(client -> client.overrideConfiguration(client.overrideConfiguration().toBuilder()
                    .retryStrategy(AwsRetryStrategy.doNotRetry())
                    .build()))
            .addPlugin(client -> {
                var settings = (AwsServiceClientConfiguration.Builder) client;
                settings.credentialsProvider(new S3Credentials(settings.credentialsProvider()));
            })
            .build();

    /** MinIO drops the connection after a 412 without saying so, which would break the next request on it. */
    static final AwsRequestOverrideConfiguration ONCE_THEN_DISCONNECT =
            ONCE.toBuilder().putHeader("Connection", "close").build();

    private static final Set<String> WRONG_REGION =
            Set.of("PermanentRedirect", "TemporaryRedirect", "AuthorizationHeaderMalformed");

    private S3Requests() {}

    static <T> T send(Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException | UncheckedIOException e) {
            throw failure(e);
        }
    }

    /** Unlike {@code RequestBody.fromBytes}, this makes no copy. */
    static RequestBody body(byte[] bytes, int length) {
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(bytes, 0, length), length, "application/octet-stream");
    }

    static RequestFailure failure(RuntimeException e) {
        return e instanceof AwsServiceException reply && reply.awsErrorDetails() != null
                ? ofReply(reply)
                : RequestFailure.ofTransport(e);
    }

    /** The failure for one key of a bulk delete, which has an error code but no status. */
    static RequestFailure failure(S3Error error) {
        Kind kind = kind(S3Exception.builder()
                .statusCode(400)
                .awsErrorDetails(
                        AwsErrorDetails.builder().errorCode(error.code()).build())
                .build());
        return new RequestFailure(kind, error.code() + " for " + error.key());
    }

    static Kind kind(AwsServiceException reply) {
        String code = reply.awsErrorDetails().errorCode();
        int status = reply.statusCode();
        if (status / 100 == 4 && reply.isThrottlingException()) {
            return Kind.BUSY;
        }
        return switch (String.valueOf(code)) {
            case "NoSuchKey", "NoSuchUpload" -> Kind.NO_OBJECT;
            case "NoSuchBucket" -> Kind.NO_BUCKET;
            case "AccessDenied", "InvalidToken" -> Kind.DENIED;
            case "InternalError", "ServiceUnavailable" -> Kind.UNCLEAR;
            case "RequestTimeout",
                    "RequestTimeoutException",
                    "PriorRequestNotComplete",
                    "OperationAborted",
                    "LimitExceededException",
                    "BadDigest",
                    "IncompleteBody" -> Kind.BUSY;
            default -> Kind.of(status, code);
        };
    }

    private static RequestFailure ofReply(AwsServiceException reply) {
        AwsErrorDetails details = reply.awsErrorDetails();
        String code = String.valueOf(details.errorCode());
        Optional<String> region = details.sdkHttpResponse().firstMatchingHeader("x-amz-bucket-region");
        if ((reply.statusCode() / 100 == 3 && region.isPresent()) || WRONG_REGION.contains(code)) {
            return new RequestFailure(
                    Kind.REJECTED,
                    "the bucket is in another region: set AWS_REGION"
                            + region.map(name -> " to " + name).orElse(""));
        }
        if (reply.isClockSkewException() || (code.equals("SignatureDoesNotMatch") && isClockWrong(details))) {
            // The SDK corrects its clock from such a reply, so the next attempt can pass.
            return new RequestFailure(Kind.BUSY, code + ", and this machine's clock differs from the server's");
        }
        return switch (code) {
            case "InvalidObjectState" ->
                new RequestFailure(
                        Kind.REJECTED,
                        "the object is archived, in Glacier for instance: bring it back with 'aws s3api restore-object'");
            case "ExpiredToken", "TokenRefreshRequired" -> new RequestFailure(Kind.NO_CREDENTIALS, "they have expired");
            default -> RequestFailure.ofReply(kind(reply), reply.statusCode(), details.errorCode());
        };
    }

    /** The SDK asks this too, but its exception loses the answer on the way to us. */
    private static boolean isClockWrong(AwsErrorDetails details) {
        return ClockSkew.getServerTime(details.sdkHttpResponse())
                .filter(there -> ClockSkew.isClockSkewed(Instant.now(), there))
                .isPresent();
    }
}

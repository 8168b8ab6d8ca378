package io.ticklake.store.internal.s3;

import io.ticklake.store.internal.bucket.RequestFailure;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.io.ByteArrayInputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;

/** Makes an SDK call a single attempt that fails with a {@link RequestFailure}. */
final class S3Requests {
    /** Set on the request and not on the client, which may be the user's. */
    static final AwsRequestOverrideConfiguration ONCE = AwsRequestOverrideConfiguration.builder()
            .addPlugin(client -> client.overrideConfiguration(client.overrideConfiguration().toBuilder()
                    .retryStrategy(AwsRetryStrategy.doNotRetry())
                    .build()))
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
        if (e instanceof AwsServiceException reply && reply.awsErrorDetails() != null) {
            return ofReply(reply.statusCode(), reply.awsErrorDetails());
        }
        // The SDK has no type for this.
        if (String.valueOf(e.getMessage()).startsWith("Unable to load credentials")) {
            return new RequestFailure(Kind.NO_CREDENTIALS, "no credentials");
        }
        return RequestFailure.ofTransport(e);
    }

    static Kind kind(int status, @Nullable String code) {
        return switch (String.valueOf(code)) {
            case "NoSuchBucket" -> Kind.NO_BUCKET;
            case "AccessDenied", "ExpiredToken", "InvalidToken" -> Kind.DENIED;
            // The SDK corrects its clock from a reply about skew, so the next attempt can pass.
            case "RequestTimeout", "RequestTimeTooSkewed", "BadDigest", "IncompleteBody" -> Kind.BUSY;
            default -> Kind.ofStatus(status);
        };
    }

    private static RequestFailure ofReply(int status, AwsErrorDetails details) {
        Optional<String> region = details.sdkHttpResponse().firstMatchingHeader("x-amz-bucket-region");
        if ((status / 100 == 3 && region.isPresent()) || WRONG_REGION.contains(String.valueOf(details.errorCode()))) {
            return new RequestFailure(
                    Kind.REJECTED,
                    "the bucket is in another region: set AWS_REGION"
                            + region.map(name -> " to " + name).orElse(""));
        }
        return RequestFailure.ofReply(kind(status, details.errorCode()), status, details.errorCode());
    }
}

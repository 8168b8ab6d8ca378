package io.ticklake.store.internal.s3;

import io.ticklake.store.internal.bucket.RequestFailure;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.util.List;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.CredentialUtils;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;
import software.amazon.awssdk.identity.spi.IdentityProvider;
import software.amazon.awssdk.utils.CompletableFutureUtils;

/**
 * A client's credentials, made to fail with a {@link RequestFailure}. The SDK passes on whatever its provider throws, in
 * which a request that was never sent cannot be told from one that broke, nor STS's refusal from S3's.
 */
record S3Credentials(IdentityProvider<? extends AwsCredentialsIdentity> provider) implements AwsCredentialsProvider {
    /** The SDK's words for a cause, and ours. It has no types for them, and its text can quote a program's output. */
    private record Cause(String regex, String explanation) {}

    private static final List<Cause> CAUSES = List.of(
            new Cause("process-based credentials", "the profile's credential_process failed; run it to see why"),
            new Cause("module must be on the class path", "the profile needs the SDK's module sts, sso or signin"),
            new Cause("SSO |Token is expired|re-?authenticate|Service: (Sso|Signin)", "the sign-in has expired"),
            new Cause("Service: Sts", "STS refused the role"),
            new Cause("Unable to load credentials", "none were found"));

    @Override
    public AwsCredentials resolveCredentials() {
        try {
            return CredentialUtils.toCredentials(CompletableFutureUtils.joinLikeSync(provider.resolveIdentity()));
        } catch (RuntimeException e) {
            throw failure(e);
        }
    }

    private static RequestFailure failure(RuntimeException e) {
        for (Throwable cause : RequestFailure.causesOf(e)) {
            if (cause instanceof AwsServiceException reply && reply.awsErrorDetails() != null) {
                Kind kind = S3Requests.kind(reply).mayPass() ? Kind.NO_CREDENTIALS_YET : Kind.NO_CREDENTIALS;
                return RequestFailure.ofReply(
                        kind, reply.statusCode(), reply.awsErrorDetails().errorCode());
            } else if (RequestFailure.isOfNetwork(cause)) {
                return new RequestFailure(Kind.NO_CREDENTIALS_YET, "it cannot be reached");
            }
        }
        String text = String.valueOf(e.getMessage());
        String explanation = CAUSES.stream()
                .filter(cause -> Pattern.compile(cause.regex()).matcher(text).find())
                .map(Cause::explanation)
                .findFirst()
                .orElse("their provider failed with " + e.getClass().getSimpleName());
        return new RequestFailure(Kind.NO_CREDENTIALS, explanation);
    }
}

package io.ticklake.store.internal.gcs;

import com.google.api.client.http.HttpResponseException;
import com.google.auth.Retryable;
import com.google.cloud.BaseServiceException;
import io.ticklake.store.internal.bucket.RequestFailure;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Makes an SDK call fail with a {@link RequestFailure}. */
final class GcsRequests {
    /** A call into the SDK. */
    interface Request<T> {
        T send() throws IOException;
    }

    private GcsRequests() {}

    /** The SDK reports a reply that it cannot parse, a cut one for instance, by all manner of unchecked exceptions. */
    static <T> T send(Request<T> request) {
        try {
            return request.send();
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    private static RequestFailure failure(Exception e) {
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            if (cause instanceof RequestFailure ours) {
                return ours;
            }
            if (cause.getClass().getName().startsWith("com.google.auth.")) {
                // Getting a token failed, so the request was never sent.
                boolean mayPass = cause instanceof Retryable token && token.isRetryable();
                return new RequestFailure(mayPass ? Kind.UNREACHABLE : Kind.NO_CREDENTIALS, "no access token");
            }
        }
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            if (cause instanceof BaseServiceException reply && reply.getCode() > 0) {
                return ofReply(reply.getCode(), reply.getReason(), reply.getMessage());
            }
            if (cause instanceof HttpResponseException reply) {
                return ofReply(reply.getStatusCode(), null, reply.getMessage());
            }
        }
        return RequestFailure.ofTransport(e);
    }

    /** Only the text tells a missing bucket from a missing object. */
    private static RequestFailure ofReply(int status, @Nullable String reason, @Nullable String text) {
        boolean noBucket = status == 404 && String.valueOf(text).contains("bucket does not exist");
        return RequestFailure.ofReply(noBucket ? Kind.NO_BUCKET : Kind.ofStatus(status), status, reason);
    }
}

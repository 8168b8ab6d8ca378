package io.ticklake.store.internal.gcs;

import com.google.api.client.http.HttpResponseException;
import com.google.cloud.BaseServiceException;
import com.google.cloud.storage.StorageException;
import io.ticklake.store.internal.bucket.RequestFailure;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.io.IOException;
import java.util.Locale;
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
        for (Throwable cause : RequestFailure.causesOf(e)) {
            if (cause instanceof BaseServiceException reply && reply.getCode() > 0) {
                return ofReply(reply.getCode(), reply.getReason(), reply.getMessage());
            }
            if (cause instanceof HttpResponseException reply) {
                return ofReply(
                        reply.getStatusCode(), StorageException.translate(reply).getReason(), reply.getMessage());
            }
        }
        return RequestFailure.ofTransport(e);
    }

    private static RequestFailure ofReply(int status, @Nullable String reason, @Nullable String text) {
        if (status == 400 && String.valueOf(text).toLowerCase(Locale.ROOT).contains("requester pays")) {
            return new RequestFailure(
                    Kind.REJECTED, "the bucket is a requester-pays one: set GS_USER_PROJECT to the project that pays");
        }
        String code = "".equals(reason) ? null : reason;
        return RequestFailure.ofReply(kind(status, code, String.valueOf(text)), status, code);
    }

    /** The errors of downloads have no reason, and only the text tells a missing bucket from a missing object. */
    private static Kind kind(int status, @Nullable String reason, String text) {
        if (status == 404 && text.contains("bucket does not exist")) {
            return Kind.NO_BUCKET;
        } else if (status == 404 && ("notFound".equals(reason) || text.contains("No such object"))) {
            return Kind.NO_OBJECT;
        }
        return switch (String.valueOf(reason)) {
            case "rateLimitExceeded", "userRateLimitExceeded" -> status < 500 ? Kind.BUSY : Kind.UNCLEAR;
            case "internalError", "backendError", "connectionClosedPrematurely" -> Kind.UNCLEAR;
            default -> Kind.of(status, reason);
        };
    }
}

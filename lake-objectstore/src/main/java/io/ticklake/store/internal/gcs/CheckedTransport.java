package io.ticklake.store.internal.gcs;

import com.google.api.client.http.HttpHeaders;
import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpRequestInitializer;
import com.google.api.client.http.HttpResponse;
import com.google.auth.Retryable;
import com.google.cloud.ServiceOptions;
import com.google.cloud.http.HttpTransportOptions;
import io.ticklake.store.internal.bucket.RangeHeaders;
import io.ticklake.store.internal.bucket.RequestFailure;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.io.IOException;
import java.util.Objects;

/**
 * A client's transport, with the checks that its callers cannot make: the SDK shows them no headers of a reply, and
 * not whether a failure came from fetching a token or from the request itself.
 */
final class CheckedTransport extends HttpTransportOptions {
    private static final long serialVersionUID = 1L;
    private static final String STORED_ENCODING = "x-goog-stored-content-encoding";
    private static final String IDENTITY = "identity";

    private final HttpTransportOptions original;

    CheckedTransport(HttpTransportOptions original) {
        super(original.toBuilder());
        this.original = original;
    }

    @Override
    public HttpRequestInitializer getHttpRequestInitializer(ServiceOptions<?, ?> options) {
        HttpRequestInitializer initializer = original.getHttpRequestInitializer(options);
        return request -> {
            withToken(() -> {
                initializer.initialize(request);
                return true;
            });
            var renewToken = request.getUnsuccessfulResponseHandler();
            if (renewToken != null) {
                request.setUnsuccessfulResponseHandler(
                        (sent, reply, mayRepeat) -> withToken(() -> renewToken.handleResponse(sent, reply, mayRepeat)));
            }
            var earlier = request.getResponseInterceptor();
            request.setResponseInterceptor(reply -> {
                if (earlier != null) {
                    earlier.interceptResponse(reply);
                }
                if (reply.isSuccessStatusCode()) {
                    check(reply);
                }
            });
        };
    }

    /** Runs a step that may fetch a token. If that fails, the request has had no effect. */
    private static boolean withToken(GcsRequests.Request<Boolean> step) {
        try {
            return step.send();
        } catch (IOException | RuntimeException e) {
            boolean mayPass = RequestFailure.causesOf(e).stream()
                    .anyMatch(cause -> RequestFailure.isOfNetwork(cause)
                            || (cause instanceof Retryable token && token.isRetryable()));
            throw new RequestFailure(
                    mayPass ? Kind.NO_CREDENTIALS_YET : Kind.NO_CREDENTIALS, "no access token could be had or renewed");
        }
    }

    private static void check(HttpResponse reply) throws IOException {
        HttpRequest request = reply.getRequest();
        boolean beginsUpload = request.getRequestMethod().equals("POST")
                && "resumable".equals(request.getUrl().getFirst("uploadType"));
        if (beginsUpload && reply.getHeaders().getLocation() == null) {
            refuse(reply, RequestFailure.malformed());
        } else if ("media".equals(request.getUrl().getFirst("alt"))) {
            checkDownload(reply);
        }
    }

    private static void checkDownload(HttpResponse reply) throws IOException {
        HttpHeaders headers = reply.getHeaders();
        String range = reply.getRequest().getHeaders().getRange();
        String sent = Objects.requireNonNullElse(reply.getContentEncoding(), IDENTITY);
        String stored = Objects.requireNonNullElse(headers.getFirstHeaderStringValue(STORED_ENCODING), IDENTITY);
        String encoding = sent.equals(IDENTITY) ? stored : sent;
        if (headers.getFirstHeaderStringValue("x-goog-generation") == null) {
            refuse(reply, RequestFailure.malformed());
        } else if (!encoding.equals(IDENTITY) && (range != null || !encoding.equals("gzip"))) {
            refuse(reply, new RequestFailure(Kind.COMPRESSED, "Content-Encoding: " + encoding));
        } else if (RangeHeaders.disagree(range, headers.getContentRange())) {
            refuse(reply, RangeHeaders.ignored());
        }
        if (!sent.equals(stored)) {
            // It was packed or unpacked on its way. The SDK would unpack and check it as it is stored.
            headers.set(STORED_ENCODING, sent).remove("x-goog-hash");
        }
    }

    private static void refuse(HttpResponse reply, RequestFailure failure) throws IOException {
        reply.disconnect();
        throw failure;
    }
}

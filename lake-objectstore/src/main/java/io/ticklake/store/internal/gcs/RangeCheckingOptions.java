package io.ticklake.store.internal.gcs;

import com.google.api.client.http.HttpRequestInitializer;
import com.google.api.client.http.HttpResponse;
import com.google.cloud.ServiceOptions;
import com.google.cloud.http.HttpTransportOptions;
import io.ticklake.store.internal.bucket.RangeHeaders;
import java.io.IOException;

/** A client's transport, made to refuse a reply that ignores its range. The SDK shows its callers no headers. */
final class RangeCheckingOptions extends HttpTransportOptions {
    private static final long serialVersionUID = 1L;

    private final HttpTransportOptions original;

    RangeCheckingOptions(HttpTransportOptions original) {
        super(original.toBuilder());
        this.original = original;
    }

    @Override
    public HttpRequestInitializer getHttpRequestInitializer(ServiceOptions<?, ?> options) {
        HttpRequestInitializer initializer = original.getHttpRequestInitializer(options);
        return request -> {
            initializer.initialize(request);
            var earlier = request.getResponseInterceptor();
            request.setResponseInterceptor(reply -> {
                if (earlier != null) {
                    earlier.interceptResponse(reply);
                }
                check(reply);
            });
        };
    }

    private static void check(HttpResponse reply) throws IOException {
        String range = reply.getRequest().getHeaders().getRange();
        if (reply.isSuccessStatusCode()
                && RangeHeaders.disagree(range, reply.getHeaders().getContentRange())) {
            reply.disconnect();
            throw RangeHeaders.ignored();
        }
    }
}

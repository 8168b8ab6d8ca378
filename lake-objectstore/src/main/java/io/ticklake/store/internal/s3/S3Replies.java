package io.ticklake.store.internal.s3;

import io.ticklake.store.internal.bucket.RequestFailure;
import java.util.Locale;
import software.amazon.awssdk.core.SdkResponse;
import software.amazon.awssdk.http.SdkHttpResponse;

/** Tells the store's replies from a gateway's by their headers. The SDK takes any 200 for success, whoever sent it. */
final class S3Replies {
    private S3Replies() {}

    /** The reply to a put of an object or a part has an ETag and no body. A web server's page may have an ETag too. */
    static void requireStored(SdkResponse reply) {
        SdkHttpResponse http = reply.sdkHttpResponse();
        boolean hasBody = http.firstMatchingHeader("Content-Length")
                .map(length -> !length.equals("0"))
                .orElse(isHtml(http));
        RequestFailure.requireGenuine(http.firstMatchingHeader("ETag").isPresent() && !hasBody);
    }

    /** A download has an ETag and a time. So has a web server's page, but only an object named as one is HTML. */
    static boolean isObject(SdkResponse reply, String name) {
        SdkHttpResponse http = reply.sdkHttpResponse();
        return http.firstMatchingHeader("ETag").isPresent()
                && http.firstMatchingHeader("Last-Modified").isPresent()
                && (!isHtml(http) || name.matches("(?is).*\\.html?"));
    }

    private static boolean isHtml(SdkHttpResponse reply) {
        return reply.firstMatchingHeader("Content-Type")
                .filter(type -> type.toLowerCase(Locale.ROOT).startsWith("text/html"))
                .isPresent();
    }
}

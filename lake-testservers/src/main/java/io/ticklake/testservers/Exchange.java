package io.ticklake.testservers;

import org.jspecify.annotations.Nullable;

/**
 * A request that reached the proxy, as a meter should count it.
 *
 * @param payloadBytes the bytes of an object that the request carried, or that its reply delivered
 */
public record Exchange(Kind kind, String path, long payloadBytes) {
    /** How a request is billed. */
    public enum Kind {
        GET,
        PUT,
        LIST,
        DELETE;

        /** The kind of an S3 or GCS request. */
        public static Kind of(HttpMessage request) {
            if (request.method().equals("DELETE")
                    || request.parameter("delete") != null
                    || request.path().startsWith("/batch/")) {
                return DELETE;
            }
            if (request.method().equals("PUT") || request.method().equals("POST")) {
                return PUT;
            }
            return request.parameter("list-type") != null || request.path().matches("/storage/v1/b/[^/]+/o")
                    ? LIST
                    : GET;
        }
    }

    static Exchange of(HttpMessage request, @Nullable HttpMessage reply) {
        Kind kind = Kind.of(request);
        if (kind == Kind.GET) {
            return new Exchange(
                    kind, request.path(), reply != null && reply.status() / 100 == 2 ? reply.body().length : 0);
        }
        if ("multipart".equals(request.parameter("uploadType"))) {
            FakeGcs.SmallUpload upload = FakeGcs.SmallUpload.of(request);
            return new Exchange(kind, request.path() + "/" + upload.name(), upload.content().length);
        }
        String decodedLength = request.header("x-amz-decoded-content-length");
        long sent = decodedLength.isEmpty() ? request.body().length : Long.parseLong(decodedLength);
        return new Exchange(kind, request.path(), request.method().equals("PUT") ? sent : 0);
    }
}

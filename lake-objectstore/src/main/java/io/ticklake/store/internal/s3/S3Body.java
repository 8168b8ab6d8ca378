package io.ticklake.store.internal.s3;

import io.ticklake.store.internal.bucket.RangeHeaders;
import io.ticklake.store.internal.bucket.RequestFailure;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A reply's body, with the SDK's unchecked failures (an interrupt, a wrong checksum) made ours. */
final class S3Body extends FilterInputStream {
    private static final int RANGE_NOT_SATISFIABLE = 416;

    private final Map<String, String> metadata;

    private S3Body(InputStream body, Map<String, String> metadata) {
        super(body);
        this.metadata = metadata;
    }

    /** Makes one attempt. A range that starts past the object's end gives no bytes. */
    static S3Body request(S3Client client, GetObjectRequest.Builder wanted) {
        GetObjectRequest request = wanted.overrideConfiguration(S3Requests.ONCE).build();
        return S3Requests.send(() -> {
            ResponseInputStream<GetObjectResponse> body;
            try {
                body = client.getObject(request);
            } catch (S3Exception e) {
                if (e.statusCode() == RANGE_NOT_SATISFIABLE) {
                    return new S3Body(InputStream.nullInputStream(), Map.of());
                }
                throw e;
            }
            boolean genuine = S3Replies.isObject(body.response(), request.key());
            if (!genuine
                    || RangeHeaders.disagree(request.range(), body.response().contentRange())) {
                body.abort();
                throw genuine ? RangeHeaders.ignored() : RequestFailure.malformed();
            }
            return new S3Body(body, body.response().metadata());
        });
    }

    /** What the object's writer stored with it. */
    Map<String, String> metadata() {
        return metadata;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        try {
            return in.read(target, offset, length);
        } catch (SdkException e) {
            throw S3Requests.failure(e);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            in.close();
        } catch (SdkException e) {
            throw new IOException(e);
        }
    }
}

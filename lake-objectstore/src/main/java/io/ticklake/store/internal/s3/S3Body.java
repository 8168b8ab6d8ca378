package io.ticklake.store.internal.s3;

import java.io.FilterInputStream;
import java.io.IOException;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** A reply's body, with the SDK's unchecked failures (an interrupt, a wrong checksum) made ours. */
final class S3Body extends FilterInputStream {
    S3Body(ResponseInputStream<GetObjectResponse> body) {
        super(body);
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

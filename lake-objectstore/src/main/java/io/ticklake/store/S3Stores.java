package io.ticklake.store;

import io.ticklake.store.internal.bucket.BucketLocation;
import io.ticklake.store.internal.bucket.BucketStore;
import io.ticklake.store.internal.bucket.Patience;
import io.ticklake.store.internal.s3.S3Bucket;
import software.amazon.awssdk.services.s3.S3Client;

/** Opens a store over your own S3 client. This is apart from {@link Stores}, which works without the SDK. */
public final class S3Stores {
    private S3Stores() {}

    /**
     * The store at {@code s3://bucket/prefix}. It makes its own retries in place of the client's, so that it can count
     * them, and it leaves the client open.
     */
    public static ObjectStore open(String location, S3Client client) {
        BucketLocation parsed = BucketLocation.parse(location).requireScheme("s3");
        return new BucketStore(parsed, S3Bucket.borrowing(client, parsed.bucket()), Patience.DEFAULT);
    }
}

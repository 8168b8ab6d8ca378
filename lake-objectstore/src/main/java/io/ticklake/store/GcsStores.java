package io.ticklake.store;

import com.google.cloud.storage.Storage;
import io.ticklake.store.internal.bucket.BucketLocation;
import io.ticklake.store.internal.bucket.BucketStore;
import io.ticklake.store.internal.bucket.Patience;
import io.ticklake.store.internal.gcs.GcsBucket;

/** Opens a store over your own GCS client. This is apart from {@link Stores}, which works without the SDK. */
public final class GcsStores {
    private GcsStores() {}

    /**
     * The store at {@code gs://bucket/prefix}, with the credentials, host and transport of an HTTP client. It makes its
     * own retries in place of the client's, so that it can count them, and it leaves the client open.
     */
    public static ObjectStore open(String location, Storage client) {
        BucketLocation parsed = BucketLocation.parse(location).requireScheme("gs");
        return new BucketStore(parsed, GcsBucket.borrowing(client, parsed.bucket()), Patience.DEFAULT);
    }
}

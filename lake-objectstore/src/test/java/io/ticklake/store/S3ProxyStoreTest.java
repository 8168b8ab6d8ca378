package io.ticklake.store;

import io.ticklake.testservers.TestBucket;

class S3ProxyStoreTest extends S3Contract {
    @Override
    TestBucket startBucket() {
        return TestBucket.onS3Proxy();
    }
}

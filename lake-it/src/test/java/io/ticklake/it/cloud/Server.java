package io.ticklake.it.cloud;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ticklake.testservers.TestBucket;

/** The servers that whole lakes are tested on. */
enum Server {
    S3PROXY,
    MINIO,
    GCS;

    /** A new bucket. Without a MinIO, the test that asks for one is skipped. */
    TestBucket start() {
        return switch (this) {
            case S3PROXY -> TestBucket.onS3Proxy();
            case GCS -> TestBucket.onFakeGcs();
            case MINIO -> {
                assumeTrue(System.getenv(TestBucket.MINIO_VARIABLE) != null, "Needs MinIO, which .ci/run starts");
                yield TestBucket.onMinio();
            }
        };
    }
}

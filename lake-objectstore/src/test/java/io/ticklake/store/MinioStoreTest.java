package io.ticklake.store;

import io.ticklake.testservers.TestBucket;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(
        named = TestBucket.MINIO_VARIABLE,
        matches = ".+",
        disabledReason = "Needs MinIO, which .ci/run starts")
class MinioStoreTest extends S3Contract {
    @Override
    TestBucket startBucket() {
        return TestBucket.onMinio();
    }
}

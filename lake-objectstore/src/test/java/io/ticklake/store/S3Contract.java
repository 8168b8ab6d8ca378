package io.ticklake.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Meter;
import io.ticklake.store.internal.bucket.Bucket;
import io.ticklake.testservers.Exchange.Kind;
import io.ticklake.testservers.Fault;
import io.ticklake.testservers.HttpMessage;
import io.ticklake.testservers.TestBucket;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** What is particular to S3, on every S3 server. */
abstract class S3Contract extends BucketContract {
    private S3Client directClient() {
        return TestBucket.s3Client(bucket.directEndpoint(), TestBucket.SECRET_KEY);
    }

    @Test
    void racingProcessesHaveOneWinnerForEachKey() throws Exception {
        try (ObjectStore direct = open(location, bucket.directEndpoint())) {
            PutRacer.assertOneWinnerEach(direct, location, TestBucket.environment(bucket.directEndpoint()), 40);
        }
    }

    @Test
    void aUsersClientIsCountedExactlyAndLeftOpen() {
        try (S3Client client = TestBucket.s3Client(proxy.endpoint(), TestBucket.SECRET_KEY)) {
            write("k", random(9));
            proxy.inject(Fault.error(503, "SlowDown"), 1, Kind.GET, "");
            for (int i = 0; i < 2; i++) {
                try (ObjectStore own = S3Stores.open(location, client)) {
                    assertThat(own.get("k", meter)).isEqualTo(random(9));
                }
            }
        }
    }

    @Test
    void aWrongSecretIsDeniedByTheServerItself() {
        try (S3Client client = TestBucket.s3Client(bucket.directEndpoint(), "wrong-secret");
                ObjectStore own = S3Stores.open(location, client)) {
            assertThatThrownBy(() -> own.get("k", new Meter()))
                    .hasMessageContainingAll("access was denied", "SignatureDoesNotMatch")
                    .hasMessageNotContainingAny("wrong-secret", TestBucket.ACCESS_KEY);
        }
    }

    @Test
    void aCancelledUploadLeavesNoPartsToPayFor() {
        try (Upload upload = store.upload("cancelled", meter)) {
            upload.write(new byte[Bucket.PART_BYTES + 1], 0, Bucket.PART_BYTES + 1);
            assertThat(unfinishedUploads()).contains(store.locate("cancelled"));
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).isTrue();
        assertThat(unfinishedUploads()).doesNotContain(store.locate("cancelled"));
    }

    private List<String> unfinishedUploads() {
        try (S3Client client = directClient()) {
            return client.listMultipartUploads(request -> request.bucket(bucket.name())).uploads().stream()
                    .map(upload -> "s3://" + bucket.name() + "/" + upload.key())
                    .toList();
        }
    }

    @Test
    void folderMarkersOfOtherToolsAreNoObjects() {
        try (S3Client client = directClient()) {
            String marker = URI.create(location).getPath().substring(1) + "/empty/";
            client.putObject(request -> request.bucket(bucket.name()).key(marker), RequestBody.empty());
        }
        assertThat(keys("", "")).isEmpty();
    }

    @Test
    void aDeleteThatFailsInsideASuccessfulReplyIsReported() {
        String reply = "<DeleteResult><Error><Key>k</Key><Code>AccessDenied</Code></Error></DeleteResult>";
        proxy.inject((request, server) -> HttpMessage.reply(200, "application/xml", reply), 1, Kind.DELETE, "");
        assertThatThrownBy(() -> store.delete(List.of("k"), meter)).hasMessageContaining("access was denied");
    }

    @Test
    void aBucketInAnotherRegionSaysWhatToSet() {
        proxy.inject(Fault.error(301, "PermanentRedirect"), 1, Kind.GET, "");
        assertThatThrownBy(() -> store.get("k", meter)).hasMessageContaining("set AWS_REGION");
    }

    @Test
    void anotherRedirectIsNotBlamedOnTheRegion() {
        proxy.inject((request, server) -> HttpMessage.reply(302), 1, Kind.GET, "");

        assertThatThrownBy(() -> store.get("k", meter))
                .hasMessageContaining("HTTP 302")
                .hasMessageNotContaining("region");
    }
}

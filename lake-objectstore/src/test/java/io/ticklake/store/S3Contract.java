package io.ticklake.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Meter;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.internal.bucket.Bucket;
import io.ticklake.testservers.Exchange.Kind;
import io.ticklake.testservers.Fault;
import io.ticklake.testservers.GatewayPage;
import io.ticklake.testservers.HttpMessage;
import io.ticklake.testservers.TestBucket;
import java.net.URI;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.awscore.internal.AwsErrorCode;
import software.amazon.awssdk.core.SdkGlobalTime;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.utils.DateUtils;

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

    @Test
    void aBulkDeleteCountsOnlyForTheKeysThatItsReplyNames() {
        write("a", random(1));
        write("b", random(1));
        String reply = "<DeleteResult><Deleted><Key>a</Key></Deleted></DeleteResult>";
        proxy.inject((request, server) -> HttpMessage.reply(200, "application/xml", reply), 1, Kind.DELETE, "");

        store.delete(List.of("a", "b"), meter);

        assertThat(keys("", "")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ServiceUnavailable", "InternalError", "SlowDown", "Throttling", "OperationAborted"})
    void aKeyThatCannotBeDeletedJustNowIsTriedAgain(String code) {
        write("k", random(1));
        String reply = "<DeleteResult><Error><Key>k</Key><Code>" + code + "</Code></Error></DeleteResult>";
        proxy.inject((request, server) -> HttpMessage.reply(200, "application/xml", reply), 1, Kind.DELETE, "");

        store.delete(List.of("k"), meter);

        assertThat(keys("", "")).isEmpty();
    }

    @Test
    void aGatewaysPageIsNoCancellationOfAnUpload() {
        try (Upload upload = store.upload("cancelled", meter)) {
            upload.write(new byte[Bucket.PART_BYTES + 1], 0, Bucket.PART_BYTES + 1);
            proxy.inject(GatewayPage.EMPTY, 1, Kind.DELETE, "");
            proxy.inject(GatewayPage.NO_ROUTE, 1, Kind.DELETE, "");
        }
        assertThat(unfinishedUploads()).doesNotContain(store.locate("cancelled"));
    }

    @Test
    void aGatewaysPageDoesNotHideThatAnUploadWasCompleted() {
        try (Upload upload = store.upload("large", meter)) {
            upload.write(new byte[Bucket.PART_BYTES + 1], 0, Bucket.PART_BYTES + 1);
            proxy.inject((request, server) -> server.send(request), 1, Kind.PUT, "");
            proxy.inject(Fault.LOST_REPLY, 1, Kind.PUT, "");
            proxy.inject(Fault.error(404, "NoSuchUpload"), 3, Kind.PUT, "");
            proxy.inject(GatewayPage.EMPTY, 1, Kind.GET, "");
            proxy.inject(GatewayPage.NO_ROUTE, 1, Kind.GET, "");
            upload.finish();
        }
        assertThat(keys("", "")).containsExactly("large");
        store.delete(List.of("large"), meter);
    }

    /** The SDK's own tables, so that a code which a later version adds is noticed. */
    static Stream<String> codesThatTheSdkRetries() {
        return Stream.of(
                        AwsErrorCode.THROTTLING_ERROR_CODES,
                        AwsErrorCode.RETRYABLE_ERROR_CODES,
                        AwsErrorCode.DEFINITE_CLOCK_SKEW_ERROR_CODES)
                .flatMap(Set::stream)
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("codesThatTheSdkRetries")
    void whatTheSdkWouldRetryIsRetried(String code) {
        proxy.inject(Fault.error(400, code), 1, Kind.LIST, "");

        assertThat(keys("", "")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"RequestTimeTooSkewed", "SignatureDoesNotMatch"})
    void aRequestThatAWrongClockSpoilsIsSignedAgainWithTheServersTime(String code) {
        ZonedDateTime there = ZonedDateTime.now(ZoneOffset.UTC).plusYears(1).withDayOfYear(100);
        Fault picky = (request, server) -> request.header("X-Amz-Date").startsWith("" + there.getYear())
                ? Fault.error(404, "NoSuchKey").apply(request, server)
                : Fault.error(403, code)
                        .apply(request, server)
                        .withHeader("Date", DateUtils.formatRfc822Date(there.toInstant()));
        proxy.inject(picky, 2, Kind.GET, "");

        try {
            assertThatThrownBy(() -> store.get("k", meter)).isInstanceOf(NotFoundException.class);
        } finally {
            SdkGlobalTime.setGlobalTimeOffset(0); // Every later client of this JVM would start with the correction.
        }
    }

    @ParameterizedTest
    @CsvSource({
        "403,InvalidObjectState,restore-object",
        "400,KMS.DisabledException,HTTP 400 KMS.DisabledException",
        "404,NoSuchAccessPoint,HTTP 404 NoSuchAccessPoint"
    })
    void aRefusedReadGivesItsTrueCause(int status, String code, String cause) {
        proxy.inject(Fault.error(status, code), 1, Kind.GET, "");

        assertThatThrownBy(() -> store.get("k", meter))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("credentials");
    }

    @Test
    void aServerThatListsAFolderOutOfOrderIsRefused() {
        String prefix = URI.create(location).getPath().substring(1);
        String entry = "<Contents><Key>" + prefix
                + "/%s</Key><Size>1</Size><LastModified>2025-03-14T13:30:00Z</LastModified></Contents>";
        String reply = "<ListBucketResult><IsTruncated>false</IsTruncated>" + entry.formatted("log/2")
                + entry.formatted("log/1") + "</ListBucketResult>";
        proxy.inject((request, server) -> HttpMessage.reply(200, "application/xml", reply), 1, Kind.LIST, "");

        assertThatThrownBy(() -> keys("", ""))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("in order");
    }
}

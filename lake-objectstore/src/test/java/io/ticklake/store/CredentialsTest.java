package io.ticklake.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.OAuth2Credentials;
import com.google.auth.oauth2.OAuth2CredentialsWithRefresh;
import io.ticklake.Meter;
import io.ticklake.error.StorageException;
import io.ticklake.testservers.Exchange.Kind;
import io.ticklake.testservers.Fault;
import io.ticklake.testservers.TestBucket;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Date;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.ProcessCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** Credentials that cannot be had stop a request before it is sent, so its outcome is known and its cause is named. */
class CredentialsTest {
    private static final AwsCredentials KEYS = AwsBasicCredentials.create(TestBucket.ACCESS_KEY, TestBucket.SECRET_KEY);

    private static TestBucket s3;
    private static TestBucket gcs;

    private final Meter meter = new Meter();

    @BeforeAll
    static void start() {
        s3 = TestBucket.onS3Proxy();
        gcs = TestBucket.onFakeGcs();
    }

    @AfterAll
    static void stop() {
        s3.close();
        gcs.close();
    }

    @BeforeEach
    void forgetRequests() {
        s3.proxy().reset();
        gcs.proxy().reset();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aCredentialProcessThatFailsIsNamedAndNotQuoted(@TempDir Path folder) throws IOException {
        Path output = Files.writeString(
                folder.resolve("output"), """
                {"Version": 1, "AccessKeyId": "%s", "SecretAccessKey": "%s"}
                """.formatted(TestBucket.ACCESS_KEY, TestBucket.SECRET_KEY));
        // A new provider each time, so that the test need not wait for the keys to expire.
        AwsCredentialsProvider process = () -> ProcessCredentialsProvider.builder()
                .command(List.of("sh", "-c", "echo hunter2 >&2; cat " + output))
                .build()
                .resolveCredentials();
        try (S3Client running = client(AwsCredentialsProviderChain.of(process));
                S3Client starting = client(AwsCredentialsProviderChain.of(process))) {
            ObjectStore store = S3Stores.open(s3.newLocation(), running);
            assertThat(store.putIfAbsent("first", new byte[1], meter)).isEqualTo(PutOutcome.CREATED);
            Files.delete(output);

            assertNothingIsSent(s3, store, "credential_process failed");
            assertNothingIsSent(s3, S3Stores.open(s3.newLocation(), starting), "credential_process failed");
        }
    }

    /** As the SDK's modules sso, ssooidc, signin and sts throw them. */
    static Stream<RuntimeException> expiredSignIns() {
        return Stream.of(
                SdkClientException.create("Token is expired"),
                SdkClientException.create("Unable to load SSO token"),
                SdkClientException.create("Invalid token expiration time. You must re-authenticate."),
                SdkClientException.create("Your session has expired. Please reauthenticate."),
                ofTokenService(401, "UnauthorizedException"),
                ofTokenService(400, "ExpiredTokenException"));
    }

    @ParameterizedTest
    @MethodSource("expiredSignIns")
    void aSignInThatExpiresBetweenTwoCommitsLeavesNoOutcomeUnknown(RuntimeException expiry) {
        AtomicReference<RuntimeException> failure = new AtomicReference<>();
        try (S3Client client = client(() -> keysUnless(failure.get()))) {
            ObjectStore store = S3Stores.open(s3.newLocation(), client);
            store.putIfAbsent("first", new byte[1], meter);
            failure.set(expiry);

            assertNothingIsSent(s3, store, "sign in again");
        }
    }

    @Test
    void aTokenServiceThatIsDownOrBusyIsAskedAgain() {
        Queue<RuntimeException> failures = new ArrayDeque<>(List.of(
                ofTokenService(400, "Throttling"),
                ofTokenService(503, "ServiceUnavailable"),
                SdkClientException.create("Unable to execute HTTP request", new ConnectException())));
        try (S3Client client = client(() -> keysUnless(failures.poll()))) {
            assertThat(S3Stores.open(s3.newLocation(), client).putIfAbsent("k", new byte[1], meter))
                    .isEqualTo(PutOutcome.CREATED);
        }
    }

    @Test
    void keysThatTheServerFindsExpiredAreCalledSo() {
        s3.proxy().inject(Fault.error(400, "ExpiredToken"), 1, Kind.GET, "");
        try (S3Client client = client(() -> KEYS)) {
            assertThatThrownBy(() -> S3Stores.open(s3.newLocation(), client).get("k", meter))
                    .hasMessageContainingAll("expired", "sign in again");
        }
    }

    @Test
    void aGoogleTokenThatCannotBeRenewedLeavesNoOutcomeUnknown() {
        AtomicReference<IOException> failure = new AtomicReference<>();
        OAuth2Credentials renewed = OAuth2CredentialsWithRefresh.newBuilder()
                .setRefreshHandler(() -> {
                    if (failure.get() != null) {
                        throw failure.get();
                    }
                    return new AccessToken("spent at once", new Date(0));
                })
                .build();
        ObjectStore store = GcsStores.open(
                gcs.newLocation(), GcsStoreTest.client(gcs.proxy().endpoint(), renewed));
        store.putIfAbsent("first", new byte[1], meter);
        failure.set(new IOException("invalid_grant for hunter2"));

        assertNothingIsSent(gcs, store, "no access token");
    }

    @Test
    void aFixedGoogleTokenThatTheServerRefusesIsNotSentAgain() {
        OAuth2Credentials fixed = OAuth2Credentials.create(new AccessToken("hunter2", null));
        ObjectStore store = GcsStores.open(
                gcs.newLocation(), GcsStoreTest.client(gcs.proxy().endpoint(), fixed));
        gcs.proxy().inject(Fault.error(401, "authError"), 1, Kind.LIST, "");

        assertThatThrownBy(() -> store.listFolders("", meter))
                .hasMessageContaining("no access token")
                .hasMessageNotContaining("hunter2");
    }

    private void assertNothingIsSent(TestBucket bucket, ObjectStore store, String cause) {
        bucket.proxy().reset();
        BucketContract.everyRequest(store, meter)
                .forEach(request -> assertThatThrownBy(request::run)
                        .isInstanceOfSatisfying(
                                StorageException.class,
                                e -> assertThat(e.isRetryable()).isFalse())
                        .hasMessageContainingAll(store.locate(""), "no usable credentials", cause)
                        .hasMessageNotContaining("hunter2")
                        .hasNoCause());
        assertThat(bucket.proxy().seen()).isEmpty();
    }

    private static AwsCredentials keysUnless(RuntimeException failure) {
        if (failure != null) {
            throw failure;
        }
        return KEYS;
    }

    private static RuntimeException ofTokenService(int status, String code) {
        return AwsServiceException.builder()
                .statusCode(status)
                .awsErrorDetails(AwsErrorDetails.builder()
                        .errorCode(code)
                        .errorMessage("hunter2")
                        .build())
                .build();
    }

    private static S3Client client(AwsCredentialsProvider credentials) {
        return S3Client.builder()
                .endpointOverride(s3.proxy().endpoint())
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(credentials)
                .build();
    }
}

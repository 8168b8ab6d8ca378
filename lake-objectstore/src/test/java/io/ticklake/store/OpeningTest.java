package io.ticklake.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Meter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.internal.bucket.BucketLocation;
import io.ticklake.store.internal.bucket.Patience;
import io.ticklake.store.internal.bucket.RequestFailure;
import io.ticklake.store.internal.cloud.Clouds;
import io.ticklake.testservers.JavaProcess;
import io.ticklake.testservers.TestBucket;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ConnectionRequestTimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Locations, servers and class paths that cannot work each get one clear message. */
class OpeningTest {
    private final Meter meter = new Meter();

    @ParameterizedTest
    @CsvSource({
        "s3://ticks,s3://ticks/k",
        "S3://ticks/a b/%41/,s3://ticks/a b/%41/k",
        "gs://my_ticks.eu//a/b//,gs://my_ticks.eu/a/b/k"
    })
    void aBucketsFolderIsTakenAsTyped(String location, String keyUri) {
        assertThat(BucketLocation.parse(location).locate("k")).isEqualTo(keyUri);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "s3://",
                "s3:///lake",
                "s3:/ticks/lake",
                "gs://ticks/a/../b",
                "s3a://ticks",
                "file://host/a",
                "s3://key:hunter2@ticks/a"
            })
    void aMalformedLocationIsRefusedAndNeverBecomesALocalFolder(String location) {
        assertThatThrownBy(() -> Stores.open(location))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3://ticks--use1-az4--x-s3/lake", "s3://access-point--use1-az4--xa-s3/lake"})
    void aDirectoryBucketIsRefusedByName(String location) {
        assertThatThrownBy(() -> BucketLocation.parse(location)).hasMessageContaining("directory bucket");
    }

    @Test
    void aConnectionThatWasNeverMadeCarriedNoRequest() {
        assertThat(List.of(
                        new org.apache.hc.client5.http.ConnectTimeoutException("S3's client"),
                        new org.apache.http.conn.ConnectTimeoutException("Google's client"),
                        new ConnectionRequestTimeoutException("S3's client has none free")))
                .extracting(timeout -> RequestFailure.ofTransport(new RuntimeException(timeout))
                        .kind())
                .containsOnly(RequestFailure.Kind.UNREACHABLE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:9000", "http://key:hunter2@127.0.0.1", "ftp://127.0.0.1"})
    void aMalformedEndpointIsRefusedWithoutBeingRepeated(String endpoint) {
        assertThatThrownBy(() -> Stores.open("s3://ticks", URI.create(endpoint)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "gs"})
    void aServerThatIgnoresTheConditionIsRefusedBeforeTheFirstCommit(String scheme) {
        try (TestBucket careless = scheme.equals("s3") ? TestBucket.onCarelessS3() : TestBucket.onCarelessGcs();
                ObjectStore store =
                        Stores.open(careless.newLocation(), careless.proxy().endpoint())) {
            for (int i = 0; i < 2; i++) {
                assertThatThrownBy(() -> store.putIfAbsent("log/0", new byte[1], meter))
                        .isInstanceOf(UnsupportedFeatureException.class)
                        .hasMessageContaining("ignores the put-if-absent condition");
            }
            assertThat(store.list("", "", meter)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3://ticks", "gs://ticks"})
    void aDeadEndpointIsNamed(String location) throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress("127.0.0.1", 0));
            URI endpoint = URI.create("http://127.0.0.1:" + notListening.getLocalPort());
            try (ObjectStore store = BucketContract.open(location, endpoint)) {
                BucketContract.everyRequest(store, meter)
                        .forEach(request -> assertThatThrownBy(request::run)
                                .isInstanceOf(StorageException.class)
                                .hasMessageContainingAll(location, endpoint + " cannot be reached"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3://ticks", "gs://ticks"})
    void aSilentServerIsGivenUpAtTheDeadline(String location) throws IOException {
        Patience patience = new Patience(100, Duration.ofMillis(1), Duration.ofMillis(150), Duration.ofMillis(100));
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
                ObjectStore store = Clouds.open(
                        BucketLocation.parse(location),
                        URI.create("http://127.0.0.1:" + silent.getLocalPort()),
                        patience)) {
            assertThatThrownBy(() -> store.get("k", meter))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("timed out");
            assertThat(meter.usage().gets()).isEqualTo(2);
        }
    }

    @Test
    void withoutAnSdkLocalStoresWorkAndBucketsNameWhatToAdd(@TempDir Path folder) throws Exception {
        String withoutSdks = Stream.of(usersClassPath().split(File.pathSeparator))
                .filter(entry -> !entry.contains("awssdk") && !entry.contains("google"))
                .collect(Collectors.joining(File.pathSeparator));
        try (JavaProcess process =
                new JavaProcess(withoutSdks, Commit.class, Map.of(), folder.toString(), "s3://ticks", "gs://ticks")) {
            assertThat(process.awaitOutput().lines())
                    .satisfiesExactly(
                            local -> assertThat(local).isEqualTo("CREATED"),
                            s3 -> assertThat(s3)
                                    .contains(
                                            "add software.amazon.awssdk:s3 and software.amazon.awssdk:apache5-client"),
                            gcs -> assertThat(gcs).contains("add com.google.cloud:google-cloud-storage"));
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void theEnvironmentNamesTheEndpointsAndMissingCredentialsAreExplained(@TempDir Path empty) throws Exception {
        try (TestBucket gcs = TestBucket.onFakeGcs()) {
            Map<String, String> environment =
                    new HashMap<>(TestBucket.environment(gcs.proxy().endpoint()));
            environment.keySet().removeAll(List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_REGION"));
            environment.put("AWS_CONFIG_FILE", empty.resolve("config").toString());
            environment.put(
                    "AWS_SHARED_CREDENTIALS_FILE", empty.resolve("credentials").toString());
            try (JavaProcess process =
                    new JavaProcess(usersClassPath(), Commit.class, environment, gcs.newLocation(), "s3://ticks")) {
                assertThat(process.awaitOutput().lines())
                        .satisfiesExactly(
                                emulated -> assertThat(emulated).isEqualTo("CREATED"),
                                s3 -> assertThat(s3).contains("no usable credentials", "AWS_ACCESS_KEY_ID"));
            }
        }
    }

    /** What the module declares for run time, and the classes of these tests. */
    private static String usersClassPath() throws IOException {
        return String.join(
                File.pathSeparator,
                Files.readString(Path.of("target/runtime-classpath.txt")),
                "target/classes",
                "target/test-classes");
    }

    /** Puts one object at each location, and prints the outcome or the error. */
    static final class Commit {
        public static void main(String[] locations) {
            for (String location : locations) {
                try (ObjectStore store = Stores.open(location)) {
                    System.out.println(store.putIfAbsent("k", new byte[1], new Meter()));
                } catch (TickLakeException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }
}

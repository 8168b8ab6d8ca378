package io.ticklake.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.auth.Credentials;
import com.google.cloud.NoCredentials;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import io.ticklake.Meter;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.testservers.Exchange.Kind;
import io.ticklake.testservers.Fault;
import io.ticklake.testservers.TestBucket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GcsStoreTest extends BucketContract {
    @Override
    TestBucket startBucket() {
        return TestBucket.onFakeGcs();
    }

    @Test
    void aUsersClientIsCountedExactlyAndLeftOpen() {
        Storage client = client(proxy.endpoint(), NoCredentials.getInstance());
        write("k", random(900));
        proxy.inject(Fault.error(503, "backendError"), 1, Kind.GET, "");
        proxy.inject(Fault.CUT_BODY, 1, Kind.GET, "");
        for (int i = 0; i < 2; i++) {
            try (ObjectStore own = GcsStores.open(location, client)) {
                assertThat(own.get("k", meter)).isEqualTo(random(900));
                assertIgnoredRangeIsRefused(own);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"403,rateLimitExceeded", "403,userRateLimitExceeded", "400,internalError", "408,requestTimeout"})
    void throttlingAndInternalErrorsAreRetriedUnderAnyStatus(int status, String reason) {
        proxy.inject(Fault.error(status, reason), 1, Kind.LIST, "");

        assertThat(keys("", "")).isEmpty();
    }

    /** As {@code gcloud storage cp --gzip-local-all} stores it. Past the proxy, which would count the packed bytes. */
    @Test
    void anObjectThatIsStoredCompressedIsUnpackedWholeAndRefusedInRanges() throws IOException {
        byte[] content = "a tick\n".repeat(1000).getBytes(UTF_8);
        storeCompressed("k", content);
        try (ObjectStore direct = open(location, bucket.directEndpoint())) {
            Meter uncounted = new Meter();
            assertThat(direct.get("k", uncounted)).isEqualTo(content);

            Stream.<Runnable>of(
                            () -> direct.getRange("k", 0, 4, new byte[4], 0, uncounted),
                            () -> direct.getRange("k", content.length - 8, 8, new byte[8], 0, uncounted),
                            () -> direct.getSuffix("k", 8, uncounted))
                    .forEach(read -> assertThatThrownBy(read::run)
                            .isInstanceOf(UnsupportedFeatureException.class)
                            .hasMessageContainingAll(direct.locate("k"), "Content-Encoding: gzip", "upload it again"));
        }
    }

    @Test
    void anObjectThatTheServerHasUnpackedIsNotUnpackedAgain() throws IOException {
        storeCompressed("k", random(900));
        proxy.inject((request, server) -> server.send(request.withoutHeader("Accept-Encoding")), 1, Kind.GET, "");

        assertThat(store.get("k", meter)).isEqualTo(random(900));
    }

    private void storeCompressed(String key, byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(content);
        }
        BlobInfo object = BlobInfo.newBuilder(BlobId.fromGsUtilUri(store.locate(key)))
                .setContentEncoding("gzip")
                .build();
        client(bucket.directEndpoint(), NoCredentials.getInstance())
                .create(object, packed.toByteArray(), Storage.BlobTargetOption.disableGzipContent());
    }

    static Storage client(URI endpoint, Credentials credentials) {
        return StorageOptions.http()
                .setHost(endpoint.toString())
                .setProjectId("test")
                .setCredentials(credentials)
                .build()
                .getService();
    }
}

package io.ticklake.store.internal.cloud;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.internal.bucket.Bucket;
import io.ticklake.store.internal.bucket.BucketLocation;
import io.ticklake.store.internal.bucket.BucketStore;
import io.ticklake.store.internal.bucket.Patience;
import io.ticklake.store.internal.gcs.GcsBucket;
import io.ticklake.store.internal.s3.S3Bucket;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens buckets, touching an SDK's classes only once they are known to be there. */
public final class Clouds {
    private Clouds() {}

    /** Without an endpoint, the environment may name one. */
    public static ObjectStore open(BucketLocation location, @Nullable URI endpoint) {
        return open(location, endpoint, Patience.DEFAULT);
    }

    /** As above, with other limits on waiting. */
    public static ObjectStore open(BucketLocation location, @Nullable URI endpoint, Patience patience) {
        if (endpoint != null) {
            checkEndpoint(endpoint.toString(), "The endpoint");
        }
        Bucket bucket =
                location.scheme().equals("s3") ? s3(location, endpoint, patience) : gcs(location, endpoint, patience);
        return new BucketStore(location, bucket, patience);
    }

    private static Bucket s3(BucketLocation location, @Nullable URI endpoint, Patience patience) {
        requireSdk(
                location,
                "software.amazon.awssdk:s3 and software.amazon.awssdk:apache5-client, version 2.59.7 or later",
                "software.amazon.awssdk.services.s3.S3Client",
                "software.amazon.awssdk.http.apache5.Apache5HttpClient");
        URI server = Optional.ofNullable(endpoint)
                .or(() -> variable("AWS_ENDPOINT_URL_S3").map(url -> checkEndpoint(url, "AWS_ENDPOINT_URL_S3")))
                .or(() -> variable("AWS_ENDPOINT_URL").map(url -> checkEndpoint(url, "AWS_ENDPOINT_URL")))
                .orElse(null);
        return S3Bucket.connect(location.bucket(), server, patience.silence(), paysForS3());
    }

    private static Bucket gcs(BucketLocation location, @Nullable URI endpoint, Patience patience) {
        requireSdk(
                location,
                "com.google.cloud:google-cloud-storage, version 2.78.0 or later, and org.slf4j:jcl-over-slf4j",
                "com.google.cloud.storage.Storage",
                "org.apache.commons.logging.Log");
        URI server = Optional.ofNullable(endpoint)
                .or(() -> variable("STORAGE_EMULATOR_HOST")
                        .map(host ->
                                checkEndpoint(host.contains("://") ? host : "http://" + host, "STORAGE_EMULATOR_HOST")))
                .orElse(null);
        return GcsBucket.connect(
                location.bucket(),
                server,
                patience.silence(),
                variable("GS_USER_PROJECT").orElse(null));
    }

    private static boolean paysForS3() {
        Optional<String> payer = variable("AWS_REQUEST_PAYER");
        if (payer.isPresent() && !payer.get().equalsIgnoreCase("requester")) {
            throw new InvalidInputException("AWS_REQUEST_PAYER must be 'requester', or not set");
        }
        return payer.isPresent();
    }

    private static void requireSdk(BucketLocation location, String coordinates, String... classNames) {
        for (String className : classNames) {
            try {
                Class.forName(className, false, Clouds.class.getClassLoader());
            } catch (ClassNotFoundException | NoClassDefFoundError e) {
                throw new UnsupportedFeatureException(
                        location.locate("") + " needs an SDK that is not on the class path: add " + coordinates, e);
            }
        }
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** The message leaves the value out, because a mistaken one may hold a password. */
    private static URI checkEndpoint(String url, String source) {
        if (!url.matches("https?://([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?(/[\\w./-]*)?")) {
            throw new InvalidInputException(
                    source + " must be a URL such as https://host:9000, with no user name, password or query");
        }
        return URI.create(url.replaceAll("/+$", ""));
    }
}

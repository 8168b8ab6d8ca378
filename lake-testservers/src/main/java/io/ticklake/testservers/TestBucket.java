package io.ticklake.testservers;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.gaul.s3proxy.BlobStores;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A new, empty bucket on a server on loopback, with a {@link FaultProxy} in front of it. */
public final class TestBucket implements AutoCloseable {
    /** The variable that gives a running MinIO's URL. Tests that need one are skipped without it. */
    public static final String MINIO_VARIABLE = "TICKLAKE_MINIO_URL";

    public static final String ACCESS_KEY = "testkey";
    public static final String SECRET_KEY = "testsecret";

    private final String scheme;
    private final String name;
    private final URI server;
    private final AutoCloseable stop;
    private final FaultProxy proxy;

    private TestBucket(String scheme, String name, URI server, AutoCloseable stop) {
        this.scheme = scheme;
        this.name = name;
        this.server = server;
        this.stop = stop;
        this.proxy = new FaultProxy(server);
    }

    /** On S3Proxy, in this process. It checks signatures. */
    public static TestBucket onS3Proxy() {
        return onS3Proxy(AuthenticationType.AWS_V2_OR_V4);
    }

    /** On an S3 server that accepts put-if-absent and overwrites all the same, when reached through the proxy. */
    public static TestBucket onCarelessS3() {
        TestBucket bucket = onS3Proxy(AuthenticationType.NONE);
        bucket.proxy.inject(
                (request, server) -> server.send(request.withoutHeader("If-None-Match")),
                Integer.MAX_VALUE,
                Exchange.Kind.PUT,
                "");
        return bucket;
    }

    /** On the MinIO that {@link #MINIO_VARIABLE} names. */
    public static TestBucket onMinio() {
        return onS3(URI.create(requireNonNull(System.getenv(MINIO_VARIABLE), MINIO_VARIABLE)), () -> {});
    }

    /** On a fake of the GCS JSON API, in this process. */
    public static TestBucket onFakeGcs() {
        return onGcs(true);
    }

    /** On a GCS server that accepts put-if-absent and overwrites all the same. */
    public static TestBucket onCarelessGcs() {
        return onGcs(false);
    }

    public String name() {
        return name;
    }

    /** The location of a folder that no other test uses. */
    public String newLocation() {
        return scheme + "://" + name + "/" + UUID.randomUUID();
    }

    /** The server itself, past the proxy. */
    public URI directEndpoint() {
        return server;
    }

    public FaultProxy proxy() {
        return proxy;
    }

    /** The variables that point another process at an endpoint of this bucket, and at nothing else. */
    public static Map<String, String> environment(URI endpoint) {
        return Map.of(
                "AWS_ENDPOINT_URL",
                endpoint.toString(),
                "STORAGE_EMULATOR_HOST",
                endpoint.getAuthority(),
                "AWS_ACCESS_KEY_ID",
                ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY",
                SECRET_KEY,
                "AWS_REGION",
                "us-east-1",
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "NO_GCE_CHECK",
                "true");
    }

    /** A client of the AWS SDK with nothing of TickLake's in it. */
    public static S3Client s3Client(URI endpoint, String secretKey) {
        return S3Client.builder()
                .endpointOverride(endpoint)
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(ACCESS_KEY, secretKey)))
                .build();
    }

    @Override
    public void close() {
        proxy.close();
        try {
            stop.close();
        } catch (Exception e) {
            throw new IllegalStateException("Could not stop the server at " + server, e);
        }
    }

    private static TestBucket onS3Proxy(AuthenticationType authentication) {
        Properties backend = new Properties();
        backend.setProperty("jclouds.identity", "unused");
        backend.setProperty("jclouds.credential", "unused");
        S3Proxy.Builder builder = S3Proxy.builder()
                .blobStore(BlobStores.create("transient", backend))
                .endpoint(URI.create("http://127.0.0.1:0"));
        if (authentication != AuthenticationType.NONE) {
            builder.awsAuthentication(authentication, ACCESS_KEY, SECRET_KEY);
        }
        S3Proxy s3Proxy = builder.build();
        try {
            s3Proxy.start();
        } catch (Exception e) {
            throw new IllegalStateException("Could not start S3Proxy", e);
        }
        return onS3(URI.create("http://127.0.0.1:" + s3Proxy.getPort()), s3Proxy::stop);
    }

    private static TestBucket onS3(URI server, AutoCloseable stop) {
        String name = "ticks-" + UUID.randomUUID();
        try (S3Client client = s3Client(server, SECRET_KEY)) {
            client.createBucket(request -> request.bucket(name));
        }
        return new TestBucket("s3", name, server, stop);
    }

    private static TestBucket onGcs(boolean obeysConditions) {
        LoopbackServer server = new LoopbackServer(new FakeGcs("ticks", obeysConditions));
        return new TestBucket("gs", "ticks", server.endpoint(), server);
    }
}

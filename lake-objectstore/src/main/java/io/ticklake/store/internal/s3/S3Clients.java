package io.ticklake.store.internal.s3;

import io.ticklake.error.InvalidInputException;
import io.ticklake.store.internal.bucket.Bucket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Builds the client for those who bring none. Only this class needs the apache5 jar. */
final class S3Clients {
    /** Sending to a stalled server never times out by itself. This is ample for one part. */
    private static final Duration LONGEST_ATTEMPT = Duration.ofMinutes(5);

    private S3Clients() {}

    static S3Client create(@Nullable URI endpoint, Duration silence, boolean requesterPays) {
        S3ClientBuilder builder = S3Client.builder()
                .region(region(endpoint))
                .overrideConfiguration(settings -> settings.apiCallAttemptTimeout(LONGEST_ATTEMPT)
                        .headers(requesterPays ? Map.of("x-amz-request-payer", List.of("requester")) : Map.of()))
                .httpClientBuilder(Apache5HttpClient.builder()
                        .maxConnections(Bucket.MAX_CONNECTIONS)
                        .connectionTimeout(silence)
                        .socketTimeout(silence));
        if (endpoint != null) {
            builder.endpointOverride(endpoint).forcePathStyle(true);
        }
        try {
            return builder.build();
        } catch (SdkException | IllegalArgumentException e) {
            throw new InvalidInputException("The AWS settings are not usable: " + e.getMessage(), e);
        }
    }

    /** The region of the machine says nothing about another server's, so EC2 is asked only when S3 itself is meant. */
    private static Region region(@Nullable URI endpoint) {
        AwsRegionProviderChain chain = endpoint == null
                ? new DefaultAwsRegionProviderChain()
                : new AwsRegionProviderChain(new SystemSettingsRegionProvider(), new AwsProfileRegionProvider());
        try {
            return chain.getRegion();
        } catch (SdkException noneIsSet) {
            return Region.US_EAST_1;
        }
    }
}

package io.ticklake.store.internal.gcs;

import com.google.api.client.http.apache.v2.ApacheHttpTransport;
import com.google.api.gax.rpc.FixedHeaderProvider;
import com.google.cloud.ExceptionHandler;
import com.google.cloud.NoCredentials;
import com.google.cloud.ServiceOptions;
import com.google.cloud.http.HttpTransportOptions;
import com.google.cloud.storage.HttpStorageOptions;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import com.google.cloud.storage.StorageRetryStrategy;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.internal.bucket.Bucket;
import java.net.URI;
import java.time.Duration;
import org.apache.http.client.HttpClient;
import org.jspecify.annotations.Nullable;

/** Builds clients that make one request for each call. */
final class GcsClients {
    private GcsClients() {}

    /** The default transport, {@code HttpURLConnection}, repeats some requests by itself, where none can count them. */
    static ApacheHttpTransport transport() {
        HttpClient http = ApacheHttpTransport.newDefaultHttpClientBuilder()
                .setMaxConnTotal(Bucket.MAX_CONNECTIONS)
                .setMaxConnPerRoute(Bucket.MAX_CONNECTIONS)
                .disableContentCompression()
                .build();
        return new ApacheHttpTransport(http);
    }

    static Storage create(
            ApacheHttpTransport transport, @Nullable URI endpoint, Duration silence, @Nullable String payingProject) {
        int silenceMillis = Math.toIntExact(silence.toMillis());
        HttpTransportOptions http = HttpTransportOptions.newBuilder()
                .setHttpTransportFactory(() -> transport)
                .setConnectTimeout(silenceMillis)
                .setReadTimeout(silenceMillis)
                .build();
        // Requests for objects name no project. Without one the SDK would go looking for it.
        HttpStorageOptions.Builder options = StorageOptions.http().setProjectId("unused");
        if (payingProject != null) {
            options.setHeaderProvider(FixedHeaderProvider.create("x-goog-user-project", payingProject));
        }
        if (endpoint != null) {
            options.setHost(endpoint.toString());
            if (endpoint.getScheme().equals("http")) {
                options.setCredentials(NoCredentials.getInstance()); // An emulator. No token travels in the clear.
            }
        }
        return withoutRetries(options, http);
    }

    static Storage copyWithoutRetries(Storage client) {
        if (!(client.getOptions() instanceof HttpStorageOptions options)) {
            throw new UnsupportedFeatureException("The GCS client must use HTTP: build it with StorageOptions.http()");
        }
        return withoutRetries(options.toBuilder(), (HttpTransportOptions) options.getTransportOptions());
    }

    /** The settings stop repeats of a call, and the strategy stops the reopening of a broken download. */
    private static Storage withoutRetries(HttpStorageOptions.Builder options, HttpTransportOptions http) {
        return options.setTransportOptions(new CheckedTransport(http))
                .setRetrySettings(ServiceOptions.getNoRetrySettings())
                .setStorageRetryStrategy(new NeverRetry())
                .build()
                .getService();
    }

    private static final class NeverRetry implements StorageRetryStrategy {
        private static final long serialVersionUID = 1L;

        @Override
        public ExceptionHandler getIdempotentHandler() {
            return ExceptionHandler.newBuilder().abortOn(Exception.class).build();
        }

        @Override
        public ExceptionHandler getNonidempotentHandler() {
            return getIdempotentHandler();
        }
    }
}

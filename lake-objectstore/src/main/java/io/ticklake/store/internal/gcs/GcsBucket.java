package io.ticklake.store.internal.gcs;

import static io.ticklake.store.internal.gcs.GcsRequests.send;

import com.google.api.client.http.apache.v2.ApacheHttpTransport;
import com.google.cloud.ReadChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobSourceOption;
import com.google.cloud.storage.Storage.BlobTargetOption;
import com.google.cloud.storage.StorageBatch;
import com.google.cloud.storage.StorageBatchResult;
import io.ticklake.store.internal.bucket.Bucket;
import io.ticklake.store.internal.bucket.RequestFailure;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A bucket on Google Cloud Storage, through its JSON API. */
public final class GcsBucket implements Bucket {
    private static final Logger LOG = LoggerFactory.getLogger(GcsBucket.class);

    private final Storage client;
    private final String bucket;
    private final GcsListing listing;
    private final @Nullable ApacheHttpTransport ownTransport;

    private GcsBucket(Storage client, String bucket, @Nullable ApacheHttpTransport ownTransport) {
        this.client = client;
        this.bucket = bucket;
        this.listing = new GcsListing(client.getOptions(), bucket);
        this.ownTransport = ownTransport;
    }

    /** With a client of its own, for GCS itself if there is no endpoint. */
    public static Bucket connect(
            String bucket, @Nullable URI endpoint, Duration silence, @Nullable String payingProject) {
        ApacheHttpTransport transport = GcsClients.transport();
        return new GcsBucket(GcsClients.create(transport, endpoint, silence, payingProject), bucket, transport);
    }

    /** With the settings of the caller's client, which stays open. */
    public static Bucket borrowing(Storage client, String bucket) {
        return new GcsBucket(GcsClients.copyWithoutRetries(client), bucket, null);
    }

    @Override
    public String server() {
        return client.getOptions().getHost();
    }

    @Override
    public String credentialsAdvice() {
        return "Set GOOGLE_APPLICATION_CREDENTIALS, or run 'gcloud auth application-default login'";
    }

    @Override
    public InputStream read(String name) {
        // An object that is stored with Content-Encoding: gzip is unpacked, as Google's own tools do.
        return new GcsBody(
                client.reader(bucket, name, BlobSourceOption.shouldReturnRawInputStream(false)), 0, GcsBody.TO_THE_END);
    }

    @Override
    public InputStream readRange(String name, String revision, long offset, int length) {
        ReadChannel channel = revision.isEmpty()
                ? client.reader(bucket, name)
                : client.reader(bucket, name, BlobSourceOption.generationMatch(Long.parseLong(revision)));
        return new GcsBody(channel, offset, offset + length);
    }

    @Override
    public InputStream readSuffix(String name, int length) {
        return new GcsBody(client.reader(bucket, name), -length, GcsBody.TO_THE_END);
    }

    @Override
    public void put(String name, byte[] bytes, int length, boolean onlyIfAbsent) {
        BlobTargetOption[] options = onlyIfAbsent
                ? new BlobTargetOption[] {BlobTargetOption.disableGzipContent(), BlobTargetOption.doesNotExist()}
                : new BlobTargetOption[] {BlobTargetOption.disableGzipContent()};
        Blob stored = send(() -> client.create(BlobInfo.newBuilder(bucket, name).build(), bytes, 0, length, options));
        RequestFailure.requireGenuine(
                name.equals(stored.getName()) && stored.getSize() != null && stored.getSize() == length);
    }

    @Override
    public Parts beginParts(String name) {
        return send(() ->
                new GcsParts(client.writer(BlobInfo.newBuilder(bucket, name).build())));
    }

    @Override
    public Page list(String prefix, String afterName, boolean shallow, @Nullable String token) {
        return listing.page(prefix, afterName, shallow, token);
    }

    @Override
    public int maxDeletesPerRequest() {
        return 100;
    }

    @Override
    public void delete(List<String> names) {
        send(() -> {
            StorageBatch batch = client.batch();
            List<StorageBatchResult<Boolean>> results =
                    names.stream().map(name -> batch.delete(bucket, name)).toList();
            batch.submit();
            // Each object has its own status. A missing one gives false, and one that failed or has no status throws.
            results.forEach(StorageBatchResult::get);
            return true;
        });
    }

    @Override
    public void close() {
        try {
            if (ownTransport != null) {
                ownTransport.shutdown();
            }
        } catch (IOException e) {
            LOG.debug("Could not close the connections to {}", server(), e);
        }
    }
}

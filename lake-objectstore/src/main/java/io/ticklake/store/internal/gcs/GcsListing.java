package io.ticklake.store.internal.gcs;

import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.Objects;
import com.google.api.services.storage.model.StorageObject;
import com.google.cloud.http.HttpTransportOptions;
import com.google.cloud.storage.StorageOptions;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.internal.bucket.Bucket;
import io.ticklake.store.internal.bucket.RequestFailure;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists through the generated client that the SDK wraps. The SDK itself drops a listing's {@code kind}, and so reads any
 * JSON that a gateway sends as an empty folder.
 */
final class GcsListing {
    private static final String FIELDS = "kind,nextPageToken,prefixes,items(name,size,updated,generation)";

    private final Storage api;
    private final String bucket;

    GcsListing(StorageOptions options, String bucket) {
        HttpTransportOptions http = (HttpTransportOptions) options.getTransportOptions();
        this.api = new Storage.Builder(
                        http.getHttpTransportFactory().create(),
                        GsonFactory.getDefaultInstance(),
                        http.getHttpRequestInitializer(options))
                .setRootUrl(options.getHost())
                .setApplicationName(options.getApplicationName())
                .build();
        this.bucket = bucket;
    }

    /** One attempt at {@link Bucket#list}. */
    Bucket.Page page(String prefix, String afterName, boolean shallow, @Nullable String token) {
        return GcsRequests.send(() -> {
            Objects page = api.objects()
                    .list(bucket)
                    .setPrefix(prefix)
                    .setStartOffset(afterName.isEmpty() ? null : afterName)
                    .setDelimiter(shallow ? "/" : null)
                    .setPageToken(token)
                    .setFields(FIELDS)
                    .execute();
            RequestFailure.requireGenuine(
                    "storage#objects".equals(page.getKind()) || page.getItems() != null || page.getPrefixes() != null);
            String next = page.getNextPageToken();
            return new Bucket.Page(
                    page.getItems() == null
                            ? List.of()
                            : page.getItems().stream().map(GcsListing::describe).toList(),
                    page.getPrefixes() == null ? List.of() : page.getPrefixes(),
                    next == null || next.isEmpty() ? null : next);
        });
    }

    private static ObjectInfo describe(StorageObject object) {
        return new ObjectInfo(
                object.getName(),
                object.getSize().longValueExact(),
                Instant.ofEpochMilli(object.getUpdated().getValue()),
                object.getGeneration() == null ? "" : object.getGeneration().toString());
    }
}

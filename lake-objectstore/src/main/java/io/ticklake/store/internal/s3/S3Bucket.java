package io.ticklake.store.internal.s3;

import static io.ticklake.store.internal.s3.S3Requests.ONCE;
import static io.ticklake.store.internal.s3.S3Requests.ONCE_THEN_DISCONNECT;
import static io.ticklake.store.internal.s3.S3Requests.send;

import io.ticklake.store.ObjectInfo;
import io.ticklake.store.internal.bucket.Bucket;
import io.ticklake.store.internal.bucket.RequestFailure;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.DeleteObjectsResponse;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/** A bucket on S3 or a compatible server. */
public final class S3Bucket implements Bucket {
    private final S3Client client;
    private final String bucket;
    private final String server;
    private final boolean ownsClient;

    private S3Bucket(S3Client client, String bucket, String server, boolean ownsClient) {
        this.client = client;
        this.bucket = bucket;
        this.server = server;
        this.ownsClient = ownsClient;
    }

    /** With a client of its own, for S3 itself if there is no endpoint. */
    public static Bucket connect(String bucket, @Nullable URI endpoint, Duration silence, boolean requesterPays) {
        return new S3Bucket(
                S3Clients.create(endpoint, silence, requesterPays), bucket, Objects.toString(endpoint, "S3"), true);
    }

    /** With the caller's client, which stays open. */
    public static Bucket borrowing(S3Client client, String bucket) {
        return new S3Bucket(client, bucket, "the S3 server", false);
    }

    @Override
    public String server() {
        return server;
    }

    @Override
    public String credentialsAdvice() {
        return "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE; or sign in again, with 'aws sso login'"
                + " or 'aws login'. A requester-pays bucket also needs AWS_REQUEST_PAYER=requester";
    }

    @Override
    public InputStream read(String name) {
        return S3Body.request(client, download(name));
    }

    @Override
    public InputStream readRange(String name, String revision, long offset, int length) {
        return S3Body.request(
                client,
                download(name)
                        .range("bytes=" + offset + "-" + (offset + length - 1))
                        .ifMatch(revision.isEmpty() ? null : revision));
    }

    @Override
    public InputStream readSuffix(String name, int length) {
        return S3Body.request(client, download(name).range("bytes=-" + length));
    }

    @Override
    public void put(String name, byte[] bytes, int length, boolean onlyIfAbsent) {
        S3Replies.requireStored(send(() -> client.putObject(
                request -> request.bucket(bucket)
                        .key(name)
                        .ifNoneMatch(onlyIfAbsent ? "*" : null)
                        .overrideConfiguration(onlyIfAbsent ? ONCE_THEN_DISCONNECT : ONCE),
                S3Requests.body(bytes, length))));
    }

    @Override
    public Parts beginParts(String name) {
        return new S3Parts(client, bucket, name);
    }

    @Override
    public Page list(String prefix, String afterName, boolean shallow, @Nullable String token) {
        ListObjectsV2Response page = send(() -> client.listObjectsV2(request -> request.bucket(bucket)
                .prefix(prefix)
                .startAfter(afterName.isEmpty() || token != null ? null : afterName)
                .delimiter(shallow ? "/" : null)
                .continuationToken(token)
                .encodingType(EncodingType.URL)
                .overrideConfiguration(ONCE)));
        // The SDK reads any other page, or none, as an empty listing.
        RequestFailure.requireGenuine(page.isTruncated() != null);
        boolean more = page.isTruncated();
        if (more && page.nextContinuationToken() == null) {
            throw new RequestFailure(Kind.UNSUPPORTED, "ListObjectsV2 with continuation tokens");
        }
        return new Page(
                page.contents().stream()
                        .map(object -> new ObjectInfo(
                                object.key(),
                                object.size(),
                                object.lastModified(),
                                Objects.toString(object.eTag(), "")))
                        .toList(),
                page.commonPrefixes().stream().map(CommonPrefix::prefix).toList(),
                more ? page.nextContinuationToken() : null);
    }

    @Override
    public int maxDeletesPerRequest() {
        return 1000;
    }

    @Override
    public void delete(List<String> names) {
        List<ObjectIdentifier> objects = names.stream()
                .map(name -> ObjectIdentifier.builder().key(name).build())
                .toList();
        // Not quiet, since the SDK reads a gateway's page as a quiet reply with no errors.
        DeleteObjectsResponse reply = send(() -> client.deleteObjects(request ->
                request.bucket(bucket).delete(delete -> delete.objects(objects)).overrideConfiguration(ONCE)));
        // The reply is 200 even when every object failed.
        for (S3Error error : reply.errors()) {
            RequestFailure failure = S3Requests.failure(error);
            if (failure.kind() != Kind.NO_OBJECT) {
                throw failure;
            }
        }
        RequestFailure.requireGenuine(reply.deleted().size() + reply.errors().size() >= names.size());
    }

    @Override
    public void close() {
        if (ownsClient) {
            client.close();
        }
    }

    private GetObjectRequest.Builder download(String name) {
        return GetObjectRequest.builder().bucket(bucket).key(name);
    }
}

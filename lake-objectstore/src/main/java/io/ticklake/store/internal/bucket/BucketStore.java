package io.ticklake.store.internal.bucket;

import io.ticklake.Meter;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.ReadHints;
import io.ticklake.store.Upload;
import io.ticklake.store.internal.GuardedUpload;
import io.ticklake.store.internal.Keys;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A folder of a bucket as a store: everything about S3 and GCS that does not depend on which of them it is. */
public final class BucketStore implements ObjectStore {
    private final BucketLocation location;
    private final Bucket bucket;
    private final Patience patience;
    private final ConditionalPuts conditionalPuts;

    public BucketStore(BucketLocation location, Bucket bucket, Patience patience) {
        this.location = location;
        this.bucket = bucket;
        this.patience = patience;
        this.conditionalPuts = new ConditionalPuts(location, bucket, patience);
    }

    @Override
    public String locate(String key) {
        return location.locate(key);
    }

    @Override
    public byte[] get(String key, Meter meter) {
        String name = location.name(key);
        return read(key, () -> Downloads.readAll(() -> bucket.read(name), meter), meter);
    }

    @Override
    public void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter) {
        readRange(key, "", offset, length, target, targetOffset, meter);
    }

    @Override
    public void getRanges(
            ObjectIdentity object, long[] offsets, int[] lengths, byte[] target, int targetOffset, Meter meter) {
        ObjectInfo listed = object.listed();
        if (listed == null || listed.revision().isEmpty()) {
            ObjectStore.super.getRanges(object, offsets, lengths, target, targetOffset, meter);
            return;
        }
        for (int range = 0, at = targetOffset; range < offsets.length; at += lengths[range++]) {
            readRange(object.key(), listed.revision(), offsets[range], lengths[range], target, at, meter);
        }
    }

    private void readRange(
            String key, String revision, long offset, int length, byte[] target, int targetOffset, Meter meter) {
        Keys.checkRange(this, key, offset, length);
        String name = location.name(key);
        if (length == 0) {
            return;
        }
        ByteBuffer rest = ByteBuffer.wrap(target, targetOffset, length);
        // After a broken reply, the next attempt asks only for what is still missing.
        boolean whole = read(
                key,
                () -> Downloads.fill(
                        () -> bucket.readRange(name, revision, offset + length - rest.remaining(), rest.remaining()),
                        rest,
                        meter),
                meter);
        if (!whole) {
            // It may be short because it is compressed. Only a read within the object tells that, by its own error.
            getSuffix(key, 1, meter);
            throw Keys.tooShort(locate(key), offset, length);
        }
    }

    @Override
    public byte[] getSuffix(String key, int length, Meter meter) {
        Keys.checkRange(this, key, 0, length);
        String name = location.name(key);
        byte[] tail =
                read(key, () -> Downloads.readAll(() -> bucket.readSuffix(name, Math.max(1, length)), meter), meter);
        return tail.length <= length ? tail : Arrays.copyOfRange(tail, tail.length - length, tail.length);
    }

    @Override
    public Upload upload(String key, Meter meter) {
        return new GuardedUpload(
                locate(key), new BucketUpload(bucket, location.name(key), attempts("write", key), meter));
    }

    @Override
    public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
        return conditionalPuts.put(Keys.check(key), content, meter);
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, String afterKey, Meter meter) {
        int rootLength = location.prefix().length();
        return pages(Keys.checkPrefix(prefix), afterKey, false, meter)
                .flatMap(page -> page.objects().stream())
                .map(object -> new ObjectInfo(
                        object.key().substring(rootLength), object.bytes(), object.modified(), object.revision()))
                // Other tools mark folders with empty objects whose names end in '/', and those are no keys.
                .filter(object -> Keys.isValid(object.key()) && !ConditionalPuts.isProbe(object.key()))
                .filter(object -> Keys.ORDER.compare(object.key(), afterKey) > 0);
    }

    @Override
    public List<String> listFolders(String prefix, Meter meter) {
        int parentLength = location.prefix().length() + prefix.length();
        return pages(Keys.checkFolder(prefix), "", true, meter)
                .flatMap(page -> page.folders().stream())
                .map(folder -> folder.substring(parentLength, folder.length() - 1))
                .filter(Keys::isValid)
                .distinct()
                .sorted(Keys.ORDER)
                .toList();
    }

    @Override
    public void delete(Collection<String> keys, Meter meter) {
        List<String> names = keys.stream().map(location::name).distinct().toList();
        int batchSize = bucket.maxDeletesPerRequest();
        for (int from = 0; from < names.size(); from += batchSize) {
            List<String> batch = names.subList(from, Math.min(names.size(), from + batchSize));
            attempts("delete from", "").run(meter::countDelete, () -> bucket.delete(batch));
        }
    }

    @Override
    public ReadHints readHints() {
        return ReadHints.BUCKET;
    }

    @Override
    public void close() {
        bucket.close();
    }

    private Stream<Bucket.Page> pages(String prefix, String afterKey, boolean shallow, Meter meter) {
        String afterName =
                Keys.ORDER.compare(afterKey, prefix) < 0 || afterKey.isEmpty() ? "" : location.prefix() + afterKey;
        Attempts attempts = attempts("list", prefix);
        Spliterator<Bucket.Page> pages = new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
            private Bucket.@Nullable Page last;

            @Override
            public boolean tryAdvance(Consumer<? super Bucket.Page> consumer) {
                String token = last == null ? null : last.nextToken();
                if (last != null && token == null) {
                    return false;
                }
                last = attempts.call(() -> {
                    meter.countList();
                    return requireOrdered(bucket.list(location.prefix() + prefix, afterName, shallow, token));
                });
                consumer.accept(last);
                return true;
            }
        };
        return StreamSupport.stream(pages, false);
    }

    /** A log is read in the order of its listing. Servers differ harmlessly in where they put sub-folders. */
    private static Bucket.Page requireOrdered(Bucket.Page page) {
        for (int i = 1; i < page.objects().size(); i++) {
            String earlier = page.objects().get(i - 1).key();
            String later = page.objects().get(i).key();
            if (Keys.ORDER.compare(earlier, later) > 0 && Keys.folderOf(earlier).equals(Keys.folderOf(later))) {
                throw new RequestFailure(Kind.UNSUPPORTED, "listing keys in order");
            }
        }
        return page;
    }

    /** Repeats a download. A 404 that a gateway may have sent counts only if a listing lacks the object too. */
    private <T> T read(String key, Supplier<T> download, Meter meter) {
        return attempts("read", key).call(() -> {
            try {
                return download.get();
            } catch (RequestFailure failure) {
                if (failure.kind() == Kind.BARE_404 && !mightExist(location.name(key), meter)) {
                    throw new RequestFailure(Kind.NO_OBJECT, "not listed");
                }
                throw failure;
            }
        });
    }

    private boolean mightExist(String name, Meter meter) {
        meter.countList();
        Bucket.Page page = bucket.list(name, "", true, null);
        // A page may be empty though more follow, and then it proves no absence.
        return page.objects().stream().anyMatch(object -> object.key().equals(name))
                || (page.objects().isEmpty() && page.folders().isEmpty() && page.nextToken() != null);
    }

    private Attempts attempts(String action, String key) {
        return new Attempts(bucket, patience, action, locate(key));
    }
}

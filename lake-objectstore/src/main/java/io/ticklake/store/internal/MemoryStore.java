package io.ticklake.store.internal;

import io.ticklake.Meter;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.ReadHints;
import io.ticklake.store.Upload;
import java.io.ByteArrayOutputStream;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** Objects on the heap. */
public final class MemoryStore implements ObjectStore {
    private static final class Stored {
        final byte[] content;
        final Instant modified;

        Stored(byte[] content, Instant modified) {
            this.content = content;
            this.modified = modified;
        }

        ObjectInfo describe(String key) {
            return new ObjectInfo(key, content.length, modified);
        }
    }

    private final NavigableMap<String, Stored> objects = new ConcurrentSkipListMap<>(Keys.ORDER);
    private final String root = "memory://" + UUID.randomUUID();
    private final Clock clock;

    public MemoryStore(Clock clock) {
        this.clock = clock;
    }

    @Override
    public String locate(String key) {
        return key.isEmpty() ? root : root + "/" + key;
    }

    @Override
    public byte[] get(String key, Meter meter) {
        return getSuffix(key, Integer.MAX_VALUE, meter);
    }

    @Override
    public void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter) {
        Keys.checkRange(this, key, offset, length);
        if (length == 0) {
            return;
        }
        byte[] content = content(key, meter);
        if (offset + length > content.length) {
            meter.countGet(0);
            throw Keys.tooShort(locate(key), offset, length);
        }
        System.arraycopy(content, (int) offset, target, targetOffset, length);
        meter.countGet(length);
    }

    @Override
    public void getRanges(
            ObjectIdentity object, long[] offsets, int[] lengths, byte[] target, int targetOffset, Meter meter) {
        String key = object.key();
        Runnable read = () -> {
            for (int range = 0, at = targetOffset; range < offsets.length; at += lengths[range++]) {
                getRange(key, offsets[range], lengths[range], target, at, meter);
            }
        };
        CheckedReads.run(
                this, object, read, () -> Optional.ofNullable(objects.get(key)).map(stored -> stored.describe(key)));
    }

    @Override
    public byte[] getSuffix(String key, int length, Meter meter) {
        Keys.checkRange(this, key, 0, length);
        byte[] content = content(key, meter);
        byte[] suffix = Arrays.copyOfRange(content, Math.max(0, content.length - length), content.length);
        meter.countGet(suffix.length);
        return suffix;
    }

    @Override
    public Upload upload(String key, Meter meter) {
        Keys.check(key);
        return new GuardedUpload(locate(key), new Upload() {
            private final ByteArrayOutputStream content = new ByteArrayOutputStream();

            @Override
            public void write(byte[] bytes, int offset, int length) {
                content.write(bytes, offset, length);
            }

            @Override
            public void finish() {
                objects.put(key, new Stored(content.toByteArray(), clock.instant()));
                meter.countPut(content.size());
            }

            @Override
            public void close() {}
        });
    }

    @Override
    public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
        Stored other = objects.putIfAbsent(Keys.check(key), new Stored(content.clone(), clock.instant()));
        meter.countPut(content.length);
        return other == null ? PutOutcome.CREATED : PutOutcome.EXISTS;
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, String afterKey, Meter meter) {
        boolean fromPrefix = Keys.ORDER.compare(afterKey, Keys.checkPrefix(prefix)) < 0;
        meter.countList();
        List<ObjectInfo> found = new ArrayList<>();
        for (Map.Entry<String, Stored> entry :
                objects.tailMap(fromPrefix ? prefix : afterKey, fromPrefix).entrySet()) {
            if (!entry.getKey().startsWith(prefix)) {
                break;
            }
            found.add(entry.getValue().describe(entry.getKey()));
        }
        return found.stream();
    }

    @Override
    public List<String> listFolders(String prefix, Meter meter) {
        return list(Keys.checkFolder(prefix), "", meter)
                .map(object -> object.key().substring(prefix.length()))
                .filter(rest -> rest.contains("/"))
                .map(rest -> rest.substring(0, rest.indexOf('/')))
                .distinct()
                .sorted(Keys.ORDER)
                .toList();
    }

    @Override
    public void delete(Collection<String> keys, Meter meter) {
        keys.forEach(Keys::check);
        if (!keys.isEmpty()) {
            meter.countDelete();
            keys.forEach(objects::remove);
        }
    }

    @Override
    public ReadHints readHints() {
        return ReadHints.LOCAL;
    }

    @Override
    public void close() {}

    private byte[] content(String key, Meter meter) {
        Stored stored = objects.get(Keys.check(key));
        if (stored == null) {
            meter.countGet(0);
            throw Keys.missing(locate(key));
        }
        return stored.content;
    }
}

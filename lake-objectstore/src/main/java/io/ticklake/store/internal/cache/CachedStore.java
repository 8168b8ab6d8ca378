package io.ticklake.store.internal.cache;

import io.ticklake.Meter;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.ReadHints;
import io.ticklake.store.internal.ForwardingStore;
import io.ticklake.store.internal.Keys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves ranges and suffixes from disk. A miss fetches exactly what was asked for, so a first run costs the same as
 * with no cache. The cache is never needed: whatever goes wrong with it, the read goes to the store.
 */
public final class CachedStore extends ForwardingStore {
    private static final Logger LOG = LoggerFactory.getLogger(CachedStore.class);

    /** The identity of an object that is read by its key alone, which no other object may ever have. */
    private static final String UNIQUE_NAME = "";

    private final CacheFolder folder;
    private final AtomicBoolean warned = new AtomicBoolean();

    public CachedStore(ObjectStore store, Path folder, long maxBytes) {
        super(store);
        this.folder = new CacheFolder(folder, maxBytes);
    }

    @Override
    public void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter) {
        Keys.checkRange(this, key, offset, length);
        Entry wanted = new Entry(homeOf(key, UNIQUE_NAME), false, offset, length);
        read(wanted, target, targetOffset, () -> super.getRange(key, offset, length, target, targetOffset, meter));
    }

    @Override
    public void getRanges(
            ObjectIdentity object, long[] offsets, int[] lengths, byte[] target, int targetOffset, Meter meter) {
        Path home = homeOf(object.key(), identityOf(object));
        for (int range = 0, at = targetOffset; range < offsets.length; at += lengths[range++]) {
            long[] offset = {offsets[range]};
            int[] length = {lengths[range]};
            int start = at;
            Keys.checkRange(this, object.key(), offset[0], length[0]);
            read(
                    new Entry(home, false, offset[0], length[0]),
                    target,
                    start,
                    () -> super.getRanges(object, offset, length, target, start, meter));
        }
    }

    @Override
    public byte[] getSuffix(String key, int length, Meter meter) {
        Keys.checkRange(this, key, 0, length);
        Path home = homeOf(key, UNIQUE_NAME);
        for (Entry entry : Entry.allIn(home)) {
            if (entry.suffix() && entry.start() >= length) {
                byte[] tail = new byte[Math.min(length, entry.length())];
                if (entry.read(entry.length() - tail.length, tail.length, tail, 0)) {
                    return tail;
                }
            }
        }
        byte[] tail = super.getSuffix(key, length, meter);
        keep(new Entry(home, true, length, tail.length), tail, 0);
        return tail;
    }

    private Path homeOf(String key, String identity) {
        return folder.homeOf(locate(Keys.check(key)), identity);
    }

    private static String identityOf(ObjectIdentity object) {
        ObjectInfo listed = object.listed();
        return object.context()
                + (listed == null ? "" : " " + listed.bytes() + " " + listed.modified() + " " + listed.revision());
    }

    private void read(Entry range, byte[] target, int targetOffset, Runnable fetch) {
        if (!readCovered(range.home(), range.start(), range.length(), target, targetOffset)) {
            fetch.run();
            keep(range, target, targetOffset);
        }
    }

    /** Pieces a range together from any entries that cover it, since two queries seldom cut a file at the same places. */
    private static boolean readCovered(Path home, long offset, int length, byte[] target, int targetOffset) {
        List<Entry> ranges = Entry.allIn(home).stream()
                .filter(entry -> !entry.suffix())
                .sorted(Comparator.comparingLong(Entry::start))
                .toList();
        int done = 0;
        for (Entry entry : ranges) {
            long skip = offset + done - entry.start();
            if (done == length || skip < 0) {
                break;
            }
            long step = Math.min(length - done, entry.length() - skip);
            if (step > 0 && entry.read((int) skip, (int) step, target, targetOffset + done)) {
                done += (int) step;
            }
        }
        return done == length;
    }

    @Override
    public ReadHints readHints() {
        ReadHints below = super.readHints();
        return new ReadHints(below.mergeGapBytes(), below.parallelRequests(), true);
    }

    private void keep(Entry entry, byte[] bytes, int offset) {
        try {
            folder.add(entry, bytes, offset);
        } catch (IOException e) {
            if (!Thread.currentThread().isInterrupted() && !warned.getAndSet(true)) {
                LOG.warn(
                        "Cannot add to the cache in {}, so data will be fetched again",
                        entry.home().getParent(),
                        e);
            }
        }
    }
}

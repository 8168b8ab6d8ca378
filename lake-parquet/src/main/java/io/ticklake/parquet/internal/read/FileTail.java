package io.ticklake.parquet.internal.read;

import io.ticklake.Meter;
import io.ticklake.internal.Allowance;
import io.ticklake.internal.Hidden;
import io.ticklake.parquet.internal.format.FileMarks;
import io.ticklake.parquet.internal.format.TailChecksum;
import io.ticklake.parquet.internal.format.Thrift;
import io.ticklake.store.ObjectStore;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import shaded.parquet.org.apache.thrift.TBase;

/** The last bytes of a file, kept in memory: its footer and page indexes, and all of a small file in a bucket. */
final class FileTail {
    private final ObjectStore store;
    private final String key;
    private final long fileBytes;
    private final byte[] bytes;

    /** A tail of no bytes yet. */
    FileTail(ObjectStore store, String key, long fileBytes) {
        this(store, key, fileBytes, new byte[0]);
    }

    private FileTail(ObjectStore store, String key, long fileBytes, byte[] bytes) {
        this.store = store;
        this.key = key;
        this.fileBytes = fileBytes;
        this.bytes = bytes;
    }

    /** Where in the file it starts. */
    long start() {
        return fileBytes - bytes.length;
    }

    int length() {
        return bytes.length;
    }

    /** A tail that starts at or before an offset, for one request if this one does not. */
    FileTail reaching(long offset, Meter meter) {
        if (offset >= start()) {
            return this;
        }
        new Allowance("the metadata of " + store.locate(key)).take(fileBytes - offset);
        byte[] longer = new byte[Math.toIntExact(fileBytes - offset)];
        read(offset, longer.length, longer, 0, meter);
        return new FileTail(store, key, fileBytes, longer);
    }

    /** Reads a range of the file, asking the store only for the part before this tail. */
    void read(long offset, int length, byte[] target, int at, Meter meter) {
        int missing = missingOf(offset, length, start());
        if (missing > 0) {
            store.getRange(key, offset, missing, target, at, meter);
        }
        if (missing < length) {
            System.arraycopy(bytes, (int) (offset + missing - start()), target, at + missing, length - missing);
        }
    }

    /** Reads a range that counts as data. */
    void readPages(long offset, int length, byte[] target, int at, Meter meter) {
        // A cache below may answer without a request, so count what the store reports.
        Meter reads = new Meter(meter);
        read(offset, length, target, at, reads);
        Hidden.DATA_BYTE_COUNTER.of(meter).accept(reads.usage().bytesRead());
    }

    /** Reads ranges of data that lie before this tail, end to end. */
    void readPages(long[] offsets, int[] lengths, byte[] target, Meter meter) {
        Meter reads = new Meter(meter);
        store.getRanges(key, offsets, lengths, target, reads);
        Hidden.DATA_BYTE_COUNTER.of(meter).accept(reads.usage().bytesRead());
    }

    /** How much of a range lies before a tail. */
    static int missingOf(long offset, int length, long tailStart) {
        return (int) Math.max(0, Math.min(length, tailStart - offset));
    }

    /** Checks the {@link TailChecksum} of the page indexes and footer, which start at this offset. */
    void verifyFrom(long offset) {
        TailChecksum.verify(bytes, (int) (offset - start()), bytes.length - FileMarks.TRAILER_BYTES);
    }

    int intAt(long offset) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt((int) (offset - start()));
    }

    /** Fills a footer or an index from a range of the file. */
    <T extends TBase<?, ?>> T parse(T structure, long offset, int length) {
        return Thrift.read(structure, bytes, offset - start(), length);
    }
}

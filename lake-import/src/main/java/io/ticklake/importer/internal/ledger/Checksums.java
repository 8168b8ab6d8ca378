package io.ticklake.importer.internal.ledger;

import io.ticklake.importer.internal.unpack.Blob;
import io.ticklake.importer.internal.unpack.Tap;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Sums up the bytes that it is shown. Two CRCs of different polynomials run at the speed of memory. */
final class Checksums implements Tap.Listener {
    private static final int BUFFER_BYTES = 64 << 10;

    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();
    private final TreeSet<Long> stops;
    private final Set<Content> starts = new HashSet<>();
    private long count;

    /** It also notes the checksum after each of these numbers of bytes. */
    Checksums(Collection<Long> stops) {
        this.stops = new TreeSet<>(stops);
    }

    static Checksums of(byte[] bytes, Collection<Long> stops) {
        Checksums sums = new Checksums(stops);
        sums.accept(bytes, 0, bytes.length);
        return sums;
    }

    static Checksums of(Blob blob, Collection<Long> stops) throws IOException {
        Checksums sums = new Checksums(stops);
        byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, blob.size())];
        while (sums.count < blob.size()) {
            int length = (int) Math.min(buffer.length, blob.size() - sums.count);
            blob.read(sums.count, buffer, 0, length);
            sums.accept(buffer, 0, length);
        }
        return sums;
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            if (stops.remove(count)) {
                starts.add(content());
            }
            Long stop = stops.higher(count);
            int step = stop == null ? length - done : (int) Math.min(length - done, stop - count);
            first.update(bytes, offset + done, step);
            second.update(bytes, offset + done, step);
            done += step;
            count += step;
        }
    }

    /** Of all bytes so far. */
    Content content() {
        return new Content(count, HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue()));
    }

    /** Whether the bytes begin with others, and go on. Their number must have been among the stops. */
    boolean grewFrom(Content shorter) {
        return starts.contains(shorter);
    }
}

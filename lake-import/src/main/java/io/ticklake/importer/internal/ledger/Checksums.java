package io.ticklake.importer.internal.ledger;

import io.ticklake.importer.internal.unpack.Blob;
import io.ticklake.importer.internal.unpack.Tap;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The checksum of the bytes that it is shown. Two CRCs of different polynomials run at the speed of memory. */
final class Checksums implements Tap.Listener {
    private static final int BUFFER_BYTES = 64 << 10;

    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();
    /** Shortest first. */
    private Deque<Content> candidates;

    private final Set<Content> starts = new HashSet<>();
    private long count;

    /** It also finds out with which of the candidates the bytes begin. */
    Checksums(List<Content> candidates) {
        List<Content> sorted = new ArrayList<>(candidates);
        sorted.sort(Comparator.comparingLong(Content::bytes));
        this.candidates = new ArrayDeque<>(sorted);
    }

    static Checksums of(byte[] bytes, List<Content> candidates) {
        Checksums sums = new Checksums(candidates);
        sums.accept(bytes, 0, bytes.length);
        sums.end();
        return sums;
    }

    static Checksums of(Blob blob, List<Content> candidates) throws IOException {
        Checksums sums = new Checksums(candidates);
        byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, blob.size())];
        while (sums.count < blob.size()) {
            int length = (int) Math.min(buffer.length, blob.size() - sums.count);
            blob.read(sums.count, buffer, 0, length);
            sums.accept(buffer, 0, length);
        }
        sums.end();
        return sums;
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        int done = 0;
        while (!candidates.isEmpty() && candidates.getFirst().bytes() - count < length - done) {
            Content candidate = candidates.removeFirst();
            int step = (int) (candidate.bytes() - count);
            update(bytes, offset + done, step);
            done += step;
            if (candidate.equals(content())) {
                starts.add(candidate);
            }
        }
        update(bytes, offset + done, length - done);
    }

    /** Frees the candidates: a load keeps every file's checksums, and thousands of files of one name have as many each. */
    @Override
    public void end() {
        candidates = new ArrayDeque<>(0);
    }

    /** Of all bytes so far. */
    Content content() {
        return new Content(count, HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue()));
    }

    /** Whether the bytes begin with a candidate, and go on. */
    boolean grewFrom(Content candidate) {
        return starts.contains(candidate);
    }

    private void update(byte[] bytes, int offset, int length) {
        first.update(bytes, offset, length);
        second.update(bytes, offset, length);
        count += length;
    }
}

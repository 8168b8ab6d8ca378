package io.ticklake.engine.internal.replay;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.RowOrder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The SHA-256 of a replay's rows, each as eight little-endian bytes: its {@link RowHasher hash} over time, symbol and the
 * selected columns, plus the number of its source. Users record fingerprints, so this must never change.
 */
public final class ReplayDigest {
    private static final int BUFFER_BYTES = 1 << 15;

    private final Merge merge;
    private final List<RowHasher> hashers;
    private final MessageDigest digest = sha256();

    /** {@code selected} gives each source's result columns. */
    public ReplayDigest(Merge merge, List<Schema> selected) {
        this.merge = merge;
        this.hashers = IntStream.range(0, merge.inputCount())
                .mapToObj(input -> hasher(merge.input(input).order(), selected.get(input)))
                .toList();
    }

    /** Reads the merge to its end, and returns the number of rows. */
    public long read() {
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        long rows = 0;
        long[][] hashes = new long[merge.inputCount()][];
        while (merge.nextRun()) {
            int source = merge.source();
            BatchCursor input = merge.input(source);
            if (input.row() == 0) {
                hashes[source] = hashers.get(source).hash(input.batch());
            }
            rows += merge.end() - input.row();
            for (int row = input.row(); row < merge.end(); row++) {
                if (!buffer.putLong(hashes[source][row] + source).hasRemaining()) {
                    digest.update(buffer.flip());
                    buffer.clear();
                }
            }
        }
        digest.update(buffer.flip());
        return rows;
    }

    /** The digest of what was read. */
    public String hex() {
        return HexFormat.of().formatHex(digest.digest());
    }

    private static RowHasher hasher(RowOrder keys, Schema selected) {
        IntStream chosen = selected.names().stream().mapToInt(keys.schema()::indexOf);
        return new RowHasher(IntStream.concat(IntStream.of(keys.time(), keys.symbol()), chosen)
                .distinct()
                .toArray());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}

package io.ticklake.txlog.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies of consecutive commit files in one object, named after the last. It only saves requests: where one is missing or
 * damaged, the commits are read instead.
 *
 * <p>The object is gzipped, and holds the first version (8 bytes), then each commit's length (4 bytes) and content.
 */
record Bundle(long first, List<byte[]> commits) {
    /** Of the commits together. With more, a checkpoint is the shorter way. */
    static final int MAX_BYTES = 8 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(Bundle.class);

    /** The bundle that ends with a version, if there is a sound one. */
    static Optional<Bundle> find(LogFolder folder, long last) {
        String key = folder.bundleKey(last);
        return folder.find(key).flatMap(content -> {
            try (DataInputStream in = new DataInputStream(new GZIPInputStream(new ByteArrayInputStream(content)))) {
                return Optional.of(read(in, last));
            } catch (IOException e) {
                LOG.warn("Passing over {}, which is damaged: {}", folder.store().locate(key), e.toString());
                return Optional.empty();
            }
        });
    }

    long last() {
        return first + commits.size() - 1;
    }

    long bytes() {
        return commits.stream().mapToLong(commit -> commit.length).sum();
    }

    byte[] commit(long version) {
        return commits.get((int) (version - first));
    }

    /** This bundle's commits, followed by those of the next. */
    Bundle then(Bundle next) {
        return new Bundle(
                first, Stream.concat(commits.stream(), next.commits.stream()).toList());
    }

    void write(LogFolder folder) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(content))) {
            out.writeLong(first);
            for (byte[] commit : commits) {
                out.writeInt(commit.length);
                out.write(commit);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        folder.put(folder.bundleKey(last()), content.toByteArray());
    }

    private static Bundle read(DataInputStream in, long last) throws IOException {
        long first = in.readLong();
        if (first > last || first <= last - Checkpointer.MAX_SPAN) {
            throw new IOException("it begins with version " + first);
        }
        List<byte[]> commits = new ArrayList<>();
        for (int room = MAX_BYTES; commits.size() <= last - first; ) {
            int length = in.readInt();
            if (length < 0 || length > room) {
                throw new IOException("it claims a commit of " + length + " bytes");
            }
            commits.add(in.readNBytes(length));
            room -= length;
        }
        // Reading to the end is what checks gzip's CRC.
        if (in.read() >= 0) {
            throw new IOException("it goes on after version " + last);
        }
        return new Bundle(first, commits);
    }
}

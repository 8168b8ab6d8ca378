package io.ticklake.importer.internal.unpack;

import io.ticklake.engine.internal.plan.Order;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Peels off layer after layer of packing, and walks archives depth first. It holds one path of open streams. */
public final class Unpacker implements Members {
    /** A {@code .csv.gz} in a zip in a {@code .tar.gz} has four. */
    private static final int MAX_LAYERS = 4;

    private static final int TAR_HEADER_BYTES = 512;

    /** A file or an entry that is open, with the archive that it turned out to be, if any. */
    private static final class Level {
        final String name;
        /** Last opened first. */
        final Deque<Closeable> resources = new ArrayDeque<>();

        int layers;

        @Nullable
        Archive archive;

        Level(String name, int layers) {
            this.name = name;
            this.layers = layers;
        }

        <T extends Closeable> T keep(T resource) {
            resources.push(resource);
            return resource;
        }
    }

    private final Blob file;
    private final Order order;
    private final Path tempDir;
    private final Quota quota;
    private final Deque<Level> levels = new ArrayDeque<>();
    private final List<String> leftOut = new ArrayList<>();
    private final Set<String> entryNames = new HashSet<>();
    private long bytesRead;
    private boolean begun;
    private boolean anyMember;

    /** Takes over the blob. */
    public Unpacker(Blob file, Order order, Path tempDir) {
        this.file = file;
        this.order = order;
        this.tempDir = tempDir;
        this.quota = new Quota(file.size());
    }

    @Override
    public @Nullable Member next() throws IOException {
        Member member = begun ? null : openFile();
        begun = true;
        while (member == null && !levels.isEmpty()) {
            Level level = levels.getFirst();
            Archive.Entry entry = level.archive == null ? null : level.archive.next();
            if (entry == null) {
                closeLevel();
            } else {
                member = openEntry(entry, level);
            }
        }
        if (member == null && !anyMember) {
            throw new InvalidInputException("the archive holds no file of ticks");
        }
        anyMember = true;
        return member;
    }

    @Override
    public String name() {
        return levels.isEmpty() ? "" : levels.getFirst().name;
    }

    @Override
    public List<String> leftOut() {
        return leftOut;
    }

    @Override
    public double progress() {
        return Math.min(1, (double) bytesRead / Math.max(1, file.size()));
    }

    @Override
    public void close() throws IOException {
        try (file) {
            while (!levels.isEmpty()) {
                closeLevel();
            }
        }
    }

    private @Nullable Member openFile() throws IOException {
        Blob counted = file.observed(length -> bytesRead += length);
        levels.push(new Level("", 0));
        return unpack(levels.getFirst(), counted.stream(), counted);
    }

    private @Nullable Member openEntry(Archive.Entry entry, Level parent) throws IOException {
        String path = entry.name().replaceFirst("^(\\./)++", "");
        quota.countEntry(parent.name + path);
        if (FileNames.isHidden(path) || FileNames.isReadmeOrChecksum(path)) {
            return null;
        }
        Level level = new Level(parent.name + "/" + path, parent.layers);
        levels.push(level);
        if (!entryNames.add(level.name)) {
            throw new InvalidInputException("the archive holds two files of this name; unpack the one that counts");
        } else if (FileNames.isInDeltaLog(path)) {
            throw new InvalidInputException("it is part of a Delta table, of whose files only the log knows which "
                    + "count; unpack the archive, and import the table's folder");
        } else if (FileNames.isBackupOrPartial(path)) {
            throw new InvalidInputException("it is named as a backup or an unfinished file, whose ticks another entry "
                    + "may hold too; unpack the archive, and import its folder");
        }
        Member member = unpack(level, level.keep(quota.counting(entry.open())), null);
        if (member != null && FileNames.holdsNoTicks(path, member.head())) {
            leftOut.add(level.name);
            return null;
        }
        return member;
    }

    /**
     * The member inside all layers of compression; or null, and the level has become an archive.
     *
     * @param blob the same bytes, if they can be read in any order without a copy
     */
    private @Nullable Member unpack(Level level, InputStream stream, @Nullable Blob blob) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(stream, Member.HEAD_BYTES);
        byte[] head = bytes.readNBytes(Member.HEAD_BYTES);
        bytes.unread(head);
        Packing packing = isAsciiText(head) ? null : Packing.of(head);
        if (packing == null) {
            Member member = new Member(level.name, head, bytes, blob == null || blob.isRemote() ? null : blob, tempDir);
            level.keep(member::close);
            return member;
        } else if (++level.layers > MAX_LAYERS) {
            throw new UnsupportedFeatureException(
                    "it is packed in more than " + MAX_LAYERS + " layers; unpack the outer ones first");
        } else if (packing == Packing.TAR && order == Order.AS_STORED) {
            level.archive = new TarEntries(bytes);
        } else if (packing == Packing.TAR || packing == Packing.ZIP) {
            Blob whole = blob != null ? blob : level.keep(FileBlob.spool(bytes, tempDir));
            level.archive = level.keep(packing == Packing.ZIP ? new ZipEntries(whole) : new SortedTarEntries(whole));
        } else {
            return unpack(level, level.keep(quota.counting(packing.decompress(bytes))), null);
        }
        return null;
    }

    /** Every packing has other bytes near its start, so the usual file loads none of the libraries that know them. */
    private static boolean isAsciiText(byte[] head) {
        for (int at = 0; at < Math.min(head.length, TAR_HEADER_BYTES); at++) {
            if (head[at] < ' ' && head[at] != '\n' && head[at] != '\r' && head[at] != '\t') {
                return false;
            }
        }
        return true;
    }

    private void closeLevel() throws IOException {
        Deque<Closeable> resources = levels.getFirst().resources;
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
        levels.pop();
    }
}

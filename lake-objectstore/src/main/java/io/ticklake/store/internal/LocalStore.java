package io.ticklake.store.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.Meter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Allowance;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.ReadHints;
import io.ticklake.store.Upload;
import java.io.EOFException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Objects as files below a folder. Each read opens its file anew, so the store holds nothing between calls. */
public final class LocalStore implements ObjectStore {
    private static final int MAX_ARRAY_BYTES = Integer.MAX_VALUE - 8;

    private final Path root;
    private final TableFence fence;
    private final Set<Path> tidiedFolders = ConcurrentHashMap.newKeySet();

    public LocalStore(Path root) {
        this.root = root.toAbsolutePath().normalize();
        this.fence = new TableFence(this.root);
    }

    @Override
    public String locate(String key) {
        return resolve(key).toString();
    }

    @Override
    public byte[] get(String key, Meter meter) {
        return readTail(key, Long.MAX_VALUE, meter);
    }

    @Override
    public void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter) {
        readRanges(key, new long[] {offset}, new int[] {length}, target, targetOffset, meter);
    }

    /** Checking the path and opening the file cost more than reading a page of it, so they are done once. */
    @Override
    public void getRanges(String key, long[] offsets, int[] lengths, byte[] target, Meter meter) {
        readRanges(key, offsets, lengths, target, 0, meter);
    }

    @Override
    public void getRanges(
            ObjectIdentity object, long[] offsets, int[] lengths, byte[] target, int targetOffset, Meter meter) {
        CheckedReads.run(
                this,
                object,
                () -> readRanges(object.key(), offsets, lengths, target, targetOffset, meter),
                () -> describe(object.key()));
    }

    @Override
    public byte[] getSuffix(String key, int length, Meter meter) {
        Keys.checkRange(this, key, 0, length);
        return readTail(key, length, meter);
    }

    @Override
    public Upload upload(String key, Meter meter) {
        Path path = reach(Keys.check(key));
        tidyBeside(path);
        return new GuardedUpload(path.toString(), new StagedFile(path, meter));
    }

    @Override
    public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
        try (StagedFile file = new StagedFile(reach(Keys.check(key)), meter)) {
            file.write(content, 0, content.length);
            return file.finishIfAbsent();
        }
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, String afterKey, Meter meter) {
        String folderKey = Keys.folderOf(Keys.checkPrefix(prefix));
        meter.countList();
        return new FolderListing(fence).objects(reach(folderKey), folderKey, prefix, afterKey);
    }

    @Override
    public List<String> listFolders(String prefix, Meter meter) {
        Path folder = reach(Keys.checkFolder(prefix));
        meter.countList();
        return new FolderListing(fence).folders(folder);
    }

    @Override
    public void delete(Collection<String> keys, Meter meter) {
        List<Path> paths = keys.stream().map(key -> reach(Keys.check(key))).toList();
        if (!paths.isEmpty()) {
            meter.countDelete();
        }
        for (Path path : paths) {
            try {
                if (!Files.isDirectory(path)) {
                    Files.deleteIfExists(path);
                }
            } catch (IOException e) {
                throw LocalFiles.failure("delete", path, e);
            }
            tidyBeside(path);
        }
    }

    @Override
    public ReadHints readHints() {
        return ReadHints.LOCAL;
    }

    @Override
    public void close() {}

    private void readRanges(String key, long[] offsets, int[] lengths, byte[] target, int targetOffset, Meter meter) {
        long total = 0;
        for (int range = 0; range < offsets.length; range++) {
            Keys.checkRange(this, key, offsets[range], lengths[range]);
            total += lengths[range];
        }
        if (total == 0) {
            return;
        }
        Path path = reach(Keys.check(key));
        int range = 0;
        try (RandomAccessFile file = open(path)) {
            for (int at = targetOffset; range < offsets.length; at += lengths[range++]) {
                if (lengths[range] > 0) {
                    LocalFiles.read(file, offsets[range], lengths[range], target, at);
                    meter.countGet(lengths[range]);
                }
            }
        } catch (EOFException e) {
            throw Keys.tooShort(path.toString(), offsets[range], lengths[range]);
        } catch (IOException e) {
            throw LocalFiles.failure("read", path, e);
        } finally {
            if (range < offsets.length) {
                meter.countGet(0);
            }
        }
    }

    private Optional<ObjectInfo> describe(String key) {
        Path path = resolve(key);
        try {
            return Optional.of(FolderListing.describe(key, Files.readAttributes(path, BasicFileAttributes.class)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw LocalFiles.failure("read", path, e);
        }
    }

    private byte[] readTail(String key, long maxBytes, Meter meter) {
        Path path = reach(Keys.check(key));
        int delivered = 0;
        try (RandomAccessFile file = open(path)) {
            long size = file.length();
            long length = Math.min(size, maxBytes);
            if (length > MAX_ARRAY_BYTES) {
                throw new IOException("its " + size + " bytes are too many to read at once");
            }
            new Allowance(path.toString()).take(length);
            byte[] tail = new byte[(int) length];
            LocalFiles.read(file, size - length, tail.length, tail, 0);
            delivered = tail.length;
            return tail;
        } catch (IOException e) {
            throw LocalFiles.failure("read", path, e);
        } finally {
            meter.countGet(delivered);
        }
    }

    /** {@code RandomAccessFile} has one exception for every cause, so a failure takes a second look. */
    private static RandomAccessFile open(Path path) throws IOException {
        try {
            return new RandomAccessFile(path.toFile(), "r");
        } catch (FileNotFoundException e) {
            if (!isFile(path)) {
                throw Keys.missing(path.toString());
            }
            return new RandomAccessFile(path.toFile(), "r"); // It has just been created, or this fails for good.
        }
    }

    private static boolean isFile(Path path) throws IOException {
        try {
            return !Files.readAttributes(path, BasicFileAttributes.class).isDirectory();
        } catch (AccessDeniedException e) {
            throw e;
        } catch (FileSystemException e) {
            if (e instanceof NoSuchFileException || !Files.isDirectory(requireNonNull(path.getParent()))) {
                return false;
            }
            throw e;
        }
    }

    private void tidyBeside(Path file) {
        Path folder = requireNonNull(file.getParent());
        if (tidiedFolders.add(folder)) {
            StagedFile.removeAbandoned(folder);
        }
    }

    private Path reach(String key) {
        return fence.requirePlainPath(resolve(key));
    }

    private Path resolve(String key) {
        try {
            if (File.separatorChar == '\\' && (key.contains("\\") || key.contains(":"))) {
                throw new InvalidPathException(key, "Windows gives '\\' and ':' a meaning");
            }
            return root.resolve(key);
        } catch (InvalidPathException e) {
            throw new InvalidInputException(
                    "'" + key + "' cannot be a file's name below " + root + ": " + e.getReason(), e);
        }
    }
}

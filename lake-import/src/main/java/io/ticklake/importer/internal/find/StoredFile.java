package io.ticklake.importer.internal.find;

import io.ticklake.Meter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.unpack.Blob;
import io.ticklake.importer.internal.unpack.FileBlob;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/** Where the bytes of a file lie. */
public sealed interface StoredFile {
    /** As the user wrote it. */
    String label();

    /** The absolute path or URI with forward slashes. */
    default String fullName() {
        return label();
    }

    /** The same however the file was named: its real path or its URI. */
    default String location() {
        return label();
    }

    /** The last part of its location. */
    default String name() {
        return FileNames.nameOf(location());
    }

    long bytes();

    /** The caller closes the blob. */
    Blob open() throws IOException;

    default void requireUnchanged() throws IOException {}

    /** A file on a disk. */
    record Local(Path path, Path realPath, long bytes, FileTime modified) implements StoredFile {
        static Local of(Path path) throws IOException {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new InvalidInputException(
                        path + " is not a regular file; send what a pipe gives to standard input, and import -");
            }
            return new Local(path, path.toRealPath(), attributes.size(), attributes.lastModifiedTime());
        }

        @Override
        public String label() {
            return path.toString();
        }

        @Override
        public String fullName() {
            return LocalArgument.withSlashes(path.toAbsolutePath().normalize());
        }

        @Override
        public String location() {
            return realPath.toString();
        }

        @Override
        public String name() {
            return realPath.getFileName().toString();
        }

        @Override
        public Blob open() throws IOException {
            return FileBlob.open(path, bytes);
        }

        @Override
        public void requireUnchanged() throws IOException {
            Local now = of(path);
            if (now.bytes != bytes || !now.modified.equals(modified) || !now.realPath.equals(realPath)) {
                throw new InvalidInputException("it changed while it was being loaded; load it once it is complete");
            }
        }
    }

    /** An object in a bucket. Each read checks that it is still the one that was listed. */
    record Remote(ObjectStore store, ObjectInfo object) implements StoredFile, Blob {
        @Override
        public String label() {
            return store.locate(object.key());
        }

        @Override
        public long bytes() {
            return object.bytes();
        }

        @Override
        public Blob open() {
            return this;
        }

        @Override
        public long size() {
            return object.bytes();
        }

        @Override
        public void read(long offset, byte[] target, int at, int length) {
            if (length > 0) {
                ObjectIdentity listed = new ObjectIdentity(object.key(), "", object);
                store.getRanges(listed, new long[] {offset}, new int[] {length}, target, at, new Meter());
            }
        }

        /** What tells it from other objects that have had its key. */
        public String revision() {
            return object.revision().isEmpty() ? object.modified().toString() : object.revision();
        }

        @Override
        public boolean isRemote() {
            return true;
        }
    }

    /** A temporary copy of standard input, which {@link Inputs} closes. Its name gives no symbol or date. */
    record StandardInput(Blob copy) implements StoredFile {
        static final String NAME = "-";

        @Override
        public String label() {
            return "standard input";
        }

        @Override
        public String fullName() {
            return NAME;
        }

        @Override
        public String location() {
            return NAME;
        }

        @Override
        public long bytes() {
            return copy.size();
        }

        @Override
        public Blob open() {
            return copy.observed(length -> {});
        }
    }
}

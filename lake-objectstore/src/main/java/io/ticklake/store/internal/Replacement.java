package io.ticklake.store.internal;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.util.Objects.requireNonNull;

import io.ticklake.Meter;
import io.ticklake.error.StorageException;
import io.ticklake.store.Upload;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a user's file, which appears whole or not at all. One that takes the place of another is private while it is
 * written, and then gets that file's group, mode and owner.
 */
public final class Replacement implements Upload {
    private static final Logger LOG = LoggerFactory.getLogger(Replacement.class);

    private final Path target;
    private final PosixFileAttributes old;
    private final StagedFile staged;

    private Replacement(Path target, PosixFileAttributes old) {
        this.target = target;
        this.old = old;
        this.staged = new StagedFile(
                target,
                new Meter(),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }

    /** An upload to a file, or to the one that a symbolic link leads to. The link stays. */
    public static Upload of(Path file) {
        requireReachable(file);
        Path target = RealPaths.of(file);
        PosixFileAttributes old = attributesOf(target);
        StagedFile.removeAbandoned(requireNonNull(target.getParent()));
        return new GuardedUpload(
                file.toString(), old == null ? new StagedFile(target, new Meter()) : new Replacement(target, old));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        staged.write(bytes, offset, length);
    }

    @Override
    public void finish() {
        PosixFileAttributeView file =
                Files.getFileAttributeView(staged.path(), PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
        try {
            Set<PosixFilePermission> mode = takeGroup(file);
            // File systems such as FAT give all files one mode, and refuse to set it.
            if (!mode.equals(file.readAttributes().permissions())) {
                file.setPermissions(mode);
            }
            takeOwner(file);
        } catch (IOException e) {
            throw LocalFiles.failure("keep the mode of", target, e);
        }
        staged.finish();
    }

    @Override
    public void close() {
        staged.close();
    }

    /** Returns the mode to set. Only a member can give a file to a group, and no other group gets its rights. */
    private Set<PosixFilePermission> takeGroup(PosixFileAttributeView file) throws IOException {
        Set<PosixFilePermission> mode = new HashSet<>(old.permissions());
        try {
            if (!old.group().equals(file.readAttributes().group())) {
                file.setGroup(old.group());
            }
        } catch (FileSystemException notAMember) {
            mode.removeAll(Set.of(GROUP_READ, GROUP_WRITE, GROUP_EXECUTE));
        }
        return mode;
    }

    private void takeOwner(PosixFileAttributeView file) throws IOException {
        try {
            file.setOwner(old.owner());
        } catch (FileSystemException e) {
            LOG.debug("{} changes its owner, as only root can give a file away", target, e);
        }
    }

    /** Lets the system follow the links, as it may forbid following another user's link in a shared folder. */
    private static void requireReachable(Path file) {
        if (!Files.exists(file) && !Files.notExists(file)) {
            throw new StorageException(
                    "Cannot write " + file + ": a folder or link on the way to it is closed or is no folder",
                    false,
                    null);
        }
    }

    /** Null for a new file, and where files have no mode. */
    private static @Nullable PosixFileAttributes attributesOf(Path file) {
        try {
            return Files.readAttributes(file, PosixFileAttributes.class);
        } catch (NoSuchFileException | UnsupportedOperationException e) {
            return null;
        } catch (IOException e) {
            throw LocalFiles.failure("write", file, e);
        }
    }
}

package io.ticklake.store.internal;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * Folders of mode 700 and files of mode 600, whatever the umask, for ticks that are kept outside their table. None is
 * open to others even for a moment. Where a file system has no such modes, as on Windows, they inherit their folder's
 * rights.
 */
public final class PrivateFiles {
    private static final Set<PosixFilePermission> FOLDER = PosixFilePermissions.fromString("rwx------");
    private static final Set<PosixFilePermission> FILE = PosixFilePermissions.fromString("rw-------");

    private PrivateFiles() {}

    /** Creates a folder and its missing parents. Those that exist keep their modes. */
    public static Path createFolders(Path folder) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent == null || Files.isDirectory(folder)) {
            return folder;
        }
        createFolders(parent);
        try {
            setMode(Files.createDirectory(folder, atCreation(folder, FOLDER)), FOLDER);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        }
        return folder;
    }

    /** Creates an empty file, unless there is one. The caller then opens it in any way. */
    public static Path createFile(Path file) throws IOException {
        try {
            setMode(Files.createFile(file, atCreation(file, FILE)), FILE);
            return file;
        } catch (FileAlreadyExistsException e) {
            return file;
        }
    }

    /**
     * Creates a folder that is TickLake's alone, or makes one that exists private, with all that it holds. One that
     * belongs to another user is refused, since its owner could open it again.
     */
    public static Path claimFolder(Path folder) throws IOException {
        Path real = createFolders(folder).toRealPath();
        if (!hasModes(real)) {
            return real;
        }
        requireOwn(folder, real);
        if (!Files.getPosixFilePermissions(real).equals(FOLDER)) {
            restrictAll(real);
        }
        return real;
    }

    /** Other processes may be deleting files meanwhile. */
    private static void restrictAll(Path path) throws IOException {
        try {
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                setMode(path, FOLDER);
                try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                    for (Path child : children) {
                        restrictAll(child);
                    }
                }
            } else if (!Files.isSymbolicLink(path)) {
                setMode(path, FILE);
            }
        } catch (NoSuchFileException deleted) {
            // Nothing is left to protect.
        }
    }

    /** Java cannot name the process's user, who may have no name, but it can ask who owns a new file. */
    private static void requireOwn(Path folder, Path real) throws IOException {
        Path probe = Files.createTempFile(real, "owner", "");
        try {
            if (!Files.getOwner(probe).equals(Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS))) {
                throw new FileSystemException(folder.toString(), null, folder + " belongs to another user");
            }
        } finally {
            Files.deleteIfExists(probe);
        }
    }

    /** The umask can take rights from this mode, so it is set again afterwards. */
    private static FileAttribute<?>[] atCreation(Path path, Set<PosixFilePermission> mode) {
        return hasModes(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(mode)}
                : new FileAttribute<?>[0];
    }

    private static void setMode(Path path, Set<PosixFilePermission> mode) throws IOException {
        if (hasModes(path)) {
            Files.setPosixFilePermissions(path, mode);
        }
    }

    private static boolean hasModes(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}

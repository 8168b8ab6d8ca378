package io.ticklake.engine.internal.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.PhysicalNames;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;

/**
 * A hash of a version's columns and files, and of the id of another engine's table. It takes only what the log says, so
 * copying the lake does not change it, and no statistics, which a checkpoint may leave out.
 */
final class VersionDigest {
    private VersionDigest() {}

    static String of(FileSet version) {
        MessageDigest hash;
        try {
            hash = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
        hash.update((version.folder().identities().tableId()
                        + '\0'
                        + version.table().schema())
                .getBytes(UTF_8));
        version.files().stream()
                .map(FileEntry::names)
                .filter(PhysicalNames::isMapped)
                .findFirst()
                .ifPresent(names -> hash.update(names.toString().getBytes(UTF_8)));
        version.files().stream()
                .sorted(Comparator.comparing(FileEntry::path))
                .map(file -> '\0' + file.id() + '\0' + file.bytes() + '\0' + file.modifiedMillis())
                .forEach(line -> hash.update(line.getBytes(UTF_8)));
        return HexFormat.of().formatHex(hash.digest(), 0, 16);
    }
}
